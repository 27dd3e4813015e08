//! A function at one moment of the rewrite.

use std::cell::OnceCell;

use crate::analysis::{Cfg, Positions};
use crate::ir::{
    BlockId, DenseId, FunctionView, Inst, InstId, Op, Relocate, Statepoint, Tokens, Value,
};

pub struct Snapshot<'a> {
    pub view: FunctionView<'a>,
    cfg: OnceCell<Cfg>,
    positions: OnceCell<Positions>,
    pub tokens: Tokens,
}

impl<'a> From<FunctionView<'a>> for Snapshot<'a> {
    fn from(view: FunctionView<'a>) -> Self {
        Snapshot {
            view,
            cfg: OnceCell::new(),
            positions: OnceCell::new(),
            tokens: Tokens::default(),
        }
    }
}

impl<'a> Snapshot<'a> {
    pub fn cfg(&self) -> &Cfg {
        self.cfg.get_or_init(|| Cfg::new(self.view.body))
    }

    pub fn positions(&self) -> &Positions {
        self.positions.get_or_init(|| Positions::new(self.view.body))
    }

    pub fn insts(&self) -> impl Iterator<Item = (InstId, &'a Inst)> + use<'a> {
        let body = self.view.body;
        body.walk().map(move |(_, id)| (id, &body[id]))
    }

    /// Whether it was made by this moment, even if it was removed again.
    pub fn knows(&self, value: Value) -> bool {
        match value {
            Value::Inst(id) => id.index() < self.view.body.insts.len(),
            Value::Block(id) => id.index() < self.view.body.blocks.len(),
            Value::Param(_) | Value::Const(_) => true,
        }
    }

    /// Whether it stands in the function's text.
    pub fn holds(&self, value: Value) -> bool {
        match value {
            Value::Inst(id) => self.block_of(id).is_some(),
            Value::Block(id) => self.view.body.layout.contains(&id),
            Value::Param(_) | Value::Const(_) => true,
        }
    }

    pub fn block_of(&self, id: InstId) -> Option<BlockId> {
        Some(self.positions().get(id)?.block)
    }

    /// The statepoint that a `gc.relocate` or a `gc.result` belongs to.
    pub fn statepoint_of(&self, follower: &Inst) -> Option<(InstId, Statepoint<'a>)> {
        self.tokens.statepoint_of(self.view, follower)
    }

    /// Each `gc.relocate`, with its statepoint.
    pub fn relocates(&self) -> impl Iterator<Item = (InstId, Relocate<'a>, InstId)> {
        self.insts().filter_map(|(id, inst)| {
            Some((id, Relocate::of(self.view.module, inst)?, self.statepoint_of(inst)?.0))
        })
    }

    /// Whether `id` is a compare that stands before its branch, as it did not in `earlier`.
    pub fn has_sunk(&self, id: InstId, earlier: &Snapshot) -> bool {
        let is_before_its_branch = |snapshot: &Snapshot| {
            let (body, at) = (snapshot.view.body, snapshot.positions().get(id)?);
            let mut rest =
                body[at.block].insts[at.index as usize + 1..].iter().map(|&id| &body[id]);
            let next = rest.find(|inst| !inst.is_debug_record())?;
            Some(next.op == Op::Br && next.operand(0) == Value::Inst(id))
        };
        matches!(self.view.body[id].op, Op::ICmp(_))
            && (is_before_its_branch(earlier), is_before_its_branch(self))
                == (Some(false), Some(true))
    }
}
