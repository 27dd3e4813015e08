//! What the loops of a function wait for, so that the default choices let them end.
//!
//! It is worked out on the body as written, so that a function has the same defaults in every form.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{Cfg, Dominators};
use crate::ir::*;
use crate::source::Span;

/// Summed over all loops. Past it, the remaining loops get no help.
const MAX_LOOP_BLOCKS: usize = 1 << 20;

/// The places of the parameters and instructions that must be false or null for a loop to end.
pub fn awaited_zeros(view: FunctionView) -> FxHashSet<Span> {
    let (body, cfg) = (view.body, Cfg::new(view.body));
    let is_zero = |operand: &Operand| view.module.is_zero(operand.value);
    let (mut spans, mut tests) = (FxHashSet::default(), Vec::new());
    for (condition, stays_if) in exit_tests(view, &cfg) {
        let staying = if stays_if { Predicate::Ne } else { Predicate::Eq };
        match body.definition(condition) {
            None if stays_if => spans.extend([body.span_of(condition)]),
            Some(test) if test.op == Op::ICmp(staying) && test.operands.iter().any(is_zero) => {
                tests.extend(condition.inst());
            }
            _ => {}
        }
    }
    spans.extend(sources(view, tests).map(|id| body[id].span));
    spans
}

/// The condition of each branch that may leave its innermost loop, and for which value it stays.
fn exit_tests(view: FunctionView, cfg: &Cfg) -> impl Iterator<Item = (Value, bool)> {
    let (body, dominators) = (view.body, Dominators::new(cfg));
    let (mut tests, mut work) = (FxHashMap::default(), 0);
    // Outer loops come first, so an inner one has the last word.
    for &header in cfg.reverse_postorder() {
        let inside =
            |to| cfg.reachable_predecessors(to).filter(|&it| dominators.dominates(header, it));
        let mut pending: Vec<_> = inside(header).collect();
        if pending.is_empty() || work > MAX_LOOP_BLOCKS {
            continue;
        }
        let mut members = FxHashSet::from_iter([header]);
        while let Some(block) = pending.pop() {
            if members.insert(block) {
                pending.extend(inside(block));
            }
        }
        work += members.len();
        for branch in members.iter().filter_map(|&block| body.terminator(block)) {
            let Inst { op: Op::Br, operands, .. } = &body[branch] else { continue };
            let [condition, if_true, if_false] = operands[..] else { continue };
            let stays = |edge: Operand| edge.value.block().is_some_and(|to| members.contains(&to));
            let may_leave = stays(if_true) != stays(if_false);
            tests.insert(branch, may_leave.then_some((condition.value, stays(if_true))));
        }
    }
    tests.into_values().flatten()
}

/// `tests`, and the instructions whose results reach them through merges, relocates and stack slots.
fn sources(view: FunctionView, tests: Vec<InstId>) -> impl Iterator<Item = InstId> {
    let FunctionView { module, body, .. } = view;
    let tokens = Tokens::default();
    let mut stored = FxHashMap::<_, Vec<_>>::default();
    for store in body.insts.values().filter(|inst| matches!(inst.op, Op::Store(_))) {
        stored.entry(store.operand(1)).or_default().push(store.operands[0]);
    }
    let (mut reached, mut next) = (IndexSet::from_iter(tests), 0);
    while let Some(&id) = reached.get_index(next) {
        next += 1;
        let inst = &body[id];
        let inputs = match inst.op {
            Op::ICmp(_) | Op::Phi | Op::Select | Op::Freeze | Op::Cast(_) => inst.operands.to_vec(),
            Op::Load(_) => stored.remove(&inst.operand(0)).unwrap_or_default(),
            _ if module.intrinsic_of(inst) == Some(Intrinsic::Result) => inst.args().to_vec(),
            _ => Vec::from_iter(tokens.relocation(view, inst).map(|pair| pair.derived)),
        };
        reached.extend(inputs.iter().filter_map(|input| input.value.inst()));
    }
    reached.into_iter()
}
