//! Branches, phis against predecessors, and dominance.

use super::Checker;
use super::violation::{Check, Violation, reject, require};
use crate::diagnostic::Role;
use crate::ir::{BlockId, ConstantKind, Inst, InstId, Operand, Types, Value};
use crate::verify::graph::is_metadata_argument;

impl Checker<'_> {
    pub(super) fn block(&self, block: BlockId) -> Check {
        let body = self.view.body;
        if Some(block) == body.entry() {
            self.entry(block).map_err(|found| found.about(Value::Block(block)))?;
        }
        if body.phis(block).is_empty() {
            return Ok(());
        }
        let mut predecessors = self.cfg.predecessors(block).to_vec();
        predecessors.sort_unstable();
        let mut inputs = Vec::new();
        for &phi in body.phis(block) {
            inputs.clear();
            inputs.extend(body[phi].operands.chunks_exact(2).map(|pair| (pair[1], pair[0])));
            inputs.sort_by_key(|(from, _)| from.value);
            self.phi_inputs(phi, &inputs, &predecessors)
                .map_err(|found| found.about(Value::Inst(phi)))?;
        }
        Ok(())
    }

    fn entry(&self, entry: BlockId) -> Check {
        let body = self.view.body;
        let Some(&from) = self.cfg.predecessors(entry).first() else { return Ok(()) };
        let mut operands = body.terminator(from).into_iter().flat_map(|id| &body[id].operands);
        let target = operands.find(|operand| operand.value == Value::Block(entry));
        reject!(
            target.map_or(body[entry].span, |target| target.span),
            "Entry block to function must not have predecessors!",
            "nothing may branch to the entry block {}; put a new block in front of it",
            self.name(Value::Block(entry))
        )
    }

    /// Both lists are sorted by block.
    fn phi_inputs(&self, phi: InstId, inputs: &[(Operand, Operand)], from: &[BlockId]) -> Check {
        let span = self.view.body[phi].span;
        let name = || self.name(Value::Inst(phi));
        let same = inputs.iter().zip(from).take_while(|(a, b)| a.0.value == Value::Block(**b));
        let matching = same.count();
        if matching < inputs.len().max(from.len()) {
            let llvm = if inputs.len() == from.len() {
                "PHI node entries do not match predecessors!"
            } else {
                "PHINode should have one entry for each predecessor of its parent basic block!"
            };
            let is_edge =
                |label: Value| label.block().is_some_and(|b| from.binary_search(&b).is_ok());
            if let Some((label, _)) = inputs.iter().find(|(label, _)| !is_edge(label.value)) {
                let block = self.name(label.value);
                reject!(label.span, llvm, "{block} does not branch to the block of {}", name());
            }
            let expected = from.get(matching).map(|&block| Value::Block(block));
            match (inputs.get(matching), expected) {
                (Some((label, _)), _) if expected.is_none_or(|block| label.value < block) => {
                    reject!(
                        label.span,
                        llvm,
                        "{} has more inputs from {} than there are edges from it",
                        name(),
                        self.name(label.value)
                    )
                }
                (_, block) => reject!(
                    span,
                    llvm,
                    "{} needs an input for each edge from {}",
                    name(),
                    block.map(|block| self.name(block)).unwrap_or_default()
                ),
            }
        }
        for pair in inputs.windows(2) {
            let [(first, a), (second, b)] = [pair[0], pair[1]];
            require!(
                first.value != second.value || a.value == b.value,
                b.span,
                "PHI node has multiple entries for the same basic block with different incoming values!",
                "{} has two different inputs from {}",
                name(),
                self.name(first.value)
            );
        }
        Ok(())
    }

    pub(super) fn place_in_block(&self, block: BlockId, id: InstId) -> Check {
        let body = self.view.body;
        let (inst, insts) = (&body[id], &body[block].insts);
        let index = self.positions[id].index as usize;
        require!(
            !inst.is_phi() || index == 0 || body[insts[index - 1]].is_phi(),
            inst.span,
            "PHI nodes not grouped at top of basic block!",
            "a phi must come before every other instruction of its block"
        );
        Ok(())
    }

    pub(super) fn phi_type(&self, phi: &Inst) -> Check {
        require!(
            phi.ty != Types::TOKEN,
            phi.span,
            "PHI nodes cannot have token type!",
            "a token cannot pass through a phi; relocate in each predecessor and merge the pointers"
        );
        Ok(())
    }

    pub(super) fn cases(&self, switch: &Inst) -> Check {
        for &case in switch.operands.iter().skip(2).step_by(2) {
            require!(
                self.is_integer_literal(case),
                case.span,
                "case value is not a constant integer",
                "a case must be an integer literal"
            );
        }
        Ok(())
    }

    pub(super) fn operands(&self, block: BlockId, id: InstId) -> Check {
        let inst = &self.view.body[id];
        for (index, &operand) in inst.uses().iter().enumerate() {
            match operand.value {
                Value::Inst(definition) => self.dominance(block, id, index, definition)?,
                Value::Const(constant) => {
                    let is_callee = inst.call().is_some() && index + 1 == inst.operands.len();
                    match self.module.constants[constant].kind {
                        ConstantKind::Int(_) => {}
                        _ if is_callee && self.module.intrinsic_of(inst).is_some() => {}
                        ConstantKind::InlineAsm(_) => require!(
                            is_callee,
                            operand.span,
                            "Cannot take the address of an inline asm!",
                            "inline assembly can only be called directly"
                        ),
                        _ => self.constant_operand(id, operand).map_err(|found| {
                            found.misusing(self.module.as_function(operand.value))
                        })?,
                    }
                }
                Value::Param(_) | Value::Block(_) => {}
            }
        }
        Ok(())
    }

    fn constant_operand(&self, user: InstId, operand: Operand) -> Check {
        let function = self.module.as_function(operand.value).map(|id| &self.module.functions[id]);
        // The bundle that attaches an Objective-C call names an intrinsic.
        let is_attached =
            || self.module.has_bundle(&self.view.body[user], "clang.arc.attachedcall");
        require!(
            function.is_none_or(|function| function.intrinsic.is_none()) || is_attached(),
            operand.span,
            "Cannot take the address of an intrinsic!",
            "the intrinsic {} has no address; it can only be called directly",
            self.name(operand.value)
        );
        Ok(())
    }

    fn dominance(&self, block: BlockId, user: InstId, index: usize, definition: InstId) -> Check {
        let body = self.view.body;
        let inst = &body[user];
        let span = inst.operands[index].span;
        let name = || self.name(Value::Inst(definition));
        require!(
            definition != user || inst.is_phi() || !self.cfg.is_reachable(block),
            span,
            "Only PHI nodes may reference their own value!",
            "{} uses its own result, which only a phi can do",
            name()
        );
        let edge = inst.is_phi().then(|| inst.operand(index + 1).block()).flatten();
        if self.is_available(definition, user, edge) || is_metadata_argument(self.view, inst, index)
        {
            return Ok(());
        }
        let plain = match edge {
            Some(from) => format!(
                "{} is not defined on every path to the end of {}",
                name(),
                self.name(Value::Block(from))
            ),
            None if body[definition].is_invoke() => format!(
                "{} exists only on the normal edge of its invoke, and this use can be reached \
                 without taking that edge",
                name()
            ),
            None => format!("{} is not defined on every path to this use", name()),
        };
        let found = Violation::new(span, "Instruction does not dominate all uses!", plain);
        let mut found = found.label(Role::Definition, body[definition].span, "defined here");
        if body[definition].is_invoke() && body[definition].ty == Types::TOKEN {
            let help = "On the unwind path, the `landingpad token` stands for the statepoint.";
            found.diagnostic.help.push(help.into());
        }
        Err(found.about(Value::Inst(definition)))
    }

    /// `edge` is the predecessor at whose end a phi reads its input.
    fn is_available(&self, definition: InstId, user: InstId, edge: Option<BlockId>) -> bool {
        let Some(defined) = self.positions.get(definition) else { return false };
        let used = self.positions[user];
        let block = edge.unwrap_or(used.block);
        if !self.cfg.is_reachable(block) {
            return true;
        }
        let is_last = defined.index as usize + 1 == self.view.body[defined.block].insts.len();
        if is_last && self.view.body[definition].is_invoke() {
            let [normal, unwind] = self.cfg.successors(defined.block)[..] else { return false };
            let is_on_edge = edge == Some(defined.block) && used.block == normal;
            let is_only_way_in = || {
                let mut others =
                    self.cfg.predecessors(normal).iter().filter(|&&b| b != defined.block);
                others.all(|&other| self.dominators.dominates(normal, other))
            };
            // An invoke whose two targets are one block is rejected for that alone.
            return normal == unwind
                || is_on_edge
                || (self.dominators.dominates(normal, block) && is_only_way_in());
        }
        if defined.block == block {
            edge.is_some() || defined.index < used.index
        } else {
            self.dominators.dominates(defined.block, block)
        }
    }
}
