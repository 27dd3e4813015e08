//! Finds the code that cannot run, and deletes it.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::{terminators, unused};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::*;
use crate::passes::editor::Editor;

/// Personalities under which even a `nounwind` callee may unwind.
const ASYNCHRONOUS_PERSONALITIES: [&str; 3] =
    ["_except_handler3", "_except_handler4", "__C_specific_handler"];

/// Whether anything changed.
pub fn remove(editor: &mut Editor) -> bool {
    let mut sweep = Sweep { editor, use_counts: None, dead_ends: FxHashMap::default() };
    let mut reached = FixedBitSet::with_capacity(sweep.editor.body.blocks.len());
    let mut pending: Vec<_> = sweep.editor.body.entry().into_iter().collect();
    reached.extend(pending.iter().map(|entry| entry.index()));
    while let Some(block) = pending.pop() {
        sweep.cut_dead_end(block);
        sweep.simplify_invoke(block);
        terminators::drop_repeated_handlers(&mut sweep, block);
        terminators::fold(&mut sweep, block);
        reached.grow(sweep.editor.body.blocks.len());
        pending
            .extend(sweep.editor.body.successors(block).filter(|next| !reached.put(next.index())));
    }
    sweep.editor.insert_blocks(std::mem::take(&mut sweep.dead_ends));
    if sweep.use_counts.is_some() {
        sweep.editor.apply();
    }
    let layout = std::mem::take(&mut sweep.editor.body.layout);
    let (live, dead): (Vec<_>, Vec<_>) =
        layout.into_iter().partition(|block| reached.contains(block.index()));
    sweep.editor.body.layout = live;
    sweep.delete_blocks(&dead, &reached);
    if !dead.is_empty() {
        sweep.editor.apply();
    }
    sweep.use_counts.is_some()
}

pub struct Sweep<'e, 'a> {
    pub editor: &'e mut Editor<'a>,
    /// Kept from the first change on. LLVM deletes a value at the moment that a fold takes its last
    /// use, so one that only dead code still uses stays.
    use_counts: Option<Vec<u32>>,
    /// New blocks for invokes that never return, by the block that they take the place of.
    dead_ends: FxHashMap<BlockId, Vec<BlockId>>,
}

impl Sweep<'_, '_> {
    /// To be called before any change.
    pub fn begin_change(&mut self) -> &mut Vec<u32> {
        let counts = self.use_counts.get_or_insert_with(|| self.editor.use_counts());
        counts.resize(self.editor.body.insts.len(), 0);
        counts
    }

    fn uses_of(&mut self, value: Value) -> Option<&mut u32> {
        let id = self.editor.resolve(value).inst()?;
        Some(&mut self.begin_change()[id.index()])
    }

    fn release(&mut self, value: Value) {
        if let Some(count) = self.uses_of(value) {
            *count = count.saturating_sub(1);
        }
    }

    fn release_operands(&mut self, user: InstId) {
        for index in 0..self.editor.body[user].uses().len() {
            self.release(self.editor.body[user].operand(index));
        }
    }

    /// Takes away a use of `value`, and deletes it and its operands as far as they are then unused.
    pub fn drop_use(&mut self, value: Value) {
        self.release(value);
        let mut pending = vec![value];
        while let Some(value) = pending.pop() {
            let Value::Inst(id) = self.editor.resolve(value) else { continue };
            if self.begin_change()[id.index()] == 0
                && unused::is_dispensable(self.editor.view(), &self.editor.body[id])
            {
                pending.extend(self.editor.body[id].uses().iter().map(|operand| operand.value));
                self.release_operands(id);
                self.editor.replace_by_poison(id);
            }
        }
    }

