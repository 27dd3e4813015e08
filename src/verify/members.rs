//! Looking inside structs, arrays and vectors that are held as values.

use crate::ir::{ConstId, ConstantKind, FunctionView, Inst, Op, Type, Value};
use crate::strategy::Strategy;

/// How many insertions are looked through, which keeps long chains of them linear.
const MAX_STEPS: usize = 64;

/// The value that was inserted at `path` of `aggregate`, if that can be seen.
pub fn inserted_at(view: FunctionView, aggregate: Value, path: &[u32]) -> Option<Value> {
    let (value, rest) = descend(view, aggregate, path.to_vec());
    rest.is_empty().then_some(value)
}

/// Some of the values that may have been inserted there, looking through phis and selects too.
pub fn maybe_inserted_at(view: FunctionView, aggregate: Value, path: &[u32]) -> Vec<Value> {
    let (mut pending, mut found) = (vec![(aggregate, path.to_vec())], Vec::new());
    for next in 0..MAX_STEPS {
        let Some((value, path)) = pending.get(next).cloned() else { break };
        let (value, rest) = descend(view, value, path);
        match view.body.definition(value) {
            _ if rest.is_empty() => found.push(value),
            Some(inst) if matches!(inst.op, Op::Phi | Op::Select | Op::Freeze) => {
                let inputs = inst.operands.iter().map(|operand| operand.value);
                let inputs = inputs.filter(|&input| view.type_of(input) == inst.ty).take(MAX_STEPS);
                pending.extend(inputs.map(|input| (input, rest.clone())));
            }
            _ => {}
        }
    }
    found
}

/// The same member, as a path into a value that is further back.
fn descend(view: FunctionView, mut value: Value, mut path: Vec<u32>) -> (Value, Vec<u32>) {
    for _ in 0..MAX_STEPS {
        let Some(inst) = view.body.definition(value).filter(|_| !path.is_empty()) else { break };
        value = match &inst.op {
            Op::InsertValue(at) if path.starts_with(at) => {
                path.drain(..at.len());
                inst.operand(1)
            }
            Op::InsertValue(at) if !at.starts_with(&path) => inst.operand(0),
            Op::ExtractValue(outer) => {
                path.splice(..0, outer.iter().copied());
                inst.operand(0)
            }
            _ => break,
        };
    }
    (value, path)
}

/// The scalar that was inserted at the constant lane that an `extractelement` reads.
pub fn inserted_lane(view: FunctionView, extract: &Inst) -> Option<Value> {
    let lane = view.module.as_int(extract.operand(1))?;
    let mut vector = extract.operand(0);
    for _ in 0..MAX_STEPS {
        let insert = view.body.definition(vector).filter(|inst| inst.op == Op::InsertElement)?;
        if view.module.as_int(insert.operand(2))? == lane {
            return Some(insert.operand(1));
        }
        vector = insert.operand(0);
    }
    None
}

/// Whether a `shufflevector` takes any lane from its first (0) or second (1) operand.
pub fn shuffle_reads(view: FunctionView, shuffle: &Inst, operand: usize) -> bool {
    let module = view.module;
    let Type::Vector { len, .. } = module.types[view.type_of(shuffle.operand(0))] else {
        return false;
    };
    let side = |lane: ConstId| Some(module.constants[lane].as_int()? / i128::from(len));
    let reads = |&lane: &ConstId| side(lane) == Some(operand as i128);
    match module.constant(shuffle.operand(2)).map(|mask| &mask.kind) {
        Some(ConstantKind::Zero) => operand == 0,
        Some(ConstantKind::Splat(lane)) => reads(lane),
        Some(ConstantKind::Aggregate(lanes)) => lanes.iter().any(reads),
        _ => false,
    }
}

/// Whether an `insertvalue` leaves any GC pointer of its aggregate in place.
pub fn keeps_pointers(view: FunctionView, strategy: &Strategy, insert: &Inst) -> bool {
    let Op::InsertValue(path) = &insert.op else { return true };
    let types = &view.module.types;
    let holds_pointer = |ty| strategy.holds_gc_pointer(types, ty);
    let mut ty = insert.ty;
    path.iter().any(|&index| {
        let beside = match &types[types.resolve(ty)] {
            Type::Struct { fields, .. } => {
                fields.iter().zip(0..).any(|(&field, at)| at != index && holds_pointer(field))
            }
            Type::Array { len, element } => *len > 1 && holds_pointer(*element),
            _ => true,
        };
        ty = types.member(ty, index.into()).unwrap_or(ty);
        beside
    })
}
