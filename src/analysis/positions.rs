//! Where each instruction stands.

use crate::ir::{BlockId, Body, DenseId, InstId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub block: BlockId,
    pub index: u32,
}

pub struct Positions(Vec<Option<Position>>);

impl Positions {
    pub fn new(body: &Body) -> Positions {
        let mut positions = vec![None; body.insts.len()];
        for &block in &body.layout {
            for (index, id) in body[block].insts.iter().enumerate() {
                positions[id.index()] = Some(Position { block, index: index as u32 });
            }
        }
        Positions(positions)
    }

    /// `None` for an instruction that was removed, or added since.
    pub fn get(&self, inst: InstId) -> Option<Position> {
        self.0.get(inst.index()).copied().flatten()
    }
}

impl std::ops::Index<InstId> for Positions {
    type Output = Position;

    fn index(&self, inst: InstId) -> &Position {
        self.0[inst.index()].as_ref().expect("the instruction is in a block")
    }
}
