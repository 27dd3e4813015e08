//! All that a run shows to the outside, and how two runs differ in that.

use std::ops::Range;

use super::PreparedRun;
use super::describe::{brief, phrase, place, target};
use crate::ir::{CastOp, Op, Region, Value};
use crate::machine::{Choice, Choices, Ending, Event, Executed, Machine, ObjectId, Word};
use crate::syntax::{type_text, value_text};

/// What `addrspacecast` makes of null here, and the other way round. A target is free to do that,
/// so code that relies on null staying null behaves differently.
const CAST_NULL: u128 = 0x800;

pub struct Behaviour {
    /// Each call, load and store, then the ending. A run that goes wrong has the sentence that
    /// says how.
    pub effects: Result<Vec<Effect>, String>,
    pub choices: Vec<Choice>,
    pub casts_null: bool,
}

pub struct Effect {
    /// A verb phrase.
    words: String,
    /// The same with all types and values. Equal for equal effects.
    exact: String,
    /// `None` for what nothing may be moved across.
    access: Option<Access>,
}

struct Access {
    object: String,
    bytes: Range<i64>,
    writes: bool,
}

impl Effect {
    fn commutes_with(&self, other: &Effect) -> bool {
        self.access.as_ref().zip(other.access.as_ref()).is_some_and(|(a, b)| {
            let overlap = a.bytes.start < b.bytes.end && b.bytes.start < a.bytes.end;
            !(a.object == b.object && overlap && (a.writes || b.writes))
        })
    }
}

/// The first thing that is done in place of one that is wanted, and that one, as verb phrases.
/// Loads and stores that cannot affect each other may come in any order between two calls.
pub fn difference<'e>(done: &'e [Effect], wanted: &'e [Effect]) -> Option<(&'e str, &'e str)> {
    let mut rest: Vec<_> = done.iter().collect();
    for next in wanted {
        let at = rest.iter().position(|it| it.exact == next.exact || !it.commutes_with(next))?;
        if rest[at].exact == next.exact {
            rest.remove(at);
            continue;
        }
        let is_unwanted = |it: &&&Effect| wanted.iter().all(|other| other.exact != it.exact);
        let instead = *rest[..at].iter().find(is_unwanted).unwrap_or(&rest[at]);
        return Some(match instead.words == next.words {
            true => (&instead.exact, &next.exact),
            false => (&instead.words, &next.words),
        });
    }
    None
}

impl PreparedRun<'_> {
    /// Besides the usual answers, a pointer argument may be given a global, as `@name`. Effects are
    /// compared under the names that `known_as` gives to globals.
    pub fn behaviour(&self, choices: &Choices, known_as: &dyn Fn(&str) -> String) -> Behaviour {
        let (mut machine, mut effects, mut casts_null) = (self.start(choices), Vec::new(), false);
        self.pass_globals(&mut machine, choices);
        while let Some(step) = machine.step() {
            casts_null |= self.change_null(&mut machine, &step);
            effects.extend(Observer { machine: &machine, known_as }.effect(&step));
        }
        let ending = machine.finish().clone();
        let effects = match (Observer { machine: &machine, known_as }).ending(&ending) {
            Some(last) => Ok(effects.into_iter().chain([last]).collect()),
            None => Err(self.summary(&machine).outcome.message),
        };
        Behaviour { effects, choices: machine.choices().to_vec(), casts_null }
    }

    fn pass_globals(&self, machine: &mut Machine, choices: &Choices) {
        let view = self.entry.view;
        for (&param, datum) in &mut machine.frames[0].values {
            let answer = choices.get(&value_text(view, param));
            let global = answer.and_then(|it| view.module.symbols.get(it.strip_prefix('@')?));
            if let (Some(global), [word]) = (global, &mut datum[..]) {
                *word = word.pointing_at(ObjectId::Global(global), 0);
            }
        }
    }

    /// Whether the step was a cast of null.
    fn change_null(&self, machine: &mut Machine, step: &Executed) -> bool {
        let is_cast = self.program.inst(step.site).op == Op::Cast(CastOp::AddrSpaceCast);
        let frame = machine.frames.last_mut().filter(|_| is_cast);
        let result = frame.and_then(|frame| frame.values.get_mut(&Value::Inst(step.site.inst)));
        let is_null = |it: &&mut Word| it.provenance.is_none() && it.bits & !CAST_NULL == 0;
        let nulls = result.into_iter().flatten().filter(is_null);
        nulls.fold(false, |_, word| {
            word.bits ^= CAST_NULL;
            true
        })
    }
}

