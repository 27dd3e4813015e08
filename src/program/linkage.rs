//! Which definition each name of a program stands for, by LLVM's rules of linkage.

use crate::diagnostic::{Code, Diagnostic, Role};
use crate::ir::*;
use crate::source::Span;

/// How firmly a global claims its name. The firmest gets it and, of equals, the first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    Declared,
    /// `available_externally`: a copy of a definition that is elsewhere.
    Copy,
    /// `linkonce`, which may be dropped.
    Spare,
    Weak,
    Firm,
}

#[derive(Clone, Copy)]
struct Holder {
    name: Symbol,
    claim: Claim,
    /// `None` for an alias or an ifunc, which may stand for either.
    is_function: Option<bool>,
    /// Empty for a declaration that completes a snippet.
    span: Span,
}

/// Fills in `links`, and gives the clashes.
pub fn link(module: &mut Module) -> Vec<Diagnostic> {
    let mut holders: IndexMap<Symbol, Vec<Holder>> = IndexMap::default();
    for (&plain, &own) in module.units.iter().flat_map(|unit| &unit.names) {
        holders.entry(plain).or_default().extend(holder(module, own));
    }
    let mut clashes = Vec::new();
    for all in holders.values() {
        let Some(winner) = all.iter().rev().max_by_key(|it| it.claim) else { continue };
        for other in all.iter().filter(|other| other.name != winner.name) {
            match clash(module, winner, other) {
                Some(error) => clashes.push(error),
                None => _ = module.links.insert(other.name, winner.name),
            }
        }
    }
    clashes
}

/// `None` for a global that no other module can name.
fn holder(module: &Module, name: Symbol) -> Option<Holder> {
    let (words, is_defined, is_function, span) = match *module.globals.get(&name)? {
        Global::Function(id) => {
            let it = Some(&module.functions[id]).filter(|it| it.intrinsic.is_none())?;
            (it.linkage, it.has_written_body(), Some(true), it.place(it.name_span))
        }
        Global::Variable(id) => {
            let it = &module.variables[id];
            let is_data = matches!(it.kind, VariableKind::Global | VariableKind::Constant);
            (it.qualifiers, it.value.is_some(), is_data.then_some(false), it.span)
        }
    };
    let claim = match words.and_then(|words| module.symbols[words].split(' ').next()) {
        _ if module.symbols[name].parse::<u32>().is_ok() => return None,
        Some("internal" | "private" | "appending") => return None,
        _ if !is_defined => Claim::Declared,
        Some("available_externally") => Claim::Copy,
        Some("linkonce" | "linkonce_odr") => Claim::Spare,
        Some("weak" | "weak_odr" | "common") => Claim::Weak,
        // Loose instructions are wrapped in a function that has no name of its own.
        _ if span.is_empty() => return None,
        _ => Claim::Firm,
    };
    Some(Holder { name, claim, is_function, span })
}

fn clash(module: &Module, winner: &Holder, other: &Holder) -> Option<Diagnostic> {
    let (name, file) =
        (&module.symbols[winner.name], &module.units[module.unit_at(winner.span.start)].name);
    let file = if file.is_empty() { "the first module".into() } else { format!("`{file}`") };
    let (message, help) = match winner.is_function.zip(other.is_function) {
        _ if winner.span.is_empty() || other.span.is_empty() => return None,
        Some((there, here)) if there != here => {
            let [here, there] =
                [here, there].map(|it| if it { "a function" } else { "a variable" });
            (format!("`@{name}` is {here} here, and {there} in {file}"), "Rename one of them.")
        }
        _ if other.claim == Claim::Firm => (
            format!("`@{name}` is defined here, and in {file} too"),
            "Drop one definition, or make it `internal` or `weak`.",
        ),
        _ => return None,
    };
    let error = Diagnostic::error(Code::LinkClash, other.span, message);
    Some(error.label(Role::Definition, winner.span, "the other one").help(help))
}
