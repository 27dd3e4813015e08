//! Changes one function, and then mends what the change broke, so that no pass has to.
//!
//! What was broken before stays broken: it may be the finding.

use rustc_hash::{FxHashMap, FxHashSet};

use super::signatures::Changes;
use crate::analysis::{Cfg, Dominators, Positions};
use crate::ir::*;

pub struct Edit<'a> {
    pub module: &'a mut Module,
    pub body: Body,
    /// The graph before the change.
    pub cfg: Cfg,
    id: FunctionId,
    /// What is used in place of a value that is gone. Without an entry, that is zero.
    replacements: FxHashMap<Value, Value>,
    removed: FxHashSet<InstId>,
}

/// Lets `change` edit each function that has a body. It returns whether it did.
pub fn each_function(module: &mut Module, mut change: impl FnMut(&mut Edit) -> bool) {
    let mut changes = Changes::default();
    for id in module.definitions().collect::<Vec<_>>() {
        let body = module.functions[id].body.clone();
        let (replacements, removed) = Default::default();
        let mut edit = Edit { cfg: Cfg::new(&body), module, body, id, replacements, removed };
        if change(&mut edit) {
            edit.finish(&mut changes);
        }
    }
    changes.update_calls(module);
}

/// Zero, null or their like.
pub fn zero(module: &Module, ty: TypeId) -> Value {
    match module.types[ty] {
        Type::Int(_) => module.intern_int(ty, 0),
        Type::Target { .. } | Type::X86Amx => module.intern_constant(ty, ConstantKind::Poison),
        _ => module.intern_constant(ty, ConstantKind::Zero),
    }
}

