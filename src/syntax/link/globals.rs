//! Checks each mention of a global or of a block's address.

use rustc_hash::FxHashMap;

use super::report_undefined;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{BlockId, Constant, ConstantKind, Global, LocalName, Symbol};
use crate::syntax::parse::State;
use crate::syntax::spelling::excerpt;
use crate::syntax::{Mode, type_text};

pub fn resolve(state: &mut State, _mode: Mode) {
    let State { module, mentions, errors, .. } = state;
    for (&id, &span) in &mentions.globals {
        let Constant { ty, kind: ConstantKind::Global(name) } = module.constants[id] else {
            continue;
        };
        let space = match module.globals.get(&name) {
            Some(Global::Function(id)) => module.functions[*id].address_space,
            Some(Global::Variable(id)) => module.variables[*id].address_space,
            None => {
                let known = module.globals.keys().map(|&name| &module.symbols[name]);
                report_undefined(errors, '@', &module.symbols[name], span, known);
                continue;
            }
        };
        if module.types.address_space(ty) != Some(space) {
            let (name, used) = (excerpt(&module.symbols[name]), type_text(module, ty));
            let message =
                format!("`@{name}` is in address space {space}, but is used here as `{used}`");
            errors.push(Diagnostic::error(Code::Syntax, span, message));
        }
    }
    block_addresses(state);
}

/// A block whose address is taken gets a name if its number could change on the way out.
fn block_addresses(state: &mut State) {
    let State { module, mentions, errors, oddly_numbered, .. } = state;
    let mut blocks: FxHashMap<Symbol, FxHashMap<LocalName, BlockId>> = FxHashMap::default();
    for (&id, &span) in &mentions.block_addresses {
        let Constant { ty, kind: ConstantKind::BlockAddress { function: name, block } } =
            module.constants[id]
        else {
            continue;
        };
        let function = module.function_named(name).map(|id| &mut module.functions[id]);
        let found = function.as_ref().and_then(|function| {
            let by_name =
                || function.body.blocks.iter().map(|(id, block)| (block.name, id)).collect();
            blocks.entry(name).or_insert_with(by_name).get(&block).copied()
        });
        match (function, found, block) {
            (Some(function), Some(found), LocalName::Numbered(number))
                if function.gc.is_some() || oddly_numbered.contains(&name) =>
            {
                let fresh = (0..).map(|dots| format!("block{}{number}", ".".repeat(dots)));
                let text = fresh.into_iter().find(|text| module.symbols.get(text).is_none());
                let block = LocalName::Named(module.symbols.intern(&text.unwrap_or_default()));
                function.body[found].name = block;
                let kind = ConstantKind::BlockAddress { function: name, block };
                module.constants.replace(id, Constant { ty, kind });
            }
            (Some(function), None, _) if function.unreadable => {}
            (_, Some(_), _) => {}
            _ => {
                let message = format!("`@{}` has no such block", excerpt(&module.symbols[name]));
                errors.push(Diagnostic::error(Code::UndefinedName, span, message));
            }
        }
    }
}
