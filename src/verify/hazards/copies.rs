//! Copies of a GC pointer's address that the collector cannot update: integers, and pointers in
//! address spaces that it does not manage. They are followed forward from the cast that makes them.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Context;
use super::slot_accesses::{Kind, Slot};
use super::slots::Search;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::ir::{BinaryOp, CastOp, IndexMap, Inst, InstId, Intrinsic, Op, Value};
use crate::verify::finding::{Finding, Remedy};
use crate::verify::graph::{Order, Point, Use};
use crate::verify::members;
use crate::verify::origins::Source;

/// A mask below this keeps only tag or alignment bits, which survive a move.
const SMALLEST_ADDRESS: i128 = 4096;
/// No narrower integer holds even a compressed reference.
const ADDRESS_BITS: u32 = 32;
/// Bits from this one up are no part of an address.
const FIRST_TAG_BIT: i128 = 48;
/// The intrinsics whose result is an address if an argument is.
const ARITHMETIC: &[Intrinsic] = {
    use Intrinsic::*;
    &[PtrMask, UAdd, SAdd, SaturatingAdd, UMin, UMax, SMin, SMax, Expect, Launder]
};
/// How many loads of one stack slot are followed.
const MAX_LOADS: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Address {
    /// The cast that took the address.
    escape: InstId,
    /// A safepoint that ran since.
    stale: Option<InstId>,
}

pub struct Copies<'c, 's, 'a> {
    context: &'c Context<'s, 'a>,
    copies: IndexMap<InstId, Address>,
    /// The uses still to follow, in dominance order, so that both operands of a `sub` are known.
    pending: BTreeSet<(Order, Use)>,
    slot_of_store: FxHashMap<InstId, &'c Slot>,
}

impl<'c, 's, 'a> Copies<'c, 's, 'a> {
    pub fn new(context: &'c Context<'s, 'a>, slots: &'c [Slot]) -> Self {
        let stores = slots.iter().flat_map(|slot| {
            let stores =
                slot.accesses.iter().filter(|access| matches!(access.kind, Kind::Store(_)));
            stores.map(move |access| (access.at.user, slot))
        });
        let mut copies = Copies {
            context,
            copies: IndexMap::default(),
            pending: BTreeSet::new(),
            slot_of_store: stores.collect(),
        };
        for (id, inst) in context.graph.insts() {
            if matches!(inst.op, Op::Cast(_))
                && context.origins.can_move(inst.operand(0))
                && !context.origins.is_tracked(Value::Inst(id))
                && copies.is_wide(inst)
            {
                copies.record(id, Address { escape: id, stale: None });
            }
        }
        copies.spread();
        copies
    }

    pub fn contains(&self, value: Value) -> bool {
        value.inst().is_some_and(|id| self.copies.contains_key(&id))
    }

    fn record(&mut self, id: InstId, copy: Address) {
        if self.copies.get(&id).is_none_or(|old| old.stale.is_none() && copy.stale.is_some()) {
            self.copies.insert(id, copy);
            let (graph, users) = (self.context.graph, self.context.users(Value::Inst(id)));
            self.pending.extend(users.iter().map(|&at| (graph.order_of(Value::Inst(at.user)), at)));
        }
    }

    fn spread(&mut self) {
        let mut written = IndexMap::default();
        loop {
            while let Some((_, at @ Use { user, index })) = self.pending.pop_first() {
                if let Some(&slot) = self.slot_of_store.get(&user).filter(|_| index == 0) {
                    written.insert(slot.alloca, slot);
                } else if let Some(copy) = self.read(at).filter(|_| self.passes_on(at)) {
                    self.record(user, copy);
                }
            }
            let Some((_, slot)) = written.pop() else { return };
            self.through_slot(slot);
        }
    }

    fn through_slot(&mut self, slot: &Slot) {
        let loads =
            slot.accesses.iter().enumerate().filter(|(_, access)| access.kind == Kind::Load);
        for (read, load) in loads.take(MAX_LOADS) {
            let cell = load.bytes.as_ref().map_or(0, |bytes| bytes.start);
            let is_copy = |value| self.contains(value);
            let Some(origin) =
                Search::new(self.context, slot, cell, &is_copy).back_from(read, true)
            else {
                continue;
            };
            if let Some(stored) = self.read(Use { user: origin.write, index: 0 }) {
                self.record(
                    load.at.user,
                    Address { stale: stored.stale.or(origin.safepoint), ..stored },
                );
            }
        }
    }

    /// The copy that an operand holds, as it is when it is read.
    fn read(&self, at: Use) -> Option<Address> {
        let graph = self.context.graph;
        let value = graph.operand(at).value;
        let copy = *self.copies.get(&value.inst()?)?;
        let stale = copy.stale.or_else(|| self.context.epochs.crossed(value, graph.point(at)));
        Some(Address { stale, ..copy })
    }

    fn is_wide(&self, inst: &Inst) -> bool {
        let types = &self.context.view.module.types;
        types.int_width(types.scalar(inst.ty)).is_none_or(|bits| bits >= ADDRESS_BITS)
    }

