//! All that a run shows to the outside, in words that do not depend on names or addresses.

use super::PreparedRun;
use super::describe::{brief, phrase, place};
use crate::machine::{Choices, Ending, Event, Executed, Machine, ObjectId, Word};

impl PreparedRun<'_> {
    /// Each call, load and store, then the ending, as verb phrases. A run that goes wrong gives
    /// the sentence that says how.
    pub fn behaviour(&self, choices: &Choices) -> Result<Vec<String>, String> {
        let (mut machine, mut effects) = (self.start(choices), Vec::new());
        while let Some(step) = machine.step() {
            effects.extend(effect(&machine, &step));
        }
        effects.push(match machine.finish().clone() {
            Ending::Returned(datum) => format!("return {}", phrase(&machine, &datum)),
            Ending::Unwound => "unwind".into(),
            Ending::Left => "never return".into(),
            _ => return Err(self.summary(&machine).outcome.message),
        });
        Ok(effects)
    }
}

fn effect(machine: &Machine, step: &Executed) -> Option<String> {
    let is_shared = |address: &Word| {
        !address.provenance.is_some_and(|found| matches!(found.object, ObjectId::Stack(_)))
    };
    Some(match &step.event {
        Event::Loaded { address } if is_shared(address) => {
            format!("load from {}", place(machine, *address))
        }
        Event::Stored { address, value } if is_shared(address) => {
            format!("store {} in {}", phrase(machine, value), place(machine, *address))
        }
        Event::Called { callee, args, .. } => {
            let name = callee.map_or("?", |id| machine.program.module.view(id).name());
            let args: Vec<_> = args.iter().flatten().map(|&word| brief(machine, word)).collect();
            let kind = if step.collection.is_some() { "a safepoint" } else { "a leaf" };
            format!("call `@{name}({})` as {kind}", args.join(", "))
        }
        _ => return None,
    })
}
