//! A body under change. Edits are queued and then applied in one pass, so that each is cheap.

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::analysis::{Positions, Table};
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::*;
use crate::source::Span;
use crate::syntax::value_text;

pub struct Editor<'a> {
    pub module: &'a Module,
    pub id: FunctionId,
    pub body: Body,
    pub diagnostics: Vec<Diagnostic>,
    /// What the body now calls and the module did not declare, in the order of first need.
    pub declared: IndexMap<Symbol, Function>,
    insertions: Vec<(u32, InstId)>,
    removed: FixedBitSet,
    replacements: FxHashMap<InstId, Value>,
}

impl<'a> Editor<'a> {
    pub fn new(module: &'a Module, id: FunctionId, body: Body) -> Self {
        Editor {
            module,
            id,
            body,
            diagnostics: Vec::new(),
            declared: IndexMap::default(),
            insertions: Vec::new(),
            removed: FixedBitSet::new(),
            replacements: FxHashMap::default(),
        }
    }

    pub fn view(&self) -> FunctionView<'_> {
        self.module.view_with(self.id, &self.body)
    }

    pub fn type_of(&self, value: Value) -> TypeId {
        self.view().type_of(value)
    }

    pub fn text(&self, value: Value) -> String {
        value_text(self.view(), value)
    }

    /// Warns that `opt` cannot do what we did, and says how to get by with it.
    #[track_caller]
    pub fn opt_fails(&mut self, span: Span, how: &str, way_around: &str) {
        let warning = Diagnostic::warning(Code::OptFails, span, format!("`opt` 22 {how}"));
        self.diagnostics.push(warning.help(way_around));
    }

    /// Makes an instruction, not yet placed, that belongs beside `cause`.
    pub fn create(
        &mut self,
        mut inst: Inst,
        reason: Reason,
        cause: InstId,
        subject: Option<Value>,
    ) -> InstId {
        inst.span = self.body[cause].span;
        inst.origin = Some(Origin { reason, cause: Some(cause), subject });
        self.body.insts.alloc(inst)
    }

    /// A `br` that belongs beside `cause` and has the debug location of `located_at`.
    pub fn create_jump(
        &mut self,
        target: BlockId,
        reason: Reason,
        cause: InstId,
        located_at: InstId,
    ) -> InstId {
        let mut jump = Inst::new(Op::Br, Types::VOID, [Value::Block(target)]);
        jump.metadata = self.location_of(located_at);
        self.create(jump, reason, cause, None)
    }

    /// Those queued for one anchor keep their order.
    pub fn insert_before(&mut self, anchor: InstId, inst: InstId) {
        self.insertions.push((anchor.index() as u32, inst));
    }

    /// Lays out each list of new blocks in front of its key.
    pub fn insert_blocks(&mut self, mut in_front: FxHashMap<BlockId, Vec<BlockId>>) {
        for block in std::mem::take(&mut self.body.layout) {
            self.body.layout.extend(in_front.remove(&block).unwrap_or_default());
            self.body.layout.push(block);
        }
    }

    pub fn remove(&mut self, inst: InstId) {
        self.removed.grow_and_insert(inst.index());
    }

    pub fn is_removed(&self, inst: InstId) -> bool {
        self.removed.contains(inst.index())
    }

    /// Removes `inst`; its users get `value`.
    pub fn replace(&mut self, inst: InstId, value: Value) {
        let value = match self.resolve(value) {
            Value::Inst(same) if same == inst => self.poison(self.body[inst].ty),
            other => other,
        };
        self.replacements.insert(inst, value);
        self.remove(inst);
    }

    pub fn replace_by_poison(&mut self, inst: InstId) {
        self.replace(inst, Value::Inst(inst));
    }

    /// What `value` will be once replacements are applied.
    pub fn resolve(&mut self, value: Value) -> Value {
        let next = |value: &Value| self.replacements.get(&value.inst()?).copied();
        let last = std::iter::successors(Some(value), next).last().unwrap_or(value);
        // Shortens the path, so that a long chain is walked once.
        let mut at = value;
        while let Some(inst) = at.inst().filter(|_| at != last) {
            at = self.replacements.insert(inst, last).unwrap_or(last);
        }
        last
    }

    pub fn apply(&mut self) {
        self.apply_order();
        self.apply_replacements();
    }

    /// Applies insertions and removals only.
    pub fn apply_order(&mut self) {
        if self.insertions.is_empty() && self.removed.is_clear() {
            return;
        }
        let before = Table::new(self.body.insts.len(), &std::mem::take(&mut self.insertions));
        for (_, block) in self.body.blocks.iter_mut() {
            let added: usize = block.insts.iter().map(|id| before[id.index()].len()).sum();
            if added > 0 {
                let capacity = block.insts.len() + added;
                for id in std::mem::replace(&mut block.insts, Vec::with_capacity(capacity)) {
                    block.insts.extend(&before[id.index()]);
                    block.insts.push(id);
                }
            }
            block.insts.retain(|id| !self.removed.contains(id.index()));
        }
        self.removed.clear();
    }

    /// Each replaced instruction with its final replacement, for a caller that applies them itself.
    pub fn take_replacements(&mut self) -> Vec<(InstId, Value)> {
        let replaced: Vec<_> = self.replacements.keys().copied().collect();
        let pairs = replaced.into_iter().map(|id| (id, self.resolve(Value::Inst(id)))).collect();
        self.replacements.clear();
        pairs
    }

    pub fn apply_replacements(&mut self) {
        if self.replacements.is_empty() {
            return;
        }
        let mut table = vec![None; self.body.insts.len()];
        for (id, value) in self.take_replacements() {
            table[id.index()] = Some(value);
        }
        for operand in self.body.insts.values_mut().flat_map(|inst| &mut inst.operands) {
            if let Some(value) = operand.value.inst().and_then(|id| table[id.index()]) {
                operand.value = value;
            }
        }
    }

    /// The first instruction after `inst` that is not a debug record.
    pub fn next_after(&self, positions: &Positions, inst: InstId) -> InstId {
        let position = positions[inst];
        let mut rest = self.body[position.block].insts[position.index as usize + 1..].iter();
        *rest.find(|&&id| !self.body[id].is_debug_record()).expect("a block ends in a terminator")
    }

    /// The first place in `block` after its phis and its pad.
    pub fn top_of(&self, block: BlockId) -> InstId {
        let mut insts = self.body[block].insts.iter().copied();
        let is_fixed = |inst: &Inst| inst.is_phi() || (inst.is_pad() && !inst.is_terminator());
        insts.find(|&id| !is_fixed(&self.body[id])).expect("a block ends in a terminator")
    }

    /// Where code goes on after `call`: one place, or for an invoke the normal and the unwind one.
    pub fn continuations(&self, positions: &Positions, call: InstId) -> SmallVec<[InstId; 2]> {
        match self.body[call].is_invoke() {
            true => self.body[call].successors().map(|block| self.top_of(block)).collect(),
            false => smallvec![self.next_after(positions, call)],
        }
    }

    /// How often each instruction's result is used.
    pub fn use_counts(&self) -> Vec<u32> {
        let mut counts = vec![0; self.body.insts.len()];
        let uses = self.body.walk().flat_map(|(_, id)| self.body[id].uses());
        for used in uses.filter_map(|operand| operand.value.inst()) {
            counts[used.index()] += 1;
        }
        counts
    }

    pub fn poison(&self, ty: TypeId) -> Value {
        self.module.intern_constant(ty, ConstantKind::Poison)
    }

    pub fn zero(&self, ty: TypeId) -> Value {
        self.module.intern_constant(ty, ConstantKind::Zero)
    }

    pub fn named(&self, text: &str) -> LocalName {
        LocalName::Named(self.module.symbols.intern(text))
    }

    /// The name of `value` with `suffix`; `fallback` if it has none, or no name if that is empty.
    pub fn name_after(&self, value: Value, suffix: &str, fallback: &str) -> LocalName {
        match self.body.name_of(value).symbol() {
            Some(name) => LocalName::Named(self.module.symbols.suffixed(name, suffix)),
            None if fallback.is_empty() => LocalName::Anonymous,
            None => self.named(fallback),
        }
    }

    /// The debug location of `inst`, without its other metadata.
    pub fn location_of(&self, inst: InstId) -> AttachmentsId {
        self.keep_metadata(self.body[inst].metadata, &["dbg"])
    }

    pub fn keep_metadata(&self, all: AttachmentsId, kinds: &[&str]) -> AttachmentsId {
        if all == Attachments::EMPTY {
            return all;
        }
        let is_kept = |&(kind, _): &(Symbol, _)| kinds.contains(&&self.module.symbols[kind]);
        let kept = self.module.attachments[all].0.iter().copied().filter(is_kept).collect();
        self.module.attachments.intern(Attachments(kept))
    }

    pub fn attach(&mut self, inst: InstId, kind: Symbol, node: MetadataId) {
        let others = self.module.attachments[self.body[inst].metadata].0.iter().copied();
        let all = others.filter(|&(other, _)| other != kind).chain([(kind, node)]).collect();
        self.body[inst].metadata = self.module.attachments.intern(Attachments(all));
    }

    /// Whether a call or its callee has the function attribute `keyword`.
    pub fn call_has(&self, call: InstId, keyword: &str) -> bool {
        self.module.call_has(&self.body[call], keyword)
    }
}
