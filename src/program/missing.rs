//! What a program uses, and none of its modules defines or describes.

use super::Runtime;
use crate::analysis::is_library_function;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::*;
use crate::source::Span;

/// One note for each name, at the declaration behind its first use.
pub fn missing_definitions(module: &Module, runtime: Option<&Runtime>) -> Vec<Diagnostic> {
    let mut missing = IndexMap::default();
    for view in module.definitions().filter(|_| module.units.len() > 1).map(|id| module.view(id)) {
        for inst in view.body.insts.values() {
            for operand in &inst.operands {
                let Some((name, global)) = module.linked_global(operand.value) else { continue };
                if is_missing(module, global) && runtime.is_none_or(|it| !it.describes(name)) {
                    missing.entry(name).or_insert(
                        declaration(module, operand.value).or(view.function.place(inst.span)),
                    );
                }
            }
        }
    }
    let note = |(name, span)| {
        let message = format!("no module of the program defines `@{}`", &module.symbols[name]);
        Diagnostic::note(Code::MissingDefinition, span, message)
            .help("Add the module that defines it or, if it is the runtime's, describe it.")
    };
    missing.into_iter().map(note).collect()
}

fn is_missing(module: &Module, global: Global) -> bool {
    match global {
        Global::Function(id) => {
            let it = &module.functions[id];
            !it.has_written_body()
                && it.intrinsic.is_none()
                && !is_library_function(module, it)
                && !it.has_linkage(module, &["extern_weak"])
        }
        Global::Variable(id) => {
            let it = &module.variables[id];
            it.value.is_none()
                && !it.qualifiers.is_some_and(|it| module.symbols[it].starts_with("extern_weak"))
        }
    }
}

fn declaration(module: &Module, value: Value) -> Span {
    let Some(Constant { kind: ConstantKind::Global(name), .. }) = module.constant(value) else {
        return Default::default();
    };
    match module.globals.get(name) {
        Some(&Global::Function(id)) => module.functions[id].place(module.functions[id].name_span),
        Some(&Global::Variable(id)) => module.variables[id].span,
        None => Default::default(),
    }
}
