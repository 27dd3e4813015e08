//! Exception handling: what may unwind where.

use super::Checker;
use super::violation::{Check, require};
use crate::ir::{BlockId, Inst, InstId, Op, Operand, Value};

impl Checker<'_> {
    pub(super) fn unwinding(&self, block: BlockId, id: InstId) -> Check {
        let inst = &self.view.body[id];
        match inst.op {
            Op::Call(_) if inst.is_invoke() => self.invoke_targets(inst),
            Op::LandingPad { cleanup } => self.landing_pad(block, id, cleanup),
            Op::Resume => {
                self.personality(inst, "ResumeInst")?;
                let llvm = "The resume instruction should have a consistent result type inside a function.";
                let pad = self.first_pad.map(|pad| self.view.body[pad].ty);
                pad.map_or(Ok(()), |ty| self.has_type(inst.operands[0], ty, llvm))
            }
            Op::CleanupPad => self.funclet_pad(block, id, "CleanupPadInst"),
            Op::CatchSwitch { .. } => self.funclet_pad(block, id, "CatchSwitchInst"),
            Op::CatchPad => {
                let llvm = "CatchPadInst needs to be directly nested in a CatchSwitchInst.";
                self.names_pad(inst, "catchswitch", llvm, |op| {
                    matches!(op, Op::CatchSwitch { .. })
                })?;
                self.funclet_pad(block, id, "CatchPadInst")
            }
            Op::CatchRet => {
                let llvm = "CatchReturnInst needs to be provided a CatchPad";
                self.names_pad(inst, "catchpad", llvm, |op| *op == Op::CatchPad)
            }
            Op::CleanupRet => {
                let llvm = "CleanupReturnInst needs to be provided a CleanupPad";
                self.names_pad(inst, "cleanuppad", llvm, |op| *op == Op::CleanupPad)
            }
            _ => Ok(()),
        }
    }

    fn invoke_targets(&self, inst: &Inst) -> Check {
        let body = self.view.body;
        let unwind = inst.operands[inst.operands.len() - 2];
        let first = unwind.value.block().and_then(|block| body.first_non_phi(block));
        require!(
            first.is_some_and(|first| body[first].is_pad()),
            unwind.span,
            "The unwind destination does not have an exception handling instruction!",
            "an invoke unwinds to {}, so that block must begin with a `landingpad`",
            self.name(unwind.value)
        );
        Ok(())
    }

    fn personality(&self, inst: &Inst, class: &str) -> Check {
        require!(
            self.view.function.personality.is_some(),
            inst.span,
            format!("{class} needs to be in a function with a personality."),
            "`@{}` handles exceptions, so it needs a personality, as in `personality ptr @handler`",
            self.view.name()
        );
        Ok(())
    }

    fn opens_block(&self, block: BlockId, id: InstId, class: &str) -> Check {
        require!(
            self.view.body.first_non_phi(block) == Some(id),
            self.view.body[id].span,
            format!("{class} not the first non-PHI instruction in the block."),
            "only phis may come before a pad in its block"
        );
        require!(
            self.view.body.entry() != Some(block),
            self.view.body[id].span,
            "EH pad cannot be in entry block.",
            "nothing can unwind to the entry block, so it cannot hold a pad"
        );
        Ok(())
    }

    /// The first branch to `block` that is not an unwind edge, as `unwind_edges` counts those.
    fn normal_entry(
        &self,
        block: BlockId,
        unwind_edges: impl Fn(&Inst) -> bool,
    ) -> Option<Operand> {
        let body = self.view.body;
        let branches =
            self.cfg.predecessors(block).iter().filter_map(|&from| body.terminator(from));
        let enters_normally = |inst: &&Inst| match inst.is_invoke() {
            true => inst.successors().next() == Some(block),
            false => !unwind_edges(inst),
        };
        let branch = branches.map(|id| &body[id]).find(enters_normally)?;
        branch.operands.iter().copied().find(|operand| operand.value == Value::Block(block))
    }

    fn landing_pad(&self, block: BlockId, id: InstId, cleanup: bool) -> Check {
        let body = self.view.body;
        let inst = &body[id];
        require!(
            cleanup || !inst.operands.is_empty(),
            inst.span,
            "LandingPadInst needs at least one clause or to be a cleanup.",
            "a `landingpad` needs `cleanup`, `catch` or `filter`"
        );
        let entry = self.normal_entry(block, |_| false);
        require!(
            entry.is_none(),
            entry.map_or(inst.span, |entry| entry.span),
            "Block containing LandingPadInst must be jumped to only by the unwind edge of an invoke.",
            "{} holds a `landingpad`, so only the unwind edge of an invoke may lead to it",
            self.name(Value::Block(block))
        );
        let first = self.first_pad.map(|first| &body[first]);
        let expected = first.map_or(inst.ty, |first| first.ty);
        require!(
            inst.ty == expected,
            inst.span,
            "The landingpad instruction should have a consistent result type inside a function.",
            "all landing pads of a function have one type, and the first is {}",
            self.type_name(expected)
        );
        self.personality(inst, "LandingPadInst")?;
        self.opens_block(block, id, "LandingPadInst")
    }

    fn funclet_pad(&self, block: BlockId, id: InstId, class: &str) -> Check {
        let inst = &self.view.body[id];
        self.personality(inst, class)?;
        self.opens_block(block, id, class)?;
        let unwinds = |from: &Inst| matches!(from.op, Op::CleanupRet | Op::CatchSwitch { .. });
        let entry = self.normal_entry(block, unwinds);
        require!(
            entry.is_none(),
            entry.map_or(inst.span, |entry| entry.span),
            "EH pad must be jumped to via an unwind edge",
            "{} holds a pad, so only an unwind edge may lead to it",
            self.name(Value::Block(block))
        );
        Ok(())
    }

    fn names_pad(&self, inst: &Inst, kind: &str, llvm: &'static str, is: fn(&Op) -> bool) -> Check {
        let pad = inst.operands[0];
        let fits = self.view.body.definition(pad.value).is_some_and(|pad| is(&pad.op));
        require!(fits, pad.span, llvm, "{} must be a `{kind}`", self.name(pad.value));
        Ok(())
    }
}
