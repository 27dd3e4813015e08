//! Small counted loops that store to each element of an array in turn, and so overwrite all of it.

use rustc_hash::FxHashMap;

use super::bytes::Bytes;
use super::targets::Targets;
use crate::ir::*;
use crate::verify::{ReachableCode, offsets};

/// By the branch that enters such a loop, what the loop overwrites.
pub fn find(
    graph: &ReachableCode,
    targets: &Targets,
    accesses: &IndexMap<(InstId, Value), bool>,
) -> FxHashMap<InstId, Vec<(Value, Bytes)>> {
    let mut counts: FxHashMap<(BlockId, Value), usize> = FxHashMap::default();
    for &(id, region) in accesses.keys() {
        *counts.entry((graph.positions[id].block, region)).or_default() += 1;
    }
    let mut refills: FxHashMap<_, Vec<_>> = FxHashMap::default();
    for (id, store) in graph.insts().filter(|(_, inst)| matches!(inst.op, Op::Store(_))) {
        let Some((counted, region, bytes)) = refill(graph, targets, id, store) else { continue };
        let mut blocks = vec![counted.header, graph.positions[id].block];
        blocks.dedup();
        if blocks.iter().filter_map(|&block| counts.get(&(block, region))).sum::<usize>() == 1 {
            refills.entry(counted.entry).or_default().push((region, bytes));
        }
    }
    refills
}

fn refill(
    graph: &ReachableCode,
    targets: &Targets,
    id: InstId,
    store: &Inst,
) -> Option<(Counted, Value, Bytes)> {
    let view = graph.view;
    let gep = view
        .body
        .definition(store.operand(1))
        .filter(|it| matches!(it.op, Op::GetElementPtr(_)))?;
    let (base, step) = (targets.of(gep.operand(0)).certain()?, offsets::displacement(view, gep)?);
    let [(stride, _)] = step.variable[..] else { return None };
    let index = gep.operands[1..].iter().find_map(|operand| operand.value.inst())?;
    let is_widened = matches!(view.body[index].op, Op::Cast(CastOp::SExt | CastOp::ZExt));
    let counter = if is_widened { view.body[index].operand(0).inst()? } else { index };
    let counted = Counted::by(graph, counter, graph.positions[id].block)?;
    let start = base
        .at
        .exact()?
        .checked_add(step.offset)?
        .checked_add(counted.from.checked_mul(stride)?)?;
    let bytes = Bytes::new(start, (counted.to - counted.from).checked_mul(stride)?);
    (offsets::size_of(view, view.type_of(store.operand(0))) == Some(stride)).then_some((
        counted,
        base.region,
        bytes,
    ))
}

/// A loop of one block, or of a test and a body, that counts up by one.
struct Counted {
    entry: InstId,
    header: BlockId,
    from: i64,
    to: i64,
}

impl Counted {
    fn by(graph: &ReachableCode, counter: InstId, latch: BlockId) -> Option<Counted> {
        let FunctionView { module, body, .. } = graph.view;
        let (header, phi) =
            (graph.positions[counter].block, Some(&body[counter]).filter(|it| it.is_phi())?);
        let mut inputs = Vec::from_iter(phi.incoming());
        inputs.sort_by_cached_key(|&(_, from)| u32::from(from == latch));
        let [(from, outside), (next, back)] = inputs[..] else { return None };
        let sum = body.definition(next.value).filter(|it| it.op == Op::Binary(BinaryOp::Add))?;
        let is_simple = back == latch
            && (sum.operand(0), module.as_int(sum.operand(1))) == (Value::Inst(counter), Some(1))
            && graph.cfg.successors(outside) == [header]
            && (latch == header
                || (graph.cfg.predecessors(latch) == [header]
                    && graph.cfg.successors(latch) == [header]));

        let branch =
            Some(&body[body.terminator(header)?]).filter(|it| is_simple && it.op == Op::Br)?;
        let test = body.definition(branch.operand(0))?;
        let stays_if = match test.op {
            Op::ICmp(Predicate::Ne | Predicate::Ult | Predicate::Slt) => 1,
            Op::ICmp(Predicate::Eq | Predicate::Uge | Predicate::Sge) => 2,
            _ => return None,
        };
        let (tested, bound) =
            (test.operand(0), i64::try_from(module.as_int(test.operand(1))?).ok()?);
        let to = match (tested == next.value, latch == header) {
            (true, true) => bound,
            (false, is_last) if tested == Value::Inst(counter) => {
                bound.checked_add(is_last.into())?
            }
            _ => return None,
        };
        let from = i64::try_from(module.as_int(from.value)?).ok()?;
        let counts_up = branch.operand(stays_if) == Value::Block(latch) && (0..to).contains(&from);
        counts_up.then_some(Counted { entry: body.terminator(outside)?, header, from, to })
    }
}
