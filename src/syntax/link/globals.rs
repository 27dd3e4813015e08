//! Checks each mention of a global or of a block's address.

use rustc_hash::FxHashMap;

use super::missing;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::*;
use crate::source::Span;
use crate::syntax::assumptions::Assumption;
use crate::syntax::parse::State;
use crate::syntax::spelling::excerpt;
use crate::syntax::{Mode, type_text};

pub fn resolve(state: &mut State, mode: Mode) {
    let mut uses = None;
    for (id, span) in std::mem::take(&mut state.mentions.globals) {
        let module = &state.module;
        let Constant { ty, kind: ConstantKind::Global(name) } = module.constants[id] else {
            continue;
        };
        let used = module.types.address_space(ty).unwrap_or(0);
        let defined = match module.globals.get(&name) {
            Some(Global::Function(id)) => module.functions[*id].address_space,
            Some(Global::Variable(id)) => module.variables[*id].address_space,
            None => {
                let value_type = uses.get_or_insert_with(|| value_types(module)).get(&id).copied();
                let is_intrinsic = Intrinsic::from_name(&state.module.symbols[name]).is_some();
                if mode == Mode::Strict || !span.is_empty() && !is_intrinsic {
                    let (text, known) = (state.module.symbols[name].to_owned(), written_names);
                    missing(state, mode, Assumption::Declared, ('@', &text), span, known);
                }
                declare(&mut state.module, name, used, value_type.unwrap_or(Types::I8));
                continue;
            }
        };
        if used != defined {
            let (name, used) = (excerpt(&module.symbols[name]), type_text(module, ty));
            let message =
                format!("`@{name}` is in address space {defined}, but is used here as `{used}`");
            state.errors.push(Diagnostic::error(Code::Syntax, span, message));
        }
    }
    block_addresses(state);
}

fn written_names(state: &State) -> Vec<Symbol> {
    let functions = state.module.functions.values().map(|function| (function.name, function.span));
    let variables = state.module.variables.values().map(|variable| (variable.name, variable.span));
    functions.chain(variables).filter(|(_, span)| !span.is_empty()).map(|(name, _)| name).collect()
}

/// What each constant points to, going by the first call of it or else the first access to it.
fn value_types(module: &Module) -> FxHashMap<ConstId, TypeId> {
    let personality = module.types.function(Types::I32, &[], true);
    let (mut called, mut accessed) = (FxHashMap::default(), FxHashMap::default());
    let note = |types: &mut FxHashMap<ConstId, TypeId>, value: Value, ty| {
        value.constant().map(|constant| *types.entry(constant).or_insert(ty))
    };
    for (id, function) in module.functions.iter() {
        for inst in function.body.insts.values() {
            match &inst.op {
                Op::Call(call) => {
                    let set = &module.attribute_sets[call.attributes.param(Statepoint::TARGET)];
                    let target = Statepoint::of(module, inst).and_then(Statepoint::target);
                    if let Some((target, ty)) = target.zip(set.type_of(Symbol::ELEMENTTYPE)) {
                        note(&mut called, target.value, ty);
                    }
                    note(&mut called, inst.operand(inst.operands.len() - 1), call.function_type)
                }
                Op::Load(_) => note(&mut accessed, inst.operand(0), inst.ty),
                Op::Store(_) => {
                    note(&mut accessed, inst.operand(1), module.view(id).type_of(inst.operand(0)))
                }
                _ => None,
            };
        }
        if let Some(routine) = function.personality {
            note(&mut called, Value::Const(routine), personality);
        }
    }
    accessed.extend(called);
    accessed
}

fn declare(module: &mut Module, name: Symbol, address_space: u32, value_type: TypeId) {
    if module.types.signature(value_type).is_some() {
        module.add_function(Function { address_space, ..Function::new(module, name, value_type) });
        return;
    }
    let space =
        if address_space == 0 { String::new() } else { format!(" addrspace({address_space})") };
    let variable = module.variables.alloc(Variable {
        name,
        kind: VariableKind::Global,
        qualifiers: Some(module.symbols.intern(&format!("external{space}"))),
        address_space,
        value_type,
        value: None,
        placement: None,
        metadata: Attachments::EMPTY,
        attributes: AttributeSet::EMPTY,
        span: Span::default(),
    });
    module.globals.insert(name, Global::Variable(variable));
}

/// A block whose address is taken gets a name if its number could change on the way out.
fn block_addresses(state: &mut State) {
    let State { module, mentions, errors, oddly_numbered, .. } = state;
    let mut fresh_names = (0u32..).map(|number| format!("block{number}"));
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
            (Some(function), Some(found), LocalName::Numbered(_))
                if function.gc.is_some() || oddly_numbered.contains(&name) =>
            {
                let text = fresh_names.find(|text| module.symbols.get(text).is_none());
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
