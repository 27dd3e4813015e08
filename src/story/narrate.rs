//! One plain sentence for each step, and for the way in which a run ends.

use super::describe::{brief, listed, object_phrase, phrase, place};
use super::names::Names;
use crate::api::run::EndingKind;
use crate::diagnostic::{Label, Role};
use crate::driver::Locator;
use crate::ir::{FunctionId, FunctionView, Inst, Intrinsic, Op, Operand, Reason, Value};
use crate::machine::{
    CallEnd, Collection, Datum, Ending, Event, Executed, Fault, FaultKind, Machine, Word,
};
use crate::source::Span;
use crate::wording;

/// How many of the places that a stale address has come through are pointed out.
const MAX_TRAIL: usize = 3;

/// Speaks of a machine just after a step.
#[derive(Clone, Copy)]
pub struct Narrator<'n, 'a> {
    pub machine: &'n Machine<'a>,
    pub names: &'n Names<'a>,
    pub locator: &'n Locator<'a>,
}

pub fn ending_kind(ending: &Ending) -> EndingKind {
    match ending {
        Ending::Returned(_) | Ending::Unwound | Ending::Left => EndingKind::Finished,
        Ending::Fault(_) | Ending::Starved(_) => EndingKind::Fault,
        Ending::NotModelled(_) => EndingKind::NotModelled,
        Ending::Undefined(_) => EndingKind::Undefined,
        Ending::OutOfSteps => EndingKind::OutOfSteps,
    }
}

impl Narrator<'_, '_> {
    fn inst(&self) -> &Inst {
        self.machine.program.inst(self.machine.site)
    }

    fn name(&self, value: Value) -> String {
        format!("`{}`", self.names.of(self.machine.program.view(self.machine.site), value))
    }

    fn own_name(&self) -> String {
        self.name(Value::Inst(self.machine.site.inst))
    }

    fn function(&self, id: FunctionId) -> String {
        format!("`@{}`", self.machine.program.module.view(id).name())
    }

    fn phrase(&self, datum: &[Word]) -> String {
        let is_made_up = datum.iter().any(|word| word.is_made_up);
        format!("{}{}", if is_made_up { "a made-up " } else { "" }, phrase(self.machine, datum))
    }

    pub fn step(&self, step: &Executed) -> String {
        let function = || self.function(step.site.function);
        let place = |address: &Word| place(self.machine, *address);
        let action = match &step.event {
            Event::Ended => {
                return self.ending(self.machine.ending.as_ref().expect("it has ended"));
            }
            Event::Called { callee, args, end } => return self.call(step, *callee, args, *end),
            Event::Computed => self.computation(step),
            Event::Jumped(block) => format!("Goes on to {}", self.name(Value::Block(*block))),
            Event::Loaded { address } => {
                let result = self.phrase(&step.result);
                format!("{} reads {result} from {}", self.own_name(), place(address))
            }
            Event::Stored { address, value } => {
                format!("Writes {} into {}", self.phrase(value), place(address))
            }
            Event::Returned(value) if value.is_empty() => {
                format!("{} returns to its caller", function())
            }
            Event::Returned(value) => format!("{} returns {}", function(), self.phrase(value)),
            Event::Unwound => format!("{} passes the exception on to its caller", function()),
        };
        match step.collection {
            Some(collection) => format!("{action}, and the collector {}.", collected(collection)),
            None => action + ".",
        }
    }

    fn call(
        &self,
        step: &Executed,
        callee: Option<FunctionId>,
        args: &[Datum],
        end: CallEnd,
    ) -> String {
        let show = |word: Word| {
            format!(
                "{}{}",
                if word.is_made_up { "made-up " } else { "" },
                brief(self.machine, word)
            )
        };
        let (module, args) = (self.machine.program.module, listed(&args.concat(), show));
        let callee = callee.map_or("a function pointer".into(), |id| {
            format!("`@{}({args})`", module.view(id).name())
        });
        let sequel = match end {
            CallEnd::Entered => "; its body begins".into(),
            CallEnd::Unwound => "; the call unwinds".into(),
            CallEnd::Returned if step.result.is_empty() => String::new(),
            CallEnd::Returned => format!("; the call returns {}", self.phrase(&step.result)),
        };
        match step.collection.map(collected) {
            Some(work) => format!("At the call to {callee} the collector {work}{sequel}."),
            None if self.machine.program.runtime.is_some() => {
                format!("Calls {callee}, and nothing moves{sequel}.")
            }
            None => format!("The call to {callee} is a leaf, so nothing moves{sequel}."),
        }
    }

    fn computation(&self, step: &Executed) -> String {
        let (module, inst) = (self.machine.program.module, self.inst());
        if step.result.is_empty() {
            return match inst.callee().and_then(|callee| module.as_function(callee.value)) {
                _ if inst.is_pad() => "The exception lands here".into(),
                Some(callee) => format!("Runs {}", self.function(callee)),
                None => "Nothing changes".into(),
            };
        }
        let (name, result) = (self.own_name(), self.phrase(&step.result));
        let moves = step.result.iter().any(|word| word.in_heap().is_some());
        match (module.intrinsic_of(inst), inst.reason(), &inst.op) {
            (Some(Intrinsic::Relocate), ..) if moves => {
                format!("{name} picks up the address that the collector left for it, {result}")
            }
            (Some(Intrinsic::Relocate), ..) => format!("{name} is {result}, which does not move"),
            (Some(Intrinsic::Result), ..) => format!("{name} picks up the call's result, {result}"),
            (_, Some(Reason::Rematerialized), _) => {
                format!("{name} is computed again from its base, as {result}")
            }
            (_, Some(Reason::Base), _) => format!("{name} keeps track of the base, {result}"),
            (.., Op::Phi | Op::Select) => format!("{name} takes {result}"),
            _ => format!("{name} is {result}"),
        }
    }

