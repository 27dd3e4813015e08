//! A misuse in plain words, with the trail of its address.

use super::bits::{ALIGNMENT, Doubt, Kind, Story};
use super::flow::{Flow, Hop};
use super::log::{Misuse, Usage};
use crate::diagnostic::{Code, Diagnostic, Label, Role};
use crate::ir::*;
use crate::source::Span;
use crate::verify::finding::{Finding, Remedy, Words};

/// Of a longer trail, the first and the last hops are shown.
const MAX_HOPS: usize = 16;

pub fn finding(flow: &Flow, misuse: &Misuse) -> Finding {
    let last = misuse.address.story.trail.map(|hop| flow.hops[hop as usize]);
    let mut hops: Vec<_> =
        std::iter::successors(last, |hop| Some(flow.hops[hop.previous? as usize])).collect();
    hops.reverse();
    hops.dedup_by(|next, hop| next.inst == hop.inst && !next.is_safepoint);
    let telling = Telling { flow, misuse, hops, words: Words(flow.view) };
    let mut finding = match misuse.address.story.slot {
        Some(slot) => telling.in_slot(slot),
        None => telling.as_copy(),
    };
    finding.diagnostic = telling.with_trail(finding.diagnostic);
    finding.diagnostic.help.splice(..0, misuse.address.doubt.map(|doubt| reason(doubt).to_owned()));
    finding
}

fn reason(doubt: Doubt) -> &'static str {
    match doubt {
        Doubt::MaybeRoot => {
            "The slot's address is given away. This is safe if that makes it a root."
        }
        Doubt::InDeoptState => {
            "The slot is in the deopt state. This is safe if the runtime makes it a root."
        }
        Doubt::MaybeOverwritten => {
            "This is safe if the old address is always overwritten first, which the code does not show."
        }
        Doubt::MaybeNoAddress => {
            "This is safe if the bits do not depend on the address of an object that can move."
        }
        Doubt::MaybeTagged => {
            "A branch has tested the word's low bits. This is safe if it is a tagged integer here."
        }
        Doubt::MaybeCancelled => {
            "This is safe if the result is the same wherever the objects are, which the code does not show."
        }
        Doubt::MaybeNoCollection => {
            "This is safe if the collector does not run in that call before the address is used."
        }
        Doubt::Crowded => {
            "There are too many addresses in one place for the checks to tell them apart."
        }
    }
}

struct Telling<'t, 's, 'a> {
    flow: &'t Flow<'s, 'a>,
    misuse: &'t Misuse,
    /// In the order in which they run.
    hops: Vec<Hop>,
    words: Words<'a>,
}

