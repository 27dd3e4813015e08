//! A run as the Run panel sees it: how it ends, and one moment at a time.

use super::PreparedRun;
use super::names::Names;
use super::picture::picture;
use super::roots::roots;
use crate::api::page::{Moment, Seek, Summarize, Summary};
use crate::api::run::{self, MAX_STEPS};
use crate::driver::Session;
use crate::ir::DenseId;
use crate::machine::Choices;

/// More could not be told apart on the slider.
const MAX_SAFEPOINTS_LISTED: usize = 200;
const MAX_OUTPUT_SHOWN: usize = 4_000;

pub fn summarize(session: &Session, Summarize(setup): &Summarize) -> Result<Summary, String> {
    let summary =
        PreparedRun::with(session, setup, MAX_STEPS, |prepared| prepared.overview(&setup.choices));
    summary.map_err(|obstacle| obstacle.to_string())
}

pub fn seek(session: &Session, Seek { setup, step }: &Seek) -> Option<Moment> {
    PreparedRun::with(session, setup, MAX_STEPS, |prepared| prepared.moment(&setup.choices, *step))
        .ok()
}

impl PreparedRun<'_> {
    fn overview(&self, choices: &Choices) -> Summary {
        let mut machine = self.start(choices);
        machine.finish();
        let listed = Some(&machine.safepoints).filter(|all| all.len() <= MAX_SAFEPOINTS_LISTED);
        let safepoints = listed.into_iter().flatten().map(|&(_, step)| step).collect();
        Summary {
            story: run::Story { output: String::new(), ..self.summary(&machine) },
            safepoints,
        }
    }

    /// The state after `steps` steps, or at the end if that comes first.
    fn moment(&self, choices: &Choices, steps: u64) -> Moment {
        let (mut machine, names) = (self.start(choices), Names::default());
        let last = (0..steps).map_while(|_| machine.step()).last();
        let (narrator, function) = (self.narrator(&machine, &names), self.entry.view.function);
        let name = self.entry.view.name();
        let opening = format!("`@{name}` has its arguments, and is about to begin.");
        let step = match &last {
            Some(step) => self.step(narrator, step),
            None => run::Step {
                number: 0,
                function: name.to_owned(),
                place: self.locator.place(function.place(function.name_span)),
                sentence: machine.ending.as_ref().map_or(opening, |it| narrator.ending(it)),
                collected: false,
            },
        };
        let picture = picture(&machine, &names, last.as_ref());
        let tail = &machine.output[machine.output.len().saturating_sub(MAX_OUTPUT_SHOWN)..];
        let output = String::from_utf8_lossy(tail).into_owned();
        let (stack, roots) = (self.backtrace(&machine), roots(&machine, &names));
        let mut earlier = machine.safepoints.iter().map(|&(_, step)| step);
        let previous_safepoint = earlier.rfind(|&earlier| earlier < step.number);
        let collects = std::iter::from_fn(|| machine.step()).any(|step| step.collection.is_some());
        Moment {
            step,
            inst: last.map(|step| step.site.inst.index() as u32),
            previous_safepoint,
            next_safepoint: collects.then_some(machine.steps),
            picture,
            output,
            stack,
            roots,
        }
    }
}
