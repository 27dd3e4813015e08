//! The uses that rely on an address, noted once the flow is solved.

use rustc_hash::FxHashMap;

use super::bits::{ALIGNMENT, Address, Bits, Doubt, Kind};
use super::flow::Flow;
use crate::ir::*;
use crate::verify::invocation::Invocation;
use crate::verify::{Point, Use};

/// How many tests of one word's tag are remembered.
const MAX_TESTS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Usage {
    /// Memory is read, written or called through it.
    Dereferenced,
    /// It is stored, passed, returned or relocated as a pointer.
    Pointer,
    /// A word of unknown origin becomes a GC pointer.
    Entered,
    /// It lies in a slot that a callee, a copy or the collector reads.
    Lent,
    /// It meets an address of another generation.
    Mixed,
    /// It is stored, passed or returned as a number.
    Word,
    /// A branch or a compare depends on it.
    Decides,
    /// It goes where it cannot be followed, and may be kept there.
    Leaked,
    /// It lies in a slot that code which may collect can get at.
    Exposed,
    /// In a summary: the function keeps a GC pointer of its own in the caller's memory while it collects.
    Kept,
}

#[derive(Clone, Copy)]
pub struct Misuse {
    pub at: Use,
    pub usage: Usage,
    pub address: Address,
}

impl Misuse {
    /// Whether the function shows that it is a bug.
    pub fn is_shown(&self) -> bool {
        use Usage::*;
        let is_harmful =
            matches!(self.usage, Dereferenced | Pointer | Entered | Lent | Mixed | Kept);
        is_harmful && self.address.stale.is_some() && self.address.doubt.is_none()
    }
}

#[derive(Default)]
pub struct Log {
    /// The gravest for each slot, and for each other origin.
    pub misuses: IndexMap<Value, Misuse>,
    /// Each input with a use of it, and whether a safepoint comes first.
    pub input_uses: IndexSet<(u32, Usage, bool)>,
    pub returned: Bits,
    /// What the regions of the parameters hold on returning.
    pub left: IndexMap<Value, Bits>,
    /// For a word of unknown origin, a cast that makes it a GC pointer in time, and so shows it to be an address.
    confirmed: FxHashMap<Value, InstId>,
    /// The blocks that branch on the low bits of an object's word.
    tag_tests: FxHashMap<Value, Vec<BlockId>>,
}

impl Flow<'_, '_> {
    /// Gives no bits, for an instruction that does nothing else.
    pub fn rely_on(&mut self, at: Use, usage: Usage) -> Bits {
        if self.log.is_some() {
            let bits = self.read(at);
            self.rely(at, &bits, usage);
        }
        Bits::default()
    }

    /// An operand leaves the function's sight. With `may_be_kept`, even a fresh one is lost.
    pub fn hand_on(&mut self, at: Use, bits: &Bits, may_be_kept: bool) {
        let ty = self.view.type_of(self.subject.graph.operand(at).value);
        let is_pointer = self.view.module.types.address_space(ty).is_some();
        for address in bits.addresses() {
            let usage = if is_pointer || address.kind == Kind::Managed {
                Usage::Pointer
            } else {
                Usage::Word
            };
            self.record(at, address, usage);
            if may_be_kept {
                self.record(at, address, Usage::Leaked);
            }
        }
    }

    /// The content of a slot is read by other code.
    pub fn lend(&mut self, at: Use, bits: &Bits) {
        for address in bits.addresses() {
            self.record(
                at,
                address,
                if address.kind == Kind::Raw { Usage::Word } else { Usage::Lent },
            );
        }
    }

    pub fn rely(&mut self, at: Use, bits: &Bits, usage: Usage) {
        bits.addresses().for_each(|address| self.record(at, address, usage));
    }

    /// What is not known to be an address becomes a GC pointer.
    pub fn enter(&mut self, at: Use, address: Address) {
        match (&mut self.log, address.kind) {
            (_, Kind::Input(_)) => self.record(at, address, Usage::Entered),
            (Some(log), Kind::Unknown) if address.stale.is_none() && address.scale.is_some() => {
                log.confirmed.entry(address.story.origin).or_insert(at.user);
            }
            _ => {}
        }
    }