    pub fn ending(&self, ending: &Ending) -> String {
        let function = self.function(self.machine.site.function);
        match ending {
            Ending::Returned(value) if value.is_empty() => format!("{function} returns."),
            Ending::Returned(value) => format!("{function} returns {}.", self.phrase(value)),
            Ending::Unwound => format!("An exception leaves {function}."),
            Ending::Left => "This call never comes back, so the run ends here.".into(),
            Ending::Fault(fault) => self.fault(fault),
            Ending::Starved(request) => format!(
                "A collection was asked for on {}, and has not come after {}: this code reaches no poll.",
                self.locator.line_phrase(self.machine.program.span(*request)),
                wording::count(self.machine.steps, "step")
            ),
            Ending::NotModelled(what) => format!("Not modelled: {what}."),
            Ending::Undefined(what) => format!(
                "The run stops at {what}: undefined behaviour, with or without a collector."
            ),
            Ending::OutOfSteps => {
                format!("Stopped after {}.", wording::count(self.machine.steps, "step"))
            }
        }
    }

    /// The first safepoint that the address in `word` did not follow.
    fn missed_safepoint(&self, word: Word) -> Option<Span> {
        let &(site, _) = self.machine.safepoints.get(word.in_heap()?.epoch as usize)?;
        Some(self.machine.program.span(site))
    }

    fn fault(&self, fault: &Fault) -> String {
        let name = self.name(fault.operand.value);
        let found = fault.word.provenance.expect("a fault is about an address");
        let object = object_phrase(self.machine, found.object);
        let line = self.locator.line_phrase(self.missed_safepoint(fault.word).unwrap_or_default());
        let fate = match self.machine.memory.objects.contains_key(&found.object) {
            true => format!("moved {object}"),
            false => format!("did not update it, and {object} has been freed"),
        };
        let stale = |action| format!("{action}, which is stale: the safepoint on {line} {fate}.");
        let other = |operand: Operand| self.name(operand.value);
        match fault.kind {
            FaultKind::StaleRead => stale(format!("Reads through {name}")),
            FaultKind::StaleWrite => stale(format!("Writes through {name}")),
            FaultKind::StaleRoot => stale(format!("Asks the collector to relocate {name}")),
            FaultKind::StaleEscape => stale(match self.inst().op {
                Op::Ret => format!("Returns {name}"),
                Op::Call(_) => format!("Passes {name}"),
                _ => format!("Stores {name}"),
            }),
            FaultKind::ChangedCompare { other: newer, actual } => format!(
                "The compare gives {actual} instead of {}: {name} is from before the safepoint on {line}, and {} from after it.",
                !actual,
                other(newer)
            ),
            FaultKind::ChangedDistance { other: newer } => format!(
                "The difference is wrong: the safepoint on {line} moved {object} between {name} and {}.",
                other(newer)
            ),
            FaultKind::WrongBase { base } => format!(
                "The collector is told to move {name} along with {}, but it points into {object} and that base does not.",
                other(base)
            ),
            FaultKind::StaleField { object, offset } => {
                let holder = object_phrase(self.machine, object);
                stale(format!("The collector finds a pointer at offset {offset} of {holder}"))
            }
            FaultKind::InteriorStore => format!(
                "Stores {name}, which points at {}, but the collector knows only the starts of objects.",
                place(self.machine, fault.word)
            ),
            FaultKind::InteriorBase => format!(
                "The collector is told that {name} is the start of an object, but it points at {}.",
                place(self.machine, fault.word)
            ),
        }
    }

    /// The place of the ending, and those that explain it.
    pub fn places(&self, ending: &Ending) -> (Span, Vec<Label>) {
        let here = self.machine.program.span(self.machine.site);
        let Ending::Fault(fault) = ending else { return (here, Vec::new()) };
        let FunctionView { body, function, .. } = self.machine.program.view(self.machine.site);
        let label =
            |role, span, message: &str| Label { role, step: None, span, message: message.into() };
        let definition =
            Some(function.place(body.span_of(fault.operand.value))).filter(|span| !span.is_empty());
        let definition =
            definition.map(|span| label(Role::Definition, span, "the pointer comes from here"));
        let safepoint = self.missed_safepoint(fault.word);
        let safepoint =
            safepoint.map(|span| label(Role::Safepoint, span, "the collector ran here"));
        let mut labels: Vec<_> = definition.into_iter().chain(safepoint).collect();
        let mut trail = self.machine.trail(fault.word);
        trail.retain(|&span| span != here && labels.iter().all(|label| label.span != span));
        let passes = |span| label(Role::Other, span, "the stale address passes through here");
        labels.extend(trail.into_iter().take(MAX_TRAIL).map(passes));
        (function.place(fault.operand.span).or(here), labels)
    }
}

fn collected(Collection { moved, freed }: Collection) -> String {
    match (moved, freed) {
        (0, 0) => "runs, and finds the heap empty".into(),
        (0, _) => format!("finds nothing in use, and frees {}", wording::count(freed, "object")),
        (_, 0) => format!("moves {}", wording::count(moved, "object")),
        _ => format!("moves {} and frees {freed}", wording::count(moved, "object")),
    }
}
