//! Looking through the operations that leave a pointer pointing at the same byte.

use crate::ir::{CastOp, ConstantKind, FunctionView, Inst, Op, Symbol, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stripping {
    /// Through `addrspacecast` too: the same object, but maybe other bits.
    Everything,
    /// Not through `addrspacecast`, after which null need not be null. Arguments about null use this.
    SameRepresentation,
}

/// Strips `bitcast`s, all-zero `getelementptr`s and calls with a `returned` argument from a scalar
/// pointer. Vectors are left alone, as in LLVM.
pub fn strip_casts(view: FunctionView, value: Value, how: Stripping) -> Value {
    let chain = std::iter::successors(Some(value), |&value| strip_one(view, value, how));
    // Unreachable code may hold a cycle of casts, so the chain is cut where it must have looped.
    chain.take(view.body.insts.len() + 256).last().unwrap_or(value)
}

/// One step of [`strip_casts`].
pub fn strip_one(view: FunctionView, value: Value, how: Stripping) -> Option<Value> {
    let module = view.module;
    let is_pointer = |value| module.types.is_pointer(view.type_of(value));
    let through = |op: &Op, operands: &mut dyn Iterator<Item = Value>| {
        let source = operands.next()?;
        let keeps_address = match op {
            Op::Cast(CastOp::Bitcast) => true,
            Op::Cast(CastOp::AddrSpaceCast) => how == Stripping::Everything,
            Op::GetElementPtr(_) => {
                operands.map(|index| module.as_int(index)).all(|n| n == Some(0))
            }
            _ => false,
        };
        keeps_address.then_some(source)
    };
    let source = match value {
        _ if !is_pointer(value) => None,
        Value::Inst(id) => match &view.body[id] {
            call if call.call().is_some() => returned_argument(view, call),
            inst => through(&inst.op, &mut inst.operands.iter().map(|operand| operand.value)),
        },
        Value::Const(id) => match &module.constants[id].kind {
            ConstantKind::Expr(expr) => {
                through(&expr.op, &mut expr.operands.iter().map(|&id| Value::Const(id)))
            }
            _ => None,
        },
        Value::Param(_) | Value::Block(_) => None,
    };
    source.filter(|&source| is_pointer(source))
}

fn returned_argument(view: FunctionView, inst: &Inst) -> Option<Value> {
    let declared = view.module.callee_of(inst).map(|callee| &callee.attributes);
    let index =
        std::iter::once(&inst.call()?.attributes).chain(declared).find_map(|attributes| {
            let mut sets = attributes.params.iter();
            sets.position(|&set| view.module.attribute_sets[set].has_keyword(Symbol::RETURNED))
        })?;
    Some(inst.args().get(index)?.value)
}
