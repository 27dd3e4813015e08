//! Finds the cycles that can keep the collector waiting, because they pass no safepoint.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashSet;

use super::MAX_FINDINGS;
use crate::analysis::{Bound, COUNTED_BITS, Cfg, Dominators, Loops, poll_function, trip_bounds};
use crate::diagnostic::{Code, Diagnostic, Role};
use crate::ir::*;
use crate::source::Span;
use crate::syntax::value_text;
use crate::wording;

/// From this many trips on, even a tight loop takes about a second.
const LONG: u64 = 1_000_000_000;

/// `view` is the function as it will be compiled.
pub fn unpolled_cycles(
    view: FunctionView,
    is_safepoint: &dyn Fn(&Inst) -> bool,
) -> Vec<Diagnostic> {
    let cfg = Cfg::new(view.body);
    let dominators = Dominators::new(&cfg);
    let loops = Loops::new(&cfg, &dominators);
    let bounds = trip_bounds(view, &cfg, &dominators, &loops);
    let stops = stopping_blocks(view, &cfg, is_safepoint);
    let loop_of = |from, to| loops.headed_by(to).filter(|_| dominators.dominates(to, from));
    let counted = |index: usize| bounds[index].filter(|bound| bound.fits(COUNTED_BITS));

    // A run that never stops must go round a cycle that no counted loop closes.
    let is_free = |from: BlockId, _| !stops.contains(from.index());
    let is_endless = |from, to| is_free(from, to) && loop_of(from, to).and_then(counted).is_none();
    let (free, endless) = (components(&cfg, is_free), components(&cfg, is_endless));

    let (mut findings, mut trips) = (Vec::new(), vec![1; loops.all.len()]);
    for &header in cfg.reverse_postorder() {
        let closing = |components: &[usize], admits: &dyn Fn(BlockId, BlockId) -> bool| {
            cfg.predecessors(header).iter().copied().find(|&from| {
                cfg.rank(from) >= cfg.rank(header)
                    && admits(from, header)
                    && components[from.index()] == components[header.index()]
            })
        };
        let cycle = |latch| Cycle { view, header, latch };
        if let Some(latch) = closing(&endless, &is_endless) {
            findings.push(match loop_of(latch, header) {
                Some(index) => cycle(latch).endless(bounds[index]),
                None => cycle(latch).irreducible(),
            });
        } else if let Some(latch) = closing(&free, &is_free)
            && let Some(index) = loop_of(latch, header)
            && let Some(bound) = counted(index)
        {
            // Loops inside each other multiply, and the first that is long speaks for the rest.
            let around = loops.all[index].parent.map_or(1, |parent| trips[parent]);
            trips[index] = (bound.repeats + 1).saturating_mul(around);
            if around < LONG && trips[index] >= LONG {
                findings.push(cycle(latch).long(bound, trips[index]));
            }
        }
    }
    findings.truncate(MAX_FINDINGS);
    findings
}

/// The blocks that hold a safepoint, or that branch to one when the collector asks for it.
fn stopping_blocks(
    view: FunctionView,
    cfg: &Cfg,
    is_safepoint: &dyn Fn(&Inst) -> bool,
) -> FixedBitSet {
    let body = view.body;
    let mut stops = FixedBitSet::with_capacity(cfg.block_count());
    stops.extend(body.walk().filter(|&(_, id)| is_safepoint(&body[id])).map(|it| it.0.index()));
    // Backwards, so that a block which must go on to a safepoint counts as one.
    for &block in cfg.reverse_postorder().iter().rev() {
        if matches!(*cfg.successors(block), [next] if stops.contains(next.index())) {
            stops.insert(block.index());
        }
    }
    let (cycles, flags) = (components(cfg, |_, _| true), polled_globals(view));
    let is_poll = |&&block: &&BlockId| {
        let is_slow_path = |to: &BlockId| {
            stops.contains(to.index()) && cycles[to.index()] == cycles[block.index()]
        };
        cfg.successors(block).iter().any(is_slow_path) && tests_a_flag(body, block, &flags)
    };
    let polls: Vec<_> = cfg.reverse_postorder().iter().filter(is_poll).collect();
    stops.extend(polls.into_iter().map(|block| block.index()));
    // A copy of the poll function is a poll whatever its shape, if it can collect at all.
    let copy_of = |id: InstId| body[id].origin.filter(|it| it.reason == Reason::Poll)?.cause;
    let collecting = body.walk().filter(|&(_, id)| is_safepoint(&body[id]));
    let collecting: FxHashSet<_> =
        collecting.filter_map(|(_, id)| copy_of(body[id].origin?.cause?).or(copy_of(id))).collect();
    let is_in_copy = |&(_, id): &(_, InstId)| {
        body[id].successors().count() > 1 && copy_of(id).is_some_and(|it| collecting.contains(&it))
    };
    stops.extend(body.walk().filter(is_in_copy).map(|(block, _)| block.index()));
    stops
}