struct Observer<'o, 'm> {
    machine: &'o Machine<'m>,
    known_as: &'o dyn Fn(&str) -> String,
}

impl Observer<'_, '_> {
    fn effect(&self, step: &Executed) -> Option<Effect> {
        let (machine, module) = (self.machine, self.machine.program.module);
        let (words, exact, access) = match &step.event {
            &Event::Loaded { address } => (
                format!("load from {}", place(machine, address)),
                format!("load `{}` from `{}`", self.typed(&step.result), self.value(address)),
                Some(self.access(address, &step.result, false)?),
            ),
            &Event::Stored { address, ref value } => (
                format!("store {} in {}", phrase(machine, value), place(machine, address)),
                format!("store `{}` in `{}`", self.typed(value), self.value(address)),
                Some(self.access(address, value, true)?),
            ),
            // The run faults where these are missing, and their place is free otherwise.
            Event::Called { callee: Some(callee), .. }
                if let Some(routine) =
                    machine.program.runtime.and_then(|it| it.routine(*callee))
                    && (routine.barrier.is_some() || routine.registers.is_some()) =>
            {
                return None;
            }
            Event::Called { callee, args, .. } => {
                let name = callee.map_or("?", |id| module.view(id).name());
                let args: Vec<_> = args.iter().flatten().copied().collect();
                let shown: Vec<_> = args.iter().map(|&word| brief(machine, word)).collect();
                let kind = if step.collection.is_some() { "a safepoint" } else { "a leaf" };
                let call = |name: &str, args: String| format!("call `@{name}({args})` as {kind}");
                (
                    call(name, shown.join(", ")),
                    call(&(self.known_as)(name), self.typed(&args)),
                    None,
                )
            }
            _ => {
                let intrinsic = module.intrinsic_of(machine.program.inst(step.site))?;
                matches!(intrinsic.effects().1, Region::Bytes(_)).then_some(())?;
                let words = "copy or fill memory with an intrinsic".to_owned();
                (words.clone(), words, None)
            }
        };
        Some(Effect { words, exact, access })
    }

    fn ending(&self, ending: &Ending) -> Option<Effect> {
        let (words, exact) = match ending {
            Ending::Returned(datum) => (
                format!("return {}", phrase(self.machine, datum)),
                format!("return `{}`", self.typed(datum)),
            ),
            Ending::Unwound => ("unwind".into(), "unwind".into()),
            Ending::Left => ("never return".into(), "never return".into()),
            _ => return None,
        };
        Some(Effect { words, exact, access: None })
    }

    /// `None` in a stack slot, which is the function's own business.
    fn access(&self, address: Word, datum: &[Word], writes: bool) -> Option<Access> {
        let found = address.provenance.filter(|it| !matches!(it.object, ObjectId::Stack(_)))?;
        let length = match datum {
            [word] => word.width.div_ceil(8).into(),
            // Members may have padding between them.
            _ => i64::MAX,
        };
        let bytes = found.offset..found.offset.saturating_add(length);
        Some(Access { object: self.object(found.object), bytes, writes })
    }

    fn typed(&self, datum: &[Word]) -> String {
        let module = self.machine.program.module;
        let typed = |&word: &Word| format!("{} {}", type_text(module, word.ty), self.value(word));
        datum.iter().map(typed).collect::<Vec<_>>().join(", ")
    }

    fn value(&self, word: Word) -> String {
        match target(word) {
            Some(found) if matches!(found.object, ObjectId::Global(_)) => {
                format!("{}{:+}", self.object(found.object), found.offset)
            }
            _ => brief(self.machine, word),
        }
    }

    fn object(&self, object: ObjectId) -> String {
        match object {
            ObjectId::Global(name) => {
                format!("@{}", (self.known_as)(&self.machine.program.module.symbols[name]))
            }
            _ => format!("{object:?}"),
        }
    }
}
