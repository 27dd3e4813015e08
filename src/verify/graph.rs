//! The part of a function that can run.

use fixedbitset::FixedBitSet;

use super::Rules;
use super::invocation::Invocation;
use crate::analysis::{Cfg, Dominators, Positions};
use crate::ir::*;

/// Where a value is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point {
    /// Just before the instruction takes effect.
    Before(InstId),
    /// On the edges out of the block, where phis read their inputs.
    EndOf(BlockId),
}

impl Point {
    /// Where `inst`, which is `user`, reads the operand at `index`.
    pub fn of_operand(user: InstId, inst: &Inst, index: usize) -> Point {
        let from = inst.is_phi().then(|| inst.operand(index + 1).block()).flatten();
        from.map_or(Point::Before(user), Point::EndOf)
    }
}

/// One operand of one instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Use {
    pub user: InstId,
    pub index: usize,
}

/// A key by which each definition sorts after those that dominate it.
pub type Order = Option<(Option<u32>, u32)>;

pub struct ReachableCode<'a> {
    pub view: FunctionView<'a>,
    pub cfg: Cfg,
    pub dominators: Dominators,
    pub positions: Positions,
    pub tokens: Tokens,
    /// The live blocks, in the reverse postorder of the whole graph, as LLVM reports them.
    order: Vec<BlockId>,
    /// By block. `None` if it runs to its end, and may go on to any successor.
    cuts: Vec<Option<Cut>>,
}

/// What is left of a block that branches on a constant, or makes a call that never returns.
#[derive(Clone, Copy)]
struct Cut {
    insts: usize,
    successor: Option<BlockId>,
}

impl<'a> ReachableCode<'a> {
    pub fn new(view: FunctionView<'a>, rules: Rules) -> Self {
        let body = view.body;
        let mut cfg = Cfg::new(body);
        let mut order = cfg.reverse_postorder().to_vec();
        let mut cuts = vec![None; cfg.block_count()];
        order.iter().for_each(|&block| cuts[block.index()] = cut(view, block, rules));
        if cuts.iter().any(Option::is_some) {
            let is_open = |from: BlockId, to| is_open(cuts[from.index()], to);
            let edges =
                order.iter().flat_map(|&from| body.successors(from).map(move |to| (from, to)));
            let mut edges: Vec<_> = edges.filter(|&(from, to)| is_open(from, to)).collect();
            if rules == Rules::Llvm {
                let open = Cfg::from_edges(body, edges.iter().copied());
                edges.extend(entries_to_dead_loops(&cfg, &open));
            }
            cfg = Cfg::from_edges(body, edges.into_iter());
            order.retain(|&block| cfg.is_reachable(block));
        }
        ReachableCode::of(view, cfg, order, cuts)
    }

    /// With every edge taken for live. Well-formedness asks for dominance in this graph.
    pub fn whole(view: FunctionView<'a>) -> Self {
        let cfg = Cfg::new(view.body);
        let (order, cuts) = (cfg.reverse_postorder().to_vec(), vec![None; cfg.block_count()]);
        ReachableCode::of(view, cfg, order, cuts)
    }

    fn of(view: FunctionView<'a>, cfg: Cfg, order: Vec<BlockId>, cuts: Vec<Option<Cut>>) -> Self {
        let (dominators, positions) = (Dominators::new(&cfg), Positions::new(view.body));
        ReachableCode { view, cfg, dominators, positions, tokens: Tokens::default(), order, cuts }
    }

    /// The instructions that can run, each after those that dominate it.
    pub fn insts(&self) -> impl Iterator<Item = (InstId, &'a Inst)> {
        let body = self.view.body;
        self.order.iter().flat_map(|&block| self.insts_of(block)).map(move |&id| (id, &body[id]))
    }

