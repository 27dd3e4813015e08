//! Decides where polls go.

use super::{BackEdge, Decision, Options, Placement, Uncounted};
use crate::analysis::{CallClass, Cfg, Dominators, Leaf, Loops, classify_call, trip_bounds};
use crate::ir::*;

/// The function must have no dead blocks.
pub fn choose(view: FunctionView, options: &Options) -> Placement {
    let cfg = Cfg::new(view.body);
    let entry = (!options.no_entry).then(|| entry_site(view, &cfg));
    Placement { entry, back_edges: back_edges(view, &cfg, options), is_done: false }
}

/// As late as it can be while every run passes it before any call.
fn entry_site(view: FunctionView, cfg: &Cfg) -> InstId {
    let next = |&block: &BlockId| match *cfg.successors(block) {
        [only, ref rest @ ..] if rest.iter().all(|&other| other == only) => {
            cfg.unique_predecessor(only).map(|_| only)
        }
        _ => None,
    };
    let is_call = |inst: &Inst| {
        let callee = view.module.callee_of(inst).filter(|callee| callee.intrinsic.is_some());
        let wraps_a_call = |callee: &Function| {
            callee.intrinsic == Some(Intrinsic::Statepoint)
                || view.module.symbols[callee.name].starts_with("llvm.experimental.patchpoint")
        };
        inst.call().is_some() && callee.is_none_or(wraps_a_call)
    };
    let straight = std::iter::successors(view.body.entry(), next);
    let insts: Vec<_> = straight.flat_map(|block| &view.body[block].insts).copied().collect();
    let call = insts.iter().find(|&&id| is_call(&view.body[id]));
    *call.or(insts.last()).expect("a block ends in a terminator")
}

/// Those of one branch stand together.
fn back_edges(view: FunctionView, cfg: &Cfg, options: &Options) -> Vec<BackEdge> {
    let dominators = Dominators::new(cfg);
    let loops = Loops::new(cfg, &dominators);
    let bounds = trip_bounds(view, cfg, &dominators, &loops);
    let calls = dominating_calls(view, &dominators);
    let decide = |latch: BlockId, header| {
        let index = loops.headed_by(header).filter(|_| dominators.dominates(header, latch));
        let Some(index) = index else { return Decision::Irreducible };
        let uncounted = match bounds[index] {
            _ if options.no_back_edges => return Decision::NotAsked,
            _ if options.all_back_edges => return Decision::Polled(Uncounted::Ignored),
            None => Uncounted::NoBound,
            Some(_) if loops.all[index].latches.len() > 1 => Uncounted::SeveralLatches,
            Some(bound) if bound.fits(options.counted_bits) => return Decision::Counted(bound),
            Some(bound) => Uncounted::TooLong(bound),
        };
        match calls[latch.index()].filter(|_| !options.ignore_calls) {
            Some((block, call)) if dominators.dominates(header, block) => Decision::Calls(call),
            _ => Decision::Polled(uncounted),
        }
    };
    let mut edges = Vec::new();
    for &latch in &view.body.layout {
        let Some(branch) = view.body.terminator(latch) else { continue };
        let headers = cfg.successors(latch).iter().filter(|&&to| cfg.rank(to) <= cfg.rank(latch));
        let headers: IndexSet<_> = headers.copied().collect();
        let first = edges.len();
        let edge = |header| BackEdge { branch, header, decision: decide(latch, header) };
        edges.extend(headers.into_iter().map(edge));
        if edges[first..].iter().any(|edge| edge.decision.polls()) {
            let spared = edges[first..].iter_mut().filter(|edge| !edge.decision.polls());
            let in_loops = spared.filter(|edge| edge.decision != Decision::Irreducible);
            in_loops.for_each(|edge| edge.decision = Decision::Shared);
        }
    }
    edges
}

/// For each block, the nearest call that will be a safepoint in it or in a block that dominates it.
fn dominating_calls(view: FunctionView, dominators: &Dominators) -> Vec<Option<(BlockId, InstId)>> {
    let counts = |inst: &Inst| match classify_call(view, inst) {
        Some(CallClass::Safepoint) => true,
        // LLVM overlooks the assembly in a `callbr` or an `invoke`.
        Some(CallClass::Leaf(Leaf::InlineAsm)) => inst.is_terminator(),
        _ => false,
    };
    let mut calls = vec![None; view.body.blocks.len()];
    for &block in dominators.preorder() {
        let own = view.body[block].insts.iter().find(|&&id| counts(&view.body[id]));
        calls[block.index()] =
            own.map(|&call| (block, call)).or_else(|| calls[dominators.parent(block)?.index()]);
    }
    calls
}
