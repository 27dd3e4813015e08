//! Turns each call of `@llvm.dbg.*` into the record that `opt` makes of it.

use std::sync::Arc;

use crate::ir::{Body, DebugRecord, InstId, Metadata, MetadataId, Module, Op};
use crate::syntax::parse::{operand_count, record_kind};

pub fn upgrade(module: &mut Module) {
    let mut functions = std::mem::take(&mut *module.functions);
    for Body { blocks, insts, .. } in functions.values_mut().map(|function| &mut function.body) {
        for block in blocks.values_mut() {
            block.insts.retain(|&id| match &mut insts[id].op {
                Op::DebugRecord(call) => {
                    upgraded(module, call).map(|record| *call = Arc::new(record)).is_some()
                }
                _ => true,
            });
            // A call could stand among the phis, but a record cannot.
            let is_head = |&&id: &&InstId| insts[id].is_phi() || insts[id].is_debug_record();
            let head = block.insts.iter().take_while(is_head).count();
            block.insts[..head].sort_by_cached_key(|&id| u32::from(!insts[id].is_phi()));
        }
    }
    *module.functions = functions;
}

/// `call` has its callee's name for a kind, and its location last. `None` if no record can say it.
fn upgraded(module: &Module, call: &DebugRecord) -> Option<DebugRecord> {
    let callee = &module.symbols[call.kind];
    let Some(kind) = record_kind(callee) else { return Some(call.clone()) };
    let is_address = callee == "llvm.dbg.addr";
    let (&location, arguments) = call.arguments.split_last()?;
    let mut arguments = arguments.to_vec();
    // Until 2017, an offset followed the value.
    if kind == "dbg_value" && arguments.len() == 4 {
        let Metadata::Constant(offset) = module.metadata[arguments.remove(1)] else { return None };
        module.constants[offset].is_zero().then_some(())?;
    }
    // The oldest calls have no expression.
    let empty = module.metadata.intern(Metadata::Tuple([].into()));
    arguments.resize(operand_count(kind)? - 1, empty);
    for argument in &mut arguments {
        *argument = match module.resolve_metadata(*argument) {
            // Values were once wrapped in a node of their own.
            Some(Metadata::Tuple(members)) if let [only] = **members => match module.metadata[only]
            {
                Metadata::Constant(_) => only,
                Metadata::Verbatim(_) => empty,
                _ => *argument,
            },
            Some(Metadata::String(_)) => empty,
            _ => *argument,
        };
    }
    if is_address {
        arguments[2] = dereferenced(module, arguments[2]);
    }
    arguments.push(location);
    Some(DebugRecord { kind: module.symbols.intern(kind), arguments: arguments.into() })
}

fn dereferenced(module: &Module, expression: MetadataId) -> MetadataId {
    let Some(Metadata::Specialized { kind, fields }) = module.resolve_metadata(expression).cloned()
    else {
        return expression;
    };
    let [dereference, endings @ ..] = ["DW_OP_deref", "DW_OP_stack_value", "DW_OP_LLVM_fragment"]
        .map(|step| module.metadata.intern(Metadata::Verbatim(module.symbols.intern(step))));
    let mut fields = fields.into_vec();
    let end = fields.iter().position(|(_, step)| endings.contains(step));
    fields.insert(end.unwrap_or(fields.len()), (None, dereference));
    module.metadata.intern(Metadata::Specialized { kind, fields: fields.into() })
}
