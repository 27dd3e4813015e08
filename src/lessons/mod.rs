//! Checks a text against the goals of a lesson.
//!
//! Deleting code would meet any goal about findings or counts. So a goal can also ask that runs go
//! just as the solution's do, which leaves the learner free in everything but behaviour.

#[cfg(test)]
mod tests;

use crate::api::page::{Goal, Grade};
use crate::api::run::Setup;
use crate::api::{Report, Settings, Severity};
use crate::driver::{Limits, Session};
use crate::machine::Choices;
use crate::story::PreparedRun;
use crate::syntax;
use crate::wording;

/// Grading follows each keystroke, whatever is pasted into a lesson.
const LIMITS: Limits =
    Limits { input_bytes: 1 << 20, relocates_in_function: 100_000, relocates_in_module: 100_000 };
const MAX_STEPS: u64 = 10_000;

/// For each goal that `text` does not meet, why. The learner's settings do not count, since other
/// rules or another threshold would solve many a task.
pub fn grade(text: &str, task: &Grade) -> Vec<Option<String>> {
    let open = |text| Session::new(text, &Settings::default(), LIMITS);
    let attempt = open(text);
    let report = attempt.report();
    let grader = Grader { attempt, report, solution: open(&task.solution) };
    task.goals.iter().map(|goal| grader.check(goal).err()).collect()
}

struct Grader {
    attempt: Session,
    report: Report,
    solution: Session,
}

impl Grader {
    fn check(&self, goal: &Goal) -> Result<(), String> {
        if self.attempt.module.definitions().next().is_none() {
            return Err("There is no function that can be read.".into());
        }
        let mut found = self.report.diagnostics.iter();
        if let Some(first) = found.find(|found| goal.clean && found.severity != Severity::Note) {
            return Err(format!("See line {}.", first.place.line));
        }
        let relocates =
            self.report.functions.iter().map(|function| function.relocates).sum::<u64>();
        if goal.most_relocates.is_some_and(|most| relocates > u64::from(most)) {
            return Err(format!("It has {}.", wording::count(relocates, "relocate")));
        }
        if !goal.contains.is_empty() && !goal.contains.iter().any(|piece| self.code_holds(piece)) {
            return Err("The code does not do that yet.".into());
        }
        goal.runs.iter().try_for_each(|choices| self.compare_runs(choices))
    }

    /// In its printed form, where neither comments nor spacing count.
    fn code_holds(&self, piece: &str) -> bool {
        let module = &self.attempt.module;
        let print = |(id, _)| syntax::print_function(module.view(id), syntax::Style::Exact).text;
        module.functions.iter().map(print).any(|text| text.contains(piece))
    }

    fn compare_runs(&self, choices: &Choices) -> Result<(), String> {
        let behaviour = |session: &Session| {
            let run = PreparedRun::with(session, &Setup::default(), MAX_STEPS, |prepared| {
                prepared.behaviour(choices)
            });
            run.map_err(|obstacle| obstacle.to_string())?
        };
        let wanted = behaviour(&self.solution)
            .map_err(|why| format!("The lesson's own solution does not run: {why}"))?;
        let done = behaviour(&self.attempt).map_err(|why| sentence(&why))?;
        let Some((wanted, done)) = wanted.iter().zip(&done).find(|(a, b)| a != b) else {
            return Ok(());
        };
        let given: String = choices.iter().map(|(name, it)| format!(" `{name}={it}`")).collect();
        let subject = if given.is_empty() { "It".into() } else { format!("With{given}, it") };
        Err(format!("{subject} would {done} where it should {wanted}."))
    }
}

fn sentence(words: &str) -> String {
    let mut letters = words.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