impl Telling<'_, '_, '_> {
    fn inst(&self, id: InstId) -> &Inst {
        &self.flow.view.body[id]
    }

    /// The first instruction after the safepoint that `wanted` accepts.
    fn afterwards(&self, wanted: impl Fn(&Inst) -> bool) -> Option<InstId> {
        let later = self.hops.iter().skip_while(|hop| !hop.is_safepoint).skip(1);
        later.map(|hop| hop.inst).find(|&id| wanted(self.inst(id)))
    }

    fn safepoint(&self) -> Option<String> {
        self.misuse.address.stale.map(|stale| self.words.safepoint(stale.safepoint))
    }

    fn place_of_use(&self) -> Span {
        let user = self.inst(self.misuse.at.user);
        user.operands
            .get(self.misuse.at.index)
            .map_or(user.span, |operand| operand.span.or(user.span))
    }

    #[track_caller]
    fn raise(&self, code: Code, span: Span, message: String) -> Diagnostic {
        Diagnostic::suspicion(self.misuse.is_shown(), code, span, message)
    }

    fn in_slot(&self, slot: Value) -> Finding {
        let (name, code) = (self.words.name(slot), Code::PointerInStackSlot);
        let (load, declared) = (
            self.afterwards(|inst| matches!(inst.op, Op::Load(_))),
            self.flow.view.body.span_of(slot),
        );
        let diagnostic = match (self.safepoint(), load) {
            (Some(call), Some(load)) => {
                let message = format!(
                    "this reads a GC pointer that was in the stack slot {name} during {call}"
                );
                self.raise(code, self.inst(load).span, message)
            }
            (Some(call), None) => {
                let message = format!(
                    "the stack slot {name} holds a GC pointer during {call}, but is not a root"
                );
                self.raise(code, declared, message)
            }
            (None, _) => {
                let message = format!(
                    "the stack slot {name} holds a GC pointer, and code that may collect can read it"
                );
                self.raise(code, declared, message).help(
                    "This is safe if the slot is a root, or is read only before anything collects.",
                )
            }
        };
        let mut diagnostic = diagnostic.help(
            "The collector updates SSA values and listed slots, no other stack memory. Keep the \
             pointer in a value across the call; `mem2reg` or `sroa` can do that.",
        );
        if self.flow.targets.gcroots.contains(&slot) {
            diagnostic = diagnostic
                .help("`llvm.gcroot` means nothing under a strategy that uses statepoints.");
        }
        // The rewrite would relocate a promoted value only at plain calls, and drop a listed slot there.
        let remedy = match self.flow.subject.safepoints.kinds_present() {
            _ if !self.misuse.is_shown() => None,
            (false, _) => slot.inst().map(Remedy::PromoteSlot),
            (true, false) => slot.inst().map(Remedy::ListSlot),
            (true, true) => None,
        };
        Finding {
            diagnostic: diagnostic.help("LLVM's safepoint verifier does not look into memory."),
            remedy,
        }
    }

    fn as_copy(&self) -> Finding {
        let (view, words, Misuse { at, usage, address }) =
            (self.flow.view, self.words, *self.misuse);
        let Story { pointer, origin, is_presumed, .. } = address.story;
        let space = view.module.types.address_space(view.type_of(origin));
        let code = if space.is_some() { Code::PointerInOtherSpace } else { Code::PointerAsInteger };
        let used = self.inst(at.user).operands.get(at.index).map(|operand| operand.value);
        let is_indirect = used.is_none_or(|used| !self.flow.targets.of(used).targets.is_empty());
        let name =
            used.filter(|_| !is_indirect).map_or("a stack slot".into(), |used| words.name(used));
        let object = pointer.map_or("an object".into(), |pointer| words.name(pointer));
        let old = format!(
            "the address that {object} had before {}",
            self.safepoint().unwrap_or_default()
        );
        let rebuilt = self.afterwards(|inst| self.flow.subject.is_gc_type(inst.ty));
        let (result, defined) =
            (rebuilt.map(|id| words.name(Value::Inst(id))), rebuilt.map(|id| self.inst(id).span));
        let (here, holds) = (
            self.place_of_use(),
            if address.scale == Some(ALIGNMENT) { "holds" } else { "depends on" },
        );
        let diagnostic = match (usage, result) {
            _ if address.stale.is_none() && address.kind == Kind::Managed => {
                let message =
                    format!("{name} is stored in memory that is neither heap, global nor stack");
                let help = "The collector does not look there. This is safe if that memory is made a root.";
                return self.raise(code, here, message).help(help).into();
            }
            _ if address.stale.is_none() => {
                let message = format!(
                    "{name} depends on the address of {object}, and goes where the checks cannot follow it"
                );
                self.raise(code, here, message)
                    .help("This is safe if nothing relies on it after a collection.")
            }
            (_, result) if is_presumed => {
                let result = result
                    .map_or("a GC pointer".into(), |result| format!("the GC pointer {result}"));
                let (word, call) = (words.name(origin), self.safepoint().unwrap_or_default());
                let unless = if self.misuse.is_shown() {
                    ""
                } else {
                    ", which is safe only if it is not the address of an object that can move"
                };
                self.raise(
                    code,
                    defined.unwrap_or(here),
                    format!("{word} becomes {result}, but crossed {call} untracked{unless}"),
                )
            }
            (_, Some(result)) => {
                self.raise(code, defined.unwrap_or(here), format!("{result} is rebuilt from {old}"))
            }
            (Usage::Mixed, _) => self.raise(
                code,
                here,
                format!("{name} is {old}, but the other operand is from after it"),
            ),
            (Usage::Decides, _) => self.raise(
                code,
                here,
                format!("{name} depends on {old}, and decides what happens here"),
            ),
            (Usage::Word | Usage::Leaked | Usage::Exposed, _) => self.raise(
                code,
                here,
                format!(
                    "{name} {holds} {old}, which is safe only if it never becomes a pointer again"
                ),
            ),
            _ if address.doubt == Some(Doubt::MaybeNoAddress) => {
                self.raise(code, here, format!("{name} may still depend on {old}"))
            }
            _ => self.raise(code, here, format!("{name} still {holds} {old}")),
        };
        let way_out = match pointer {
            Some(_) => {
                format!("Keep {object} across the call, and take its address again afterwards.")
            }
            None => "Turn it into a GC pointer before the call.".into(),
        };
        let diagnostic =
            diagnostic.help(format!("The collector does not update such a copy. {way_out}"));
        let diagnostic = diagnostic.help("LLVM's safepoint verifier does not follow such copies.");
        Finding {
            diagnostic,
            remedy: space
                .filter(|&space| space != 0 && !self.flow.subject.strategy.manages(space))
                .map(Remedy::Manage),
        }
    }

    fn with_trail(&self, mut diagnostic: Diagnostic) -> Diagnostic {
        let (origin, body) = (self.misuse.address.story.origin, self.flow.view.body);
        let mut steps = Vec::new();
        if self.hops.first().is_none_or(|first| first.is_safepoint) {
            steps.push((
                Role::Definition,
                body.span_of(origin),
                format!("{} is defined here", self.words.name(origin)),
            ));
        }
        let hops = self.hops.iter().filter(|hop| {
            hop.is_safepoint || hop.inst != self.misuse.at.user || hop.previous.is_none()
        });
        for hop in hops {
            let role = if steps.is_empty() { Role::Definition } else { Role::Other };
            steps.push(match hop.is_safepoint {
                true => (Role::Safepoint, self.inst(hop.inst).span, "objects may move here".into()),
                false => {
                    (role, self.inst(hop.inst).span, self.describe(hop.inst, steps.is_empty()))
                }
            });
        }
        let last = if self.misuse.address.stale.is_some() {
            "the old address is used here"
        } else {
            "the checks lose sight of it here"
        };
        steps.push((Role::Use, self.place_of_use(), last.into()));
        steps.retain(|(_, span, _)| !span.is_empty());
        let count = steps.len();
        for ((role, span, text), number) in steps.into_iter().zip(1..) {
            if role != Role::Other || number <= MAX_HOPS / 2 || count - number < MAX_HOPS / 2 {
                diagnostic.labels.push(Label {
                    role,
                    step: Some(number as u32),
                    span,
                    message: text,
                });
            }
        }
        diagnostic
    }

    fn describe(&self, id: InstId, is_first: bool) -> String {
        let (inst, name) = (self.inst(id), self.words.name(Value::Inst(id)));
        let is_in_slot = self.misuse.address.story.slot.is_some();
        match inst.op {
            Op::Store(_) | Op::AtomicRmw(..) | Op::CmpXchg(..) | Op::Call(_)
                if is_first && is_in_slot =>
            {
                "the pointer goes into the slot here".into()
            }
            _ if inst.ty == Types::VOID || inst.ty == Types::TOKEN => {
                "the address is written to memory here".into()
            }
            Op::Load(_) => format!("{name} reads it from memory"),
            _ if is_first => format!("{name} copies the address here"),
            _ if self.flow.subject.is_gc_type(inst.ty) => format!("{name} has it as a GC pointer"),
            _ => format!("{name} depends on it"),
        }
    }
}