    fn insts_of(&self, block: BlockId) -> &'a [InstId] {
        let all = &self.view.body[block].insts;
        self.cuts[block.index()].map_or(all, |cut| &all[..cut.insts])
    }

    pub fn is_live(&self, inst: InstId) -> bool {
        self.positions.get(inst).is_some_and(|at| {
            self.cfg.is_reachable(at.block) && (at.index as usize) < self.insts_of(at.block).len()
        })
    }

    pub fn has_dead_edges(&self) -> bool {
        self.cuts.iter().any(Option::is_some)
    }

    /// Whether the edge, which must exist, can be taken.
    pub fn is_live_edge(&self, from: BlockId, to: BlockId) -> bool {
        self.cfg.is_reachable(from) && is_open(self.cuts[from.index()], to)
    }

    /// The operands that `user` reads, without a phi's labels and its inputs on dead edges.
    pub fn uses(&self, user: InstId) -> impl Iterator<Item = (Use, Value)> {
        let inst = &self.view.body[user];
        let operands = inst.uses().iter().enumerate().step_by(if inst.is_phi() { 2 } else { 1 });
        let uses = operands.map(move |(index, operand)| (Use { user, index }, operand.value));
        uses.filter(move |&(at, _)| match Point::of_operand(user, inst, at.index) {
            Point::EndOf(from) => self.is_live_edge(from, self.positions[user].block),
            Point::Before(_) => true,
        })
    }

    pub fn operand(&self, at: Use) -> Operand {
        self.view.body[at.user].operands[at.index]
    }

    pub fn point(&self, at: Use) -> Point {
        Point::of_operand(at.user, &self.view.body[at.user], at.index)
    }

    pub fn block_of(&self, point: Point) -> BlockId {
        match point {
            Point::Before(inst) => self.positions[inst].block,
            Point::EndOf(block) => block,
        }
    }

    pub fn order_of(&self, value: Value) -> Order {
        let at = self.positions.get(value.inst()?)?;
        Some((self.cfg.rank(at.block), at.index))
    }

    /// Whether `value` is defined on every live path to `point`.
    pub fn dominates(&self, value: Value, point: Point) -> bool {
        let Some(defined) = value.inst().map(|id| self.positions[id]) else { return true };
        match point {
            Point::Before(inst) if self.positions[inst].block == defined.block => {
                defined.index < self.positions[inst].index
            }
            _ => self.dominators.dominates(defined.block, self.block_of(point)),
        }
    }

    /// The statepoint of a relocate, and the base and derived entries that it picks.
    pub fn relocation(&self, inst: &Inst) -> Option<Relocation> {
        self.tokens.relocation(self.view, inst)
    }

    /// The blocks of a shortest live path, both ends included, that does not enter `avoided`.
    /// With `must_leave`, a path from a block to itself goes round a loop.
    #[cfg(any(feature = "cli", feature = "worker"))]
    pub fn path(
        &self,
        (from, to): (BlockId, BlockId),
        must_leave: bool,
        avoided: Option<BlockId>,
    ) -> Option<Vec<BlockId>> {
        if from == to && !must_leave {
            return Some(vec![from]);
        }
        let mut seen = FixedBitSet::with_capacity(self.cfg.block_count());
        seen.extend(avoided.map(DenseId::index));
        // Each block that was reached, with the place in this list from which it was.
        let mut reached = vec![(from, None)];
        let mut next = 0;
        while let Some(&(block, _)) = reached.get(next) {
            for &successor in self.cfg.successors(block) {
                if successor == to {
                    let back = std::iter::successors(Some(next), |&at| reached[at].1);
                    let mut path: Vec<_> = back.map(|at| reached[at].0).collect();
                    path.reverse();
                    path.push(to);
                    return Some(path);
                }
                if !seen.put(successor.index()) {
                    reached.push((successor, Some(next)));
                }
            }
            next += 1;
        }
        None
    }
}

/// Whether the operand is a local wrapped as `metadata`, which mentions it without using it.
pub fn is_metadata_argument(view: FunctionView, inst: &Inst, index: usize) -> bool {
    let signature = inst.call().and_then(|call| view.module.types.signature(call.function_type));
    signature.is_some_and(|signature| signature.params.get(index) == Some(&Types::METADATA))
}

fn is_open(cut: Option<Cut>, to: BlockId) -> bool {
    cut.is_none_or(|cut| cut.successor == Some(to))
}

fn cut(view: FunctionView, block: BlockId, rules: Rules) -> Option<Cut> {
    let (body, insts) = (view.body, &view.body[block].insts);
    let never_returns = |&id: &InstId| {
        let call = Some(&body[id]).filter(|it| it.reason() != Some(Reason::Relocate));
        call.and_then(|call| Invocation::of(view.module, call))
            .is_some_and(|call| call.has(Symbol::NORETURN))
    };
    let last = &body[*insts.last()?];
    match (rules == Rules::Precise).then(|| insts.iter().position(never_returns)).flatten() {
        // An invoke may still unwind.
        Some(at) => Some(Cut { insts: at + 1, successor: body[insts[at]].successors().nth(1) }),
        None => {
            Some(Cut { insts: insts.len(), successor: Some(constant_target(view, last, rules)?) })
        }
    }
}

fn constant_target(view: FunctionView, branch: &Inst, rules: Rules) -> Option<BlockId> {
    let chosen = branch.operands.first()?.value;
    let literal = view.module.as_int(chosen)?;
    let target = match branch.op {
        Op::Br => branch.operand(if literal == 0 { 2 } else { 1 }),
        Op::Switch if rules == Rules::Precise => {
            let mut cases = branch.operands[2..].chunks_exact(2);
            let case = cases.find(|case| case[0].value == chosen);
            case.map_or(branch.operand(1), |case| case[1].value)
        }
        _ => return None,
    };
    target.block()
}

/// LLVM finds a block dead only once every edge into it is, so a loop keeps itself alive. It then
/// sees in the loop what dominates the loop, which these edges from the dominators stand for.
fn entries_to_dead_loops(whole: &Cfg, open: &Cfg) -> Vec<(BlockId, BlockId)> {
    let dominators = Dominators::new(whole);
    let blocks = &whole.reverse_postorder()[1..];
    let mut entries: Vec<_> = vec![0; whole.block_count()];
    for &block in blocks {
        entries[block.index()] = open.predecessors(block).len();
    }
    let mut dead = FixedBitSet::with_capacity(whole.block_count());
    let mut dying: Vec<_> = blocks.iter().copied().filter(|b| entries[b.index()] == 0).collect();
    while let Some(block) = dying.pop() {
        if !dead.put(block.index()) {
            dying.extend(dominators.children(block));
            for &successor in open.successors(block) {
                entries[successor.index()] -= 1;
                dying.extend((entries[successor.index()] == 0).then_some(successor));
            }
        }
    }
    let kept = blocks.iter().filter(|&&block| !dead[block.index()] && !open.is_reachable(block));
    kept.filter_map(|&block| Some((dominators.parent(block)?, block))).collect()
}
