//! Which of a frame's values it may still use, so that the picture can tell a stale pointer that
//! matters from one that does not. The collector knows nothing of this.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::analysis::{Cfg, Position, Positions};
use crate::ir::{BlockId, Value};
use crate::machine::Frame;

pub struct RemainingUses<'a> {
    frame: &'a Frame<'a>,
    cfg: Cfg,
    positions: Positions,
    /// A phi uses its input after the last instruction of the predecessor.
    uses: FxHashMap<Value, Vec<Position>>,
}

impl<'a> RemainingUses<'a> {
    pub fn new(frame: &'a Frame<'a>) -> Self {
        let body = frame.code.view.body;
        let positions = Positions::new(body);
        let mut uses = FxHashMap::<_, Vec<_>>::default();
        let mut note = |value, at: Option<Position>| {
            if frame.values.contains_key(&value) {
                uses.entry(value).or_default().extend(at);
            }
        };
        for (_, id) in body.walk() {
            if body[id].is_phi() {
                for (input, block) in body[id].incoming() {
                    note(input.value, Some(Position { block, index: u32::MAX }));
                }
            } else {
                body[id].uses().iter().for_each(|operand| note(operand.value, positions.get(id)));
            }
        }
        RemainingUses { frame, cfg: Cfg::new(body), positions, uses }
    }

    /// Whether a path leads from here to a use of `value` without passing its definition.
    pub fn may_use(&self, value: Value) -> bool {
        let (here, next) = (self.frame.block, self.frame.next as u32);
        let is_ahead = |at: &Position| at.block == here && at.index >= next;
        let definition = value.inst().and_then(|id| self.positions.get(id));
        let uses = self.uses.get(&value).map_or(&[][..], Vec::as_slice);
        if definition.as_ref().is_some_and(is_ahead) {
            return false;
        }
        let mut pending: Vec<BlockId> = uses.iter().map(|at| at.block).collect();
        let mut seen = FxHashSet::default();
        while let Some(block) = pending.pop() {
            if definition.is_none_or(|at| at.block != block) && seen.insert(block) {
                if self.cfg.predecessors(block).contains(&here) {
                    return true;
                }
                pending.extend(self.cfg.predecessors(block));
            }
        }
        uses.iter().any(is_ahead)
    }
}
