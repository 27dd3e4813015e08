//! Turns runs of one prepared function into wire types.

use super::Obstacle;
use super::names::Names;
use super::narrate::{Narrator, ending_kind};
use super::program::{body_to_run, entry};
use crate::api::run::{EndingKind, Setup, StackFrame};
use crate::api::{self, run::Story};
use crate::driver::{Locator, Session};
use crate::machine::{
    Choice, ChoiceKind, Choices, Code, Executed, Machine, Options, Program, Search,
    reachable_functions,
};

const MAX_BACKTRACE: usize = 100;

/// A function and all that it may call, ready to be run any number of times.
pub struct PreparedRun<'a> {
    pub(super) program: &'a Program<'a>,
    pub(super) entry: &'a Code<'a>,
    pub(super) locator: Locator<'a>,
    max_steps: u64,
}

impl<'a> PreparedRun<'a> {
    /// Prepares the function that `setup` means and all that it may call, and lets `tell` run it.
    pub fn with<T>(
        session: &Session,
        setup: &Setup,
        max_steps: u64,
        tell: impl FnOnce(&PreparedRun) -> T,
    ) -> Result<T, Obstacle> {
        let entry = entry(session, setup)?;
        let mut bodies = vec![(entry, body_to_run(session, entry, setup.as_written)?)];
        for id in reachable_functions(&session.module, entry) {
            bodies.extend(body_to_run(session, id, setup.as_written).map(|body| (id, body)));
        }
        let codes = bodies.iter().map(|(id, body)| {
            let written = session.module.view(*id);
            let view = session.module.view_with(*id, body.as_ref().unwrap_or(written.body));
            Code::new(view, session.strategies.of(view))
        });
        let program = Program::new(&session.module, session.runtime.as_ref(), codes);
        let entry = program.code(entry).expect("it was prepared");
        Ok(tell(&PreparedRun { program: &program, entry, locator: session.locator(), max_steps }))
    }

    pub(super) fn start<'r>(&'r self, choices: &'r Choices) -> Machine<'r> {
        let options = Options { max_steps: self.max_steps, collects: true };
        Machine::new(self.program, self.entry, choices, options)
    }

    pub fn search<'r>(&'r self, given: &Choices) -> Search<'r> {
        Search::new(self.program, self.entry, given, self.max_steps)
    }

    pub(super) fn narrator<'n, 'r>(
        &'r self,
        machine: &'n Machine<'r>,
        names: &'n Names<'r>,
    ) -> Narrator<'n, 'r> {
        Narrator { machine, names, locator: &self.locator }
    }

    /// The whole run, with at most `max_told` of its steps: the first half of them, and the last.
    pub fn story(&self, choices: &Choices, max_told: u64) -> Story {
        let mut machine = self.start(choices);
        machine.finish();
        let story = self.summary(&machine);
        if max_told == 0 {
            return story;
        }
        let (mut machine, names, mut steps) = (self.start(choices), Names::default(), Vec::new());
        while let Some(step) = machine.step() {
            if machine.steps <= max_told / 2
                || story.step_count - machine.steps < max_told.div_ceil(2)
            {
                steps.push(self.step(self.narrator(&machine, &names), &step));
            }
        }
        Story { steps, ..story }
    }

    /// The story of a run that has ended, without its steps.
    pub(super) fn summary<'r>(&'r self, machine: &Machine<'r>) -> Story {
        let names = Names::default();
        let narrator = self.narrator(machine, &names);
        let ending = machine.ending.as_ref().expect("it has ended");
        let (span, labels) = narrator.places(ending);
        Story {
            schema: api::SCHEMA,
            function: self.entry.view.name().to_owned(),
            rewritten: self.entry.is_rewritten(),
            outcome: api::run::Ending {
                kind: ending_kind(ending),
                message: narrator.ending(ending),
                place: self.locator.place(span),
                labels: labels.into_iter().map(|label| self.locator.label(label)).collect(),
                backtrace: if ending_kind(ending) == EndingKind::Finished {
                    Vec::new()
                } else {
                    self.backtrace(machine)
                },
            },
            output: String::from_utf8_lossy(&machine.output).into_owned(),
            step_count: machine.steps,
            collections: machine.epoch(),
            choices: machine.choices().iter().map(|choice| self.choice(choice)).collect(),
            steps: Vec::new(),
            searched: None,
        }
    }

    pub(super) fn backtrace(&self, machine: &Machine) -> Vec<StackFrame> {
        let frame = |site| StackFrame {
            function: self.program.view(site).name().to_owned(),
            place: self.locator.place(self.program.span(site)),
            debug: self.locator.debug(self.program.span(site)),
        };
        machine.backtrace().take(MAX_BACKTRACE).map(frame).collect()
    }

    pub(super) fn step(&self, narrator: Narrator, step: &Executed) -> api::run::Step {
        api::run::Step {
            number: narrator.machine.steps,
            function: self.program.view(step.site).name().to_owned(),
            place: self.locator.place(self.program.span(step.site)),
            sentence: narrator.step(step),
            collected: step.collection.is_some(),
        }
    }

    fn choice(&self, choice: &Choice) -> api::run::Choice {
        api::run::Choice {
            name: choice.name.clone(),
            value: choice.answer.clone(),
            default: choice.default.clone(),
            options: choice.kind.options().iter().map(|&option| option.to_owned()).collect(),
            unwind: choice.kind == ChoiceKind::Unwind,
            step: choice.step,
            place: self.locator.place(choice.span),
        }
    }
}