    /// Whether the user's result is a copy too.
    fn passes_on(&self, at: Use) -> bool {
        use BinaryOp::*;
        let view = self.context.view;
        let user = &view.body[at.user];
        let other = || user.operand(1 - at.index);
        match &user.op {
            Op::Cast(_) | Op::GetElementPtr(_)
                if self.context.origins.is_tracked(Value::Inst(at.user)) =>
            {
                false
            }
            Op::Cast(op) => !matches!(op, CastOp::UiToFp | CastOp::SiToFp) && self.is_wide(user),
            Op::GetElementPtr(_) => at.index == 0 || self.is_added_to_null(user),
            // The distance between two addresses is no address.
            Op::Binary(Sub) => at.index == 0 && !self.contains(other()),
            Op::Binary(Xor) => !self.contains(other()),
            Op::Binary(And) => view
                .module
                .as_int(other())
                .is_none_or(|mask| !(0..SMALLEST_ADDRESS).contains(&mask)),
            Op::Binary(Add | Or | Mul)
            | Op::Phi
            | Op::Freeze
            | Op::InsertValue(_)
            | Op::ShuffleVector => true,
            Op::Binary(LShr | AShr)
                if view.module.as_int(other()).is_some_and(|bits| bits >= FIRST_TAG_BIT) =>
            {
                false
            }
            Op::Call(_) => {
                view.module.intrinsic_of(user).is_some_and(|it| ARITHMETIC.contains(&it))
            }
            Op::Binary(Shl | LShr | AShr | UDiv | SDiv) | Op::ExtractElement => at.index == 0,
            Op::Select => at.index > 0,
            Op::InsertElement => at.index < 2,
            Op::ExtractValue(path) => members::inserted_at(view, user.operand(0), path)
                .map_or(self.is_wide(user), |member| self.contains(member)),
            _ => false,
        }
    }

    fn is_added_to_null(&self, gep: &Inst) -> bool {
        self.context.origins.source(gep.operand(0)) == Source::Null
    }

    pub fn findings(&self) -> Vec<Finding> {
        let uses = self.copies.keys().flat_map(|&id| self.context.users(Value::Inst(id)));
        let mut findings = Vec::new();
        // For each cast, the first note, unless it has a warning.
        let mut notes = IndexMap::default();
        for &at in uses.filter(|&&at| !self.passes_on(at)) {
            let Some(Address { escape, stale: Some(safepoint) }) = self.read(at) else { continue };
            match self.judge(at, escape, safepoint) {
                Some(note) if note.diagnostic.severity == Severity::Note => {
                    notes.entry(escape).or_insert(Some(note));
                }
                Some(warning) => {
                    notes.insert(escape, None);
                    findings.push(warning);
                }
                None => {}
            }
        }
        findings.extend(notes.into_values().flatten());
        findings
    }

    /// The finding for a use of a stale copy that does more than pass it on.
    fn judge(&self, at: Use, escape: InstId, safepoint: InstId) -> Option<Finding> {
        let Context { view, words, .. } = *self.context;
        let (user, types) = (&view.body[at.user], &view.module.types);
        let (value, pointer) = (user.operand(at.index), view.body[escape].operand(0));
        let (name, result) = (words.name(value), words.name(Value::Inst(at.user)));
        let old = format!(
            "the address that {} had before {}",
            words.name(pointer),
            words.safepoint(safepoint)
        );
        let is_pointer = types.address_space(view.type_of(value)).is_some();
        let (severity, span, reliant, message) = match user.op {
            Op::Store(_) if at.index == 0 && self.slot_of_store.contains_key(&at.user) => {
                return None;
            }
            Op::GetElementPtr(_) if !self.is_added_to_null(user) => return None,
            Op::Cast(_) | Op::GetElementPtr(_)
                if self.context.origins.is_tracked(Value::Inst(at.user)) =>
            {
                let reliant = self.context.reliant_use(Value::Inst(at.user))?;
                (Severity::Warning, user.span, reliant, format!("{result} is rebuilt from {old}"))
            }
            Op::ICmp(_) | Op::Binary(BinaryOp::Sub) => {
                let other = self.read(Use { index: 1 - at.index, ..at })?;
                let (taken, later) = (Value::Inst(escape), Point::Before(other.escape));
                let is_newer = self.context.graph.dominates(taken, later)
                    && self.context.epochs.crossed(taken, later).is_some();
                (other.stale.is_none() || is_newer).then_some(())?;
                let message = format!("{name} is {old}, but the other operand is from after it");
                (Severity::Warning, words.place(at), at, message)
            }
            Op::Load(_)
            | Op::Store(_)
            | Op::AtomicRmw(..)
            | Op::CmpXchg(..)
            | Op::Call(_)
            | Op::Ret => match is_pointer {
                true => {
                    (Severity::Warning, words.place(at), at, format!("{name} still holds {old}"))
                }
                false => {
                    let message = format!(
                        "{name} holds {old}, which is safe only if it never becomes a pointer again"
                    );
                    (Severity::Note, words.place(at), at, message)
                }
            },
            _ => return None,
        };
        let space = types.address_space(view.body[escape].ty);
        let code = if space.is_some() { Code::PointerInOtherSpace } else { Code::PointerAsInteger };
        let diagnostic = Diagnostic::new(severity, code, span, message);
        let diagnostic = words.defined(diagnostic, Value::Inst(escape), "copies the address here");
        let diagnostic = words.used(words.collects(diagnostic, safepoint), reliant).help(format!(
            "The collector does not update such a copy. Keep {} across the call, and cast it again afterwards.",
            words.name(pointer)
        ));
        let diagnostic = diagnostic.help("LLVM's safepoint verifier does not follow such copies.");
        Some(Finding { diagnostic, remedy: space.filter(|&space| space != 0).map(Remedy::Manage) })
    }
}