    /// Takes one edge out of the phis of `to`. A phi left with a single value becomes that value.
    pub fn forget_edge(&mut self, from: BlockId, to: BlockId) {
        self.begin_change();
        for phi in self.editor.body.phis(to).to_vec() {
            let edge = self.editor.body[phi].incoming().position(|(_, block)| block == from);
            let Some(edge) = edge.filter(|_| !self.editor.is_removed(phi)) else { continue };
            self.release(self.editor.body[phi].operand(2 * edge));
            let editor = &mut *self.editor;
            editor.body[phi].operands.drain(2 * edge..2 * edge + 2);
            let mut only = Value::Inst(phi);
            let is_trivial = (0..editor.body[phi].operands.len()).step_by(2).all(|index| {
                let input = editor.resolve(editor.body[phi].operand(index));
                if only == Value::Inst(phi) {
                    only = input;
                }
                input == only || input == Value::Inst(phi)
            });
            if is_trivial {
                self.release_operands(phi);
                let moved = self.begin_change()[phi.index()];
                self.editor.replace(phi, only);
                if let Some(count) = self.uses_of(only) {
                    *count += moved;
                }
            }
        }
    }

    pub fn constant(&mut self, operand: Option<Operand>) -> Option<&Constant> {
        let value = self.editor.resolve(operand?.value);
        self.editor.module.constant(value)
    }

    /// Ends the block at the first instruction that cannot be passed.
    fn cut_dead_end(&mut self, block: BlockId) {
        for index in 0..self.editor.body[block].insts.len() {
            let id = self.editor.body[block].insts[index];
            if self.has_undefined_behaviour(id) {
                return self.cut(block, index);
            }
            if self.never_returns(id) {
                let body = &self.editor.body;
                let is_code = |&at: &usize| !body[body[block].insts[at]].is_debug_record();
                let next = (index + 1..body[block].insts.len()).find(is_code);
                if let Some(next) =
                    next.filter(|&at| body[body[block].insts[at]].op != Op::Unreachable)
                {
                    self.cut(block, next);
                }
                return;
            }
        }
    }

    fn has_undefined_behaviour(&mut self, id: InstId) -> bool {
        let inst = &self.editor.body[id];
        let address = match &inst.op {
            Op::Store(_) if !inst.flags.contains(Flags::VOLATILE) => Some(inst.operands[1]),
            Op::Call(_) if self.editor.module.intrinsic_of(inst) == Some(Intrinsic::Assume) => {
                let claim = self.constant(inst.args().first().copied());
                return claim.is_some_and(|claim| claim.is_zero() || claim.is_undefined());
            }
            _ => inst.callee(),
        };
        match self.constant(address) {
            Some(address) if address.is_undefined() => true,
            Some(address) if address.is_zero() && address.ty == Types::PTR => {
                let module = self.editor.module;
                let own =
                    &module.attribute_sets[module.functions[self.editor.id].attributes.function];
                !module.symbols.get("null_pointer_is_valid").is_some_and(|key| own.has_keyword(key))
            }
            _ => false,
        }
    }

    fn never_returns(&mut self, id: InstId) -> bool {
        let (module, inst) = (self.editor.module, &self.editor.body[id]);
        match inst.call() {
            Some(call) if call.kind != CallKind::Call || call.tail == Some(Tail::MustTail) => false,
            Some(_) if module.intrinsic_of(inst) == Some(Intrinsic::Guard) => {
                self.constant(inst.args().first().copied()).is_some_and(Constant::is_zero)
            }
            Some(_) if module.intrinsic_of(inst) == Some(Intrinsic::Trap) => true,
            Some(_)
                if module.intrinsic_of(inst).is_some()
                    && unused::calls_one_of(
                        module,
                        inst,
                        "eh.sjlj.longjmp wasm.throw wasm.rethrow",
                    ) =>
            {
                true
            }
            Some(_) => module.call_attributes(inst).any(|set| set.has_keyword(Symbol::NORETURN)),
            None => false,
        }
    }

    /// Replaces the block's instructions from `index` on by `unreachable`.
    pub fn cut(&mut self, block: BlockId, index: usize) {
        self.begin_change();
        for next in self.editor.body.successors(block).collect::<Vec<_>>() {
            self.forget_edge(block, next);
        }
        let dead = self.editor.body[block].insts.split_off(index);
        let end = self.unreachable(dead[0]);
        self.editor.body[end].metadata = self.editor.location_of(dead[0]);
        self.editor.body[block].insts.push(end);
        self.discard(&dead);
    }

