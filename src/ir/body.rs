//! The inside of a function.

use std::ops::{Index, IndexMut};

use la_arena::{Arena, Idx};

use super::{DenseId, Inst, InstId, LocalName, TypeId, Value};
use crate::source::Span;

pub type BlockId = Idx<Block>;
pub type ParamId = Idx<Param>;

#[derive(Clone, Debug)]
pub struct Param {
    pub ty: TypeId,
    pub name: LocalName,
    /// Its name, or its type if it has none.
    pub span: Span,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub name: LocalName,
    /// Its label, or its first instruction if it has none.
    pub span: Span,
    pub insts: Vec<InstId>,
}

/// Order is kept apart from meaning: what leaves `layout` or a block's list keeps its id and its
/// place in the arena. So an id means the same in a body and in every rewritten copy of it.
#[derive(Clone, Debug, Default)]
pub struct Body {
    pub params: Arena<Param>,
    pub insts: Arena<Inst>,
    pub blocks: Arena<Block>,
    /// The blocks in order, entry first. Empty in a declaration.
    pub layout: Vec<BlockId>,
}

impl Body {
    pub fn entry(&self) -> Option<BlockId> {
        self.layout.first().copied()
    }

    /// Every instruction in order, with its block.
    pub fn walk(&self) -> impl DoubleEndedIterator<Item = (BlockId, InstId)> {
        self.layout.iter().flat_map(|&block| self[block].insts.iter().map(move |&id| (block, id)))
    }

    pub fn in_order(&self) -> impl Iterator<Item = (InstId, &Inst)> {
        self.walk().map(|(_, id)| (id, &self[id]))
    }

    pub fn terminator(&self, block: BlockId) -> Option<InstId> {
        self[block].insts.last().copied().filter(|&last| self[last].is_terminator())
    }

    pub fn successors(&self, block: BlockId) -> impl DoubleEndedIterator<Item = BlockId> {
        self.terminator(block).into_iter().flat_map(|last| self[last].successors())
    }

    pub fn phis(&self, block: BlockId) -> &[InstId] {
        let insts = &self[block].insts;
        &insts[..insts.iter().take_while(|&&id| self[id].is_phi()).count()]
    }

    /// The first instruction that is neither a phi nor a debug record.
    pub fn first_non_phi(&self, block: BlockId) -> Option<InstId> {
        let mut insts = self[block].insts.iter().copied();
        insts.find(|&id| !self[id].is_phi() && !self[id].is_debug_record())
    }

    /// The instruction that defines `value`, if one does.
    pub fn definition(&self, value: Value) -> Option<&Inst> {
        value.inst().map(|id| &self[id])
    }

    pub fn name_of(&self, value: Value) -> LocalName {
        match value {
            Value::Param(id) => self.params[id].name,
            Value::Inst(id) => self[id].name,
            Value::Block(id) => self[id].name,
            Value::Const(_) => LocalName::Anonymous,
        }
    }

    /// Where `value` is defined. Empty for a constant.
    pub fn span_of(&self, value: Value) -> Span {
        match value {
            Value::Param(id) => self.params[id].span,
            Value::Inst(id) => self[id].span,
            Value::Block(id) => self[id].span,
            Value::Const(_) => Span::default(),
        }
    }

    /// The size of a side table with a row for each parameter and instruction.
    pub fn local_count(&self) -> usize {
        self.params.len() + self.insts.len()
    }

    /// The row of `value` in such a table.
    pub fn local_index(&self, value: Value) -> Option<usize> {
        match value {
            Value::Param(id) => Some(id.index()),
            Value::Inst(id) => Some(self.params.len() + id.index()),
            Value::Const(_) | Value::Block(_) => None,
        }
    }

    pub fn local_at(&self, index: usize) -> Value {
        match index.checked_sub(self.params.len()) {
            Some(inst) => Value::Inst(InstId::from_index(inst)),
            None => Value::Param(ParamId::from_index(index)),
        }
    }
}

impl Index<InstId> for Body {
    type Output = Inst;

    fn index(&self, id: InstId) -> &Inst {
        &self.insts[id]
    }
}

impl IndexMut<InstId> for Body {
    fn index_mut(&mut self, id: InstId) -> &mut Inst {
        &mut self.insts[id]
    }
}

impl Index<BlockId> for Body {
    type Output = Block;

    fn index(&self, id: BlockId) -> &Block {
        &self.blocks[id]
    }
}

impl IndexMut<BlockId> for Body {
    fn index_mut(&mut self, id: BlockId) -> &mut Block {
        &mut self.blocks[id]
    }
}