impl Edit<'_> {
    pub fn view(&self) -> FunctionView<'_> {
        self.module.view_with(self.id, &self.body)
    }

    /// Each `gc.relocate` and `gc.result` before the change, with its statepoint.
    pub fn projections(&self) -> Vec<(InstId, InstId)> {
        let view = self.module.view(self.id);
        let tokens = Tokens::default();
        let project =
            |(_, id): (_, InstId)| Some((id, tokens.statepoint_of(view, &view.body[id])?.0));
        view.body.walk().filter_map(project).collect()
    }

    pub fn remove(&mut self, id: InstId) {
        self.removed.insert(id);
    }

    pub fn replace(&mut self, id: InstId, by: Value) {
        self.remove(id);
        self.replacements.insert(Value::Inst(id), self.resolve(by));
    }

    /// A new parameter with the name and type of `id`.
    pub fn parameter_like(&mut self, id: InstId) -> Value {
        let Inst { ty, name, span, .. } = self.body[id];
        Value::Param(self.body.params.alloc(Param { ty, name, span }))
    }

    /// Ends `block` with a jump to `target`, or else a return. An invoke stays, as a call.
    pub fn end_with(&mut self, block: BlockId, target: Option<BlockId>) {
        if let Some(old) = self.body.terminator(block) {
            let old = &mut self.body[old];
            if old.is_invoke() {
                old.operands.retain(|operand| operand.value.block().is_none());
                old.call_mut().expect("an invoke is a call").kind = CallKind::Call;
            } else {
                self.body[block].insts.pop();
            }
        }
        let result = self.view().signature().result;
        let (op, operand) = match target {
            Some(target) => (Op::Br, Some(Value::Block(target))),
            None => (Op::Ret, (result != Types::VOID).then(|| zero(self.module, result))),
        };
        let end = self.body.insts.alloc(Inst::new(op, Types::VOID, operand));
        self.body[block].insts.push(end);
    }

    /// Replacements may form a cycle, in unreachable code or among phis.
    fn resolve(&self, value: Value) -> Value {
        let chain = std::iter::successors(Some(value), |old| self.replacements.get(old).copied());
        chain.take(self.replacements.len() + 1).last().unwrap_or(value)
    }

    fn finish(mut self, changes: &mut Changes) {
        let (reach, before) = (Cfg::new(&self.body), &self.cfg);
        self.body.layout.retain(|&block| reach.is_reachable(block) || !before.is_reachable(block));
        let cfg = Cfg::new(&self.body);
        for block in self.body.layout.clone() {
            self.mend_head(block, &cfg);
        }
        self.drop_orphaned_projections();
        for block in self.body.blocks.values_mut() {
            block.insts.retain(|id| !self.removed.contains(id));
        }
        self.mend_uses(&cfg);
        let function = &mut self.module.functions[self.id];
        let (old, new) = (function.body.params.len(), self.body.params.len());
        function.body = self.body;
        if new > old {
            let result = self.module.view(self.id).signature().result;
            changes.retype(self.module, self.id, vec![true; old], result);
        }
    }

    /// Gives phis one input for each edge, and drops a landing pad that nothing unwinds to.
    fn mend_head(&mut self, block: BlockId, cfg: &Cfg) {
        let (body, predecessors) = (&self.body, cfg.predecessors(block));
        let ends_in_invoke = |body: &Body, from: BlockId| {
            body.terminator(from).is_some_and(|last| body[last].is_invoke())
        };
        let lost_invoke = |&from: &BlockId| {
            !ends_in_invoke(body, from)
                && ends_in_invoke(&self.module.functions[self.id].body, from)
        };
        let is_pad = |&first: &InstId| matches!(body[first].op, Op::LandingPad { .. });
        if predecessors.iter().any(lost_invoke) {
            self.removed.extend(body.first_non_phi(block).filter(is_pad));
        }
        if predecessors == self.cfg.predecessors(block) {
            return;
        }
        for phi in self.body.phis(block).to_vec() {
            let inputs: FxHashMap<_, _> =
                self.body[phi].incoming().map(|(input, from)| (from, input)).collect();
            let missing = zero(self.module, self.body[phi].ty).into();
            let pair = |from: &BlockId| {
                [inputs.get(from).copied().unwrap_or(missing), Value::Block(*from).into()]
            };
            self.body[phi].operands = predecessors.iter().flat_map(pair).collect();
            if predecessors.is_empty() {
                self.remove(phi);
            }
        }
    }

    /// Without its statepoint, a relocate is the pointer that it relocated.
    fn drop_orphaned_projections(&mut self) {
        let positions = Positions::new(&self.body);
        for (id, statepoint) in self.projections() {
            let is_gone = |id| self.removed.contains(&id) || positions.get(id).is_none();
            if !is_gone(statepoint) && !self.body[id].operand(0).inst().is_some_and(is_gone) {
                continue;
            }
            let derived = Relocate::of(self.module, &self.body[id])
                .zip(Statepoint::of(self.module, &self.body[statepoint]))
                .and_then(|(relocate, statepoint)| relocate.derived(statepoint));
            match derived {
                Some(derived) => self.replace(id, derived.value),
                None => self.remove(id),
            }
        }
    }

    fn mend_uses(&mut self, cfg: &Cfg) {
        let before = Scope::new(&self.module.functions[self.id].body, &self.cfg);
        let after = Scope::new(&self.body, cfg);
        for (_, user) in self.body.walk().collect::<Vec<_>>() {
            for index in 0..self.body[user].operands.len() {
                let inst = &self.body[user];
                let edge = inst.operands.get(index + 1).filter(|_| inst.is_phi());
                let edge = edge.and_then(|from| from.value.block());
                let mut value = self.resolve(inst.operand(index));
                if let Some(id) = value.inst().filter(|&id| !after.reaches(id, user, edge)) {
                    let is_untouched = value == inst.operand(index) && after.holds(id);
                    if !is_untouched || before.reaches(id, user, edge) {
                        value = self.stand_in(id);
                    }
                }
                self.body[user].operands[index].value = value;
            }
        }
    }

    /// A constant condition would make code dead, so a condition becomes a parameter.
    fn stand_in(&mut self, id: InstId) -> Value {
        if self.body[id].ty != Types::I1 {
            return zero(self.module, self.body[id].ty);
        }
        let known = self.body.params.iter().find(|(_, param)| param.ty == Types::I1);
        known.map(|(known, _)| Value::Param(known)).unwrap_or_else(|| {
            let param =
                Param { ty: Types::I1, name: LocalName::Anonymous, span: Default::default() };
            Value::Param(self.body.params.alloc(param))
        })
    }
}

/// Which definitions may be used where.
struct Scope {
    positions: Positions,
    dominators: Dominators,
}

impl Scope {
    fn new(body: &Body, cfg: &Cfg) -> Scope {
        Scope { positions: Positions::new(body), dominators: Dominators::new(cfg) }
    }

    fn holds(&self, id: InstId) -> bool {
        self.positions.get(id).is_some()
    }

    /// A phi uses its input at the end of the block `edge`.
    fn reaches(&self, definition: InstId, user: InstId, edge: Option<BlockId>) -> bool {
        let Some((from, to)) = self.positions.get(definition).zip(self.positions.get(user)) else {
            return false;
        };
        match edge {
            None if from.block == to.block => from.index < to.index,
            _ => self.dominators.dominates(from.block, edge.unwrap_or(to.block)),
        }
    }
}