    fn unreachable(&mut self, cause: InstId) -> InstId {
        let inst = Inst::new(Op::Unreachable, Types::VOID, Operands::new());
        self.editor.create(inst, Reason::Simplified, cause, None)
    }

    fn discard(&mut self, insts: &[InstId]) {
        for &id in insts {
            if !self.editor.is_removed(id) {
                self.release_operands(id);
            }
            if self.editor.body[id].ty != Types::VOID && !self.editor.is_removed(id) {
                self.editor.replace_by_poison(id);
            }
        }
    }

    fn simplify_invoke(&mut self, block: BlockId) {
        let body = &self.editor.body;
        let Some(invoke) = body.terminator(block).filter(|&last| body[last].is_invoke()) else {
            return;
        };
        let normal_at = body[invoke].operands.len() - 3;
        let target =
            |body: &Body, at| body[invoke].operand(at).block().expect("an invoke's target");
        let normal = target(body, normal_at);
        let mut remaining = body[normal].insts.iter().filter(|&&id| !self.editor.is_removed(id));
        let is_cut = remaining.next().is_some_and(|&first| body[first].op == Op::Unreachable);
        if self.editor.call_has(invoke, "noreturn") && !is_cut {
            self.forget_edge(block, normal);
            let name = self.editor.name_after(Value::Block(normal), ".unreachable", ".unreachable");
            let (span, insts) = (self.editor.body[invoke].span, vec![self.unreachable(invoke)]);
            let body = &mut self.editor.body;
            let dead_end = body.blocks.alloc(Block { name, span, insts });
            self.dead_ends.entry(normal).or_default().push(dead_end);
            body[invoke].operands[normal_at].value = Value::Block(dead_end);
        }
        let never_unwinds = self.editor.call_has(invoke, "nounwind") || self.does_nothing(invoke);
        if never_unwinds && !self.unwinds_asynchronously() {
            let [normal, unwind] = [0, 1].map(|edge| target(&self.editor.body, normal_at + edge));
            self.forget_edge(block, unwind);
            let jump = self.editor.create_jump(normal, Reason::Simplified, invoke, invoke);
            self.editor.body[block].insts.push(jump);
            let inst = &mut self.editor.body[invoke];
            inst.operands.drain(normal_at..normal_at + 2);
            inst.call_mut().expect("an invoke is a call").kind = CallKind::Call;
            terminators::sum_weights(self.editor, invoke);
            if self.begin_change()[invoke.index()] == 0
                && unused::is_pure_call(self.editor.module, &self.editor.body[invoke])
            {
                self.release_operands(invoke);
                self.editor.replace_by_poison(invoke);
            }
        }
    }

    fn does_nothing(&self, call: InstId) -> bool {
        self.editor.module.intrinsic_of(&self.editor.body[call]) == Some(Intrinsic::DoNothing)
    }

    fn unwinds_asynchronously(&self) -> bool {
        let module = self.editor.module;
        let personality = module.functions[self.editor.id].personality;
        personality.and_then(|value| module.as_function(Value::Const(value))).is_some_and(|id| {
            ASYNCHRONOUS_PERSONALITIES.contains(&&module.symbols[module.functions[id].name])
        })
    }

    fn delete_blocks(&mut self, dead: &[BlockId], reached: &FixedBitSet) {
        for &block in dead {
            self.begin_change();
            for next in self.editor.body.successors(block).collect::<Vec<_>>() {
                if reached.contains(next.index()) {
                    self.forget_edge(block, next);
                }
            }
            let insts = std::mem::take(&mut self.editor.body[block].insts);
            self.discard(&insts);
        }
        if let Some(&first) = dead.first() {
            let name = self.editor.text(Value::Block(first));
            let message = match dead.len() {
                1 => format!("the block `{name}` cannot be reached, so the rewrite removes it"),
                count => format!(
                    "{count} blocks, from `{name}` on, cannot be reached, so the rewrite removes them"
                ),
            };
            let note =
                Diagnostic::note(Code::DeadCodeRemoved, self.editor.body[first].span, message);
            self.editor.diagnostics.push(note);
        }
    }
}