    fn record(&mut self, at: Use, address: Address, usage: Usage) {
        let Some(log) = &mut self.log else { return };
        if let Kind::Input(input) = address.kind {
            log.input_uses.insert((input, usage, address.stale.is_some()));
        } else if let Some(misuse) = self.misuse(at, address, usage) {
            let Some(log) = &mut self.log else { return };
            let gravity = |it: &Misuse| (it.is_shown(), it.address.stale.is_some());
            let known = log
                .misuses
                .entry(address.story.slot.unwrap_or(address.story.origin))
                .or_insert(misuse);
            if gravity(&misuse) > gravity(known) {
                *known = misuse;
            }
        }
    }

    fn misuse(&self, at: Use, mut address: Address, usage: Usage) -> Option<Misuse> {
        let (log, graph) = (self.log.as_ref()?, self.subject.graph);
        if address.stale.is_none() {
            let is_lost = matches!(
                (address.kind, usage),
                (Kind::Raw, Usage::Leaked) | (Kind::Raw | Kind::Managed, Usage::Exposed)
            );
            return is_lost.then_some(Misuse { at, usage, address });
        }
        let is_word = address.kind == Kind::Unknown || address.story.is_presumed;
        let cast = log.confirmed.get(&address.story.origin).map(|&cast| Value::Inst(cast));
        if let Some(cast) =
            cast.filter(|&cast| is_word && graph.dominates(cast, Point::Before(at.user)))
        {
            (address.story.pointer, address.story.is_presumed) = (Some(cast), false);
            address.doubt = address.doubt.filter(|&doubt| doubt != Doubt::MaybeNoAddress);
        } else if let Some(object) = self.object_looked_into(at, address, usage) {
            address.story.pointer = Some(object);
            address = Address { kind: Kind::Raw, ..address }.doubted(Doubt::MaybeNoAddress);
        } else if !address.is_real() {
            address = (usage == Usage::Entered).then(|| self.presumed(address))?;
        }
        // What is itself dereferenced is no integer, whatever its tag.
        let block = graph.positions[at.user].block;
        let keys = [Some(address.object), address.story.pointer].into_iter().flatten();
        let mut tests = keys.filter_map(|key| log.tag_tests.get(&key)).flatten();
        if (usage != Usage::Dereferenced || address.scale != Some(ALIGNMENT))
            && tests.any(|&test| test != block && graph.dominators.dominates(test, block))
        {
            address = address.doubted(Doubt::MaybeTagged);
        }
        Some(Misuse { at, usage, address })
    }

    /// The object into which a word may point: an unseen callee made the word from it, and memory
    /// is now accessed through the word. Code never moves, so a call through the word does not count.
    fn object_looked_into(&self, at: Use, address: Address, usage: Usage) -> Option<Value> {
        let call_of = |inst| Invocation::of(self.view.module, inst);
        let is_called = |call: Invocation| call.callee_position == at.index;
        if (address.kind, usage) != (Kind::Unknown, Usage::Dereferenced)
            || call_of(&self.view.body[at.user]).is_some_and(is_called)
        {
            return None;
        }
        self.subject.object_given_to(&call_of(self.view.body.definition(address.story.origin)?)?)
    }

    pub fn note_tag_test(&mut self, id: InstId, branch: &Inst) {
        let FunctionView { module, body, .. } = self.view;
        let word = |condition: Value| {
            let inst = body.definition(condition)?;
            let inst = if matches!(inst.op, Op::ICmp(_)) {
                body.definition(inst.operand(0))?
            } else {
                inst
            };
            let is_low = match inst.op {
                Op::Cast(CastOp::Trunc) => module.types.int_width(inst.ty)? <= 3,
                Op::Binary(BinaryOp::And) => {
                    (1..ALIGNMENT.into()).contains(&module.as_int(inst.operand(1))?)
                }
                _ => false,
            };
            is_low.then(|| inst.operand(0))
        };
        let tested = word(branch.operand(0))
            .and_then(|word| self.bits_of(word))
            .cloned()
            .unwrap_or_default();
        let (Some(log), block) = (&mut self.log, self.subject.graph.positions[id].block) else {
            return;
        };
        for key in tested.addresses().flat_map(|it| [Some(it.object), it.story.pointer]).flatten() {
            let tests = log.tag_tests.entry(key).or_default();
            tests.insert(0, block);
            tests.truncate(MAX_TESTS);
        }
    }

    pub fn note_exit(&mut self, returned: Bits) {
        let Some(log) = &mut self.log else { return };
        log.returned.add(returned.0, None);
        for (&region, content) in &self.contents {
            log.left.entry(region).or_default().add(content.0.iter().copied(), None);
        }
    }
}