/// The globals that the module's poll function reads or calls.
fn polled_globals(FunctionView { module, id, .. }: FunctionView) -> FxHashSet<Value> {
    let insts =
        poll_function(module, id).into_iter().flat_map(|id| module.view(id).body.insts.values());
    insts.filter_map(read_global).collect()
}

fn read_global(inst: &Inst) -> Option<Value> {
    let read =
        if let Op::Load(_) = inst.op { inst.operands.first().copied() } else { inst.callee() };
    read.map(|read| read.value).filter(|value| !value.is_local())
}

/// Whether the branch of `block` depends on something just read that another thread may set.
fn tests_a_flag(body: &Body, block: BlockId, flags: &FxHashSet<Value>) -> bool {
    let mut needed = FxHashSet::from_iter(body.terminator(block));
    body[block].insts.iter().rev().any(|id| {
        let inst = &body[*id];
        needed.contains(id) && {
            needed.extend(inst.uses().iter().filter_map(|operand| operand.value.inst()));
            let is_shared = matches!(inst.op, Op::Load(access)
                if access.ordering.is_some() || inst.flags.contains(Flags::VOLATILE));
            is_shared || read_global(inst).is_some_and(|global| flags.contains(&global))
        }
    })
}

/// For each block, a number that it shares with those on a cycle of admitted edges with it.
fn components(cfg: &Cfg, admits: impl Fn(BlockId, BlockId) -> bool) -> Vec<usize> {
    let (mut finished, mut seen) = (Vec::new(), FixedBitSet::with_capacity(cfg.block_count()));
    let mut pending: Vec<_> = cfg.reverse_postorder().iter().map(|&it| (it, false)).collect();
    while let Some((block, is_done)) = pending.pop() {
        if is_done {
            finished.push(block);
        } else if !seen.put(block.index()) {
            pending.push((block, true));
            let next = cfg.successors(block).iter().filter(|&&to| admits(block, to));
            pending.extend(next.map(|&to| (to, false)));
        }
    }
    let mut numbers = vec![usize::MAX; cfg.block_count()];
    for root in finished.into_iter().rev() {
        let mut pending = vec![root];
        while let Some(block) = pending.pop() {
            if numbers[block.index()] == usize::MAX && cfg.is_reachable(block) {
                numbers[block.index()] = root.index();
                pending.extend(cfg.predecessors(block).iter().filter(|&&from| admits(from, block)));
            }
        }
    }
    numbers
}

/// A cycle without a safepoint, by the edge that closes it.
struct Cycle<'a> {
    view: FunctionView<'a>,
    header: BlockId,
    latch: BlockId,
}

const WAITS: &str = "Meanwhile every other thread waits for the collection.";

impl Cycle<'_> {
    fn finding(
        &self,
        make: fn(Code, Span, String) -> Diagnostic,
        code: Code,
        what: &str,
    ) -> Diagnostic {
        let body = self.view.body;
        let name = value_text(self.view, Value::Block(self.header));
        let branch = body.terminator(self.latch).map(|it| body[it].span).unwrap_or_default();
        let message = format!("the cycle through `{name}` {what} without a safepoint");
        make(code, branch, message).label(
            Role::Other,
            body[self.header].span,
            "it starts again here",
        )
    }

    fn endless(&self, bound: Option<Bound>) -> Diagnostic {
        let what = match bound {
            Some(bound) => format!("can repeat {} times", wording::grouped(bound.repeats)),
            None => "has no known bound, and can repeat".to_owned(),
        };
        self.finding(Diagnostic::warning, Code::UnpolledCycle, &what).help(format!(
            "{WAITS} Turn on \"Place polls\" (`--polls`), or put a call that is no leaf on every way round."
        ))
    }

    fn irreducible(&self) -> Diagnostic {
        self.finding(
            Diagnostic::warning,
            Code::UnpolledCycle,
            "has several entries, and can repeat",
        )
        .help(format!(
            "{WAITS} LLVM places no poll in such a cycle. Write one yourself, or run \
                 `fix-irreducible` first."
        ))
    }

    fn long(&self, bound: Bound, trips: u64) -> Diagnostic {
        let nested = if trips > bound.repeats + 1 { ", with the loops around it," } else { "" };
        let what = format!("is counted, but{nested} may run {} trips", wording::grouped(trips));
        let note = self.finding(Diagnostic::note, Code::LongCountedLoop, &what);
        note.label(Role::Other, self.view.body[bound.exit].span, "this test ends it").help(format!(
            "{WAITS} LLVM gives a counted loop no poll. Cut it into short runs with a poll between \
             them, or lower `-spp-counted-loop-trip-width`."
        ))
    }
}
