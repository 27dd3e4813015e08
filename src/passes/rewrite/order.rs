//! The order in which LLVM holds the values that are live out of each block.
//!
//! It matters because bases are sought in that order: a merge fed twice by one conflict shares that
//! conflict's twin if the twin exists already, and otherwise gets its own. The order falls out of a
//! backward worklist over ordered sets, so this runs one. That is not sparse, hence the budget.

use crate::analysis::{Cfg, Positions};
use crate::ir::*;
use crate::strategy::Strategy;

/// How many set members may be copied before giving up.
const BUDGET: usize = 20_000_000;

/// Rows of locals, in order.
type List = Vec<u32>;

struct Sets {
    /// Read in the block and defined above it.
    exposed: List,
    live_in: List,
    live_out: List,
}

/// By block, the rows of the values that are live out of it. `None` past the budget.
pub fn live_out(
    view: FunctionView,
    cfg: &Cfg,
    calls: &[InstId],
    strategy: &Strategy,
) -> Option<Vec<List>> {
    let body = view.body;
    let positions = Positions::new(body);
    let row = |value: Value| {
        let row = body.local_index(value)?;
        strategy.is_gc_type(&view.module.types, view.type_of(value)).then_some(row as u32)
    };
    let home = |row| Some(positions.get(body.local_at(row).inst()?)?.block);
    let homes: Vec<_> = (0..body.local_count()).map(home).collect();
    let mut union = Union { marks: vec![0; homes.len()], mark: 0, homes, work: 0 };
    let (exposed, seeds) = reads(body, calls, row);

    let mut sets: Vec<_> = (exposed.iter().zip(seeds).zip(body.blocks.iter()))
        .map(|((exposed, seeds), (block, _))| Sets {
            exposed: union.of([exposed], Some(block)),
            live_in: union.of([exposed, &seeds], Some(block)),
            live_out: union.of([&seeds], None),
        })
        .collect();
    let mut worklist = Worklist { stack: Vec::new(), is_listed: vec![false; sets.len()] };
    for &block in body.layout.iter().filter(|block| !sets[block.index()].live_in.is_empty()) {
        worklist.add_predecessors(body, cfg, block);
    }
    while let Some(block) = worklist.stack.pop() {
        worklist.is_listed[block.index()] = false;
        let incoming = cfg.successors(block).iter().map(|next| &sets[next.index()].live_in);
        let live_out = union.of([&sets[block.index()].live_out].into_iter().chain(incoming), None);
        let own = &mut sets[block.index()];
        if live_out.len() > own.live_out.len() {
            let live_in = union.of([&live_out, &own.exposed], Some(block));
            own.live_out = live_out;
            if live_in.len() > own.live_in.len() {
                own.live_in = live_in;
                worklist.add_predecessors(body, cfg, block);
            }
        }
        if union.work > BUDGET {
            return None;
        }
    }
    Some(sets.into_iter().map(|sets| sets.live_out).collect())
}

/// By block: what its instructions read, last first, and what the phis of its successors read.
fn reads(
    body: &Body,
    calls: &[InstId],
    row: impl Fn(Value) -> Option<u32>,
) -> (Vec<List>, Vec<List>) {
    let (mut exposed, mut seeds) =
        (vec![List::new(); body.blocks.len()], vec![Vec::new(); body.blocks.len()]);
    let rows = |operands: &'_ [Operand]| {
        operands.iter().filter_map(|operand| row(operand.value)).collect::<List>()
    };
    let mut calls = calls.iter().rev().peekable();
    let mut after_invokes = Vec::new();
    for (block, id) in body.walk().rev() {
        let inst = &body[id];
        // LLVM keeps deopt inputs alive with a use just after the call.
        if calls.next_if_eq(&&id).is_some()
            && let Some(deopt) = inst.bundle(Symbol::DEOPT)
        {
            match inst.is_invoke() {
                true => after_invokes.extend(inst.successors().map(|next| (next, rows(deopt)))),
                false => exposed[block.index()].extend(rows(deopt)),
            }
        }
        if inst.is_phi() {
            for (input, from) in inst.incoming() {
                seeds[from.index()].extend(row(input.value).map(|row| (block, row)));
            }
        } else {
            exposed[block.index()].extend(rows(inst.uses()));
        }
    }
    after_invokes.into_iter().for_each(|(block, rows)| exposed[block.index()].extend(rows));
    let by_successor = |((from, _), mut seeds): ((BlockId, _), Vec<(BlockId, u32)>)| {
        seeds.reverse();
        seeds.sort_by_cached_key(|&(to, _)| body.successors(from).position(|next| next == to));
        seeds.into_iter().map(|(_, row)| row).collect()
    };
    (exposed, body.blocks.iter().zip(seeds).map(by_successor).collect())
}

struct Union {
    /// The block that defines each row.
    homes: Vec<Option<BlockId>>,
    marks: Vec<u32>,
    mark: u32,
    work: usize,
}

impl Union {
    /// Each member once, where it first appears, but for those that are defined in `except`.
    fn of<'a>(
        &mut self,
        lists: impl IntoIterator<Item = &'a List>,
        except: Option<BlockId>,
    ) -> List {
        self.mark += 1;
        let mut union = List::new();
        for list in lists {
            self.work += list.len() + 1;
            union.reserve(list.len());
            union.extend(list.iter().filter(|&&row| {
                std::mem::replace(&mut self.marks[row as usize], self.mark) != self.mark
                    && (except.is_none() || self.homes[row as usize] != except)
            }));
        }
        union
    }
}

struct Worklist {
    stack: Vec<BlockId>,
    is_listed: Vec<bool>,
}

impl Worklist {
    /// LLVM gives predecessors by the age of their terminators, youngest first.
    fn add_predecessors(&mut self, body: &Body, cfg: &Cfg, block: BlockId) {
        let start = self.stack.len();
        let is_new = |from: &&BlockId| !std::mem::replace(&mut self.is_listed[from.index()], true);
        self.stack.extend(cfg.predecessors(block).iter().filter(is_new));
        self.stack[start..]
            .sort_unstable_by_key(|&from| std::cmp::Reverse(body[from].insts.last()));
    }
}
