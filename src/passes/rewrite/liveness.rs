//! Which GC values are live at which safepoints.
//!
//! A value is live at a safepoint if a path leads from there to a use without passing its
//! definition; the call's own operands count as uses. Each value is traced backwards from its uses.
//! Safepoints are numbered in the order of the text, so those that a value crosses in one block
//! are a range, and the result stays small even where the relocates would not.

use std::ops::Range;

use crate::analysis::{Cfg, Positions, Table};
use crate::ir::*;
use crate::passes::editor::Editor;
use crate::strategy::Strategy;

/// The safepoints of one block that one value is live at.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub first: u32,
    pub end: u32,
    /// LLVM lists values as it meets them walking backwards, so higher ranks come first.
    pub rank: u64,
}

impl Stretch {
    pub fn safepoints(self) -> Range<usize> {
        self.first as usize..self.end as usize
    }
}

/// What reads a value at a call. LLVM places the last two just after it, in this order.
#[derive(Clone, Copy)]
pub enum Reader {
    Operand,
    Base,
    Deopt,
}

#[derive(Clone, Copy)]
pub struct Use {
    block: BlockId,
    /// The index of the instruction in its block, or `END`.
    index: u32,
    rank: u64,
}

const END: u32 = u32::MAX;
/// Set in the rank of a value that is still live at the end of the block.
pub const LIVE_OUT: u64 = 1 << 63;

pub struct Liveness<'a> {
    body: &'a Body,
    cfg: &'a Cfg,
    positions: Positions,
    calls: &'a [InstId],
    /// For each block, its safepoints, and the number of instructions in the text before it.
    blocks: Vec<(Range<u32>, u32)>,
    uses: Table<Use>,
    /// Scratch for one walk: the latest use in each block reached, and the list of those blocks.
    latest: Vec<Option<Use>>,
    reached: Vec<BlockId>,
    /// How many blocks all walks together have reached.
    pub steps: u64,
}

impl<'a> Liveness<'a> {
    pub fn new(editor: &'a Editor, cfg: &'a Cfg, calls: &'a [InstId], strategy: &Strategy) -> Self {
        let (body, view) = (&editor.body, editor.view());
        let mut blocks = vec![(0..0, 0); body.blocks.len()];
        let mut uses = Vec::new();
        let (mut next_call, mut point) = (0, 0);
        for &block in &body.layout {
            let (first_call, first_point) = (next_call, point);
            for (index, &id) in body[block].insts.iter().enumerate() {
                let inst = &body[id];
                let is_safepoint = calls.get(next_call as usize) == Some(&id);
                let call = inst.call().filter(|_| is_safepoint);
                let deopt = call.and_then(|call| call.bundle_range(Symbol::DEOPT));
                for (at, operand) in inst.uses().iter().enumerate() {
                    let Some(row) = body.local_index(operand.value) else { continue };
                    if !strategy.is_gc_type(&view.module.types, view.type_of(operand.value)) {
                        continue;
                    }
                    let is_deopt = deopt.as_ref().is_some_and(|range| range.contains(&at));
                    let rank =
                        rank(point, if is_deopt { Reader::Deopt } else { Reader::Operand }, at);
                    let (block, index) = match inst.is_phi() {
                        true => (inst.operand(at + 1).block().unwrap_or(block), END),
                        false => (block, index as u32),
                    };
                    uses.push((row as u32, Use { block, index, rank }));
                }
                next_call += u32::from(is_safepoint);
                point += 1;
            }
            blocks[block.index()] = (first_call..next_call, first_point);
        }
        Liveness {
            body,
            cfg,
            positions: Positions::new(body),
            calls,
            uses: Table::new(body.local_count(), &uses),
            latest: vec![None; blocks.len()],
            blocks,
            reached: Vec::new(),
            steps: 0,
        }
    }

    /// The use of a base by the last safepoint of a stretch of one of its derived pointers.
    pub fn base_use(&self, stretch: Stretch, place: usize) -> Use {
        let position = self.positions[self.calls[stretch.end as usize - 1]];
        let point = self.blocks[position.block.index()].1 + position.index;
        Use { block: position.block, index: position.index, rank: rank(point, Reader::Base, place) }
    }

    /// Adds to `out` the stretches of the value in `row`, given its own uses and `more`.
    pub fn trace(&mut self, row: usize, more: &[Use], out: &mut Vec<Stretch>) {
        let uses = || self.uses[row].iter().chain(more).copied();
        let Some(top_rank) = uses().map(|found| found.rank).max() else { return };
        let (home, from_index) = match self.body.local_at(row).inst().map(|id| self.positions[id]) {
            Some(position) => (position.block, position.index + 1),
            None => (self.body.layout[0], 0),
        };
        let live_out = |block| Use { block, index: END, rank: top_rank | LIVE_OUT };
        let (latest, reached) = (&mut self.latest, &mut self.reached);
        let mut note =
            |reached: &mut Vec<BlockId>, found: Use| match &mut latest[found.block.index()] {
                Some(known) if known.rank >= found.rank => {}
                Some(known) => *known = found,
                unknown => {
                    *unknown = Some(found);
                    reached.push(found.block);
                }
            };
        for found in uses() {
            note(reached, if found.index == END { live_out(found.block) } else { found });
        }
        let mut next = 0;
        while let Some(&block) = reached.get(next) {
            next += 1;
            if block != home {
                self.cfg.predecessors(block).iter().for_each(|&from| note(reached, live_out(from)));
            }
        }

        self.steps += self.reached.len() as u64;
        for block in self.reached.drain(..) {
            let latest = self.latest[block.index()].take().expect("the walk noted it");
            let Range { start, end } = self.blocks[block.index()].0;
            let calls = &self.calls[start as usize..end as usize];
            let count_before = |index| {
                start + calls.partition_point(|&call| self.positions[call].index < index) as u32
            };
            let first = if block == home { count_before(from_index) } else { start };
            let end = if latest.index == END { end } else { count_before(latest.index + 1) };
            if first < end {
                out.push(Stretch { first, end, rank: latest.rank });
            }
        }
    }
}

/// Later instructions rank higher, and within one, earlier operands.
fn rank(point: u32, reader: Reader, operand: usize) -> u64 {
    let from_right = u16::MAX - u16::try_from(operand).unwrap_or(u16::MAX);
    u64::from(point) << 18 | (reader as u64) << 16 | u64::from(from_right)
}
