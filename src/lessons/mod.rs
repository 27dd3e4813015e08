//! Checks a text against the goals of a lesson.
//!
//! Deleting code would meet any goal about findings or counts. So a goal can also ask that runs go
//! just as the solution's do, which leaves the learner free in everything but behaviour.

#[cfg(any(feature = "worker", all(test, feature = "cli")))]
mod exercise;
mod ground;
#[cfg(any(feature = "worker", all(test, feature = "cli")))]
mod live;
mod names;
mod runs;
#[cfg(all(test, feature = "cli"))]
mod tests;

use crate::api::run::Setup;
use crate::api::{Diagnostic, Goal, Grade, GradedGoal, Report, Rubric, RubricError, Severity};
use crate::driver::{Limits, Session};
use crate::ir::{FunctionId, IndexSet, Op, Tokens, Value};
use crate::machine::Choices;
use crate::story::{self, PreparedRun};
use crate::syntax;
use crate::wording;
use ground::{Ground, written_strategy};
#[cfg(feature = "worker")]
pub use live::vet_fixes;
use names::{Renames, param_names};
pub use runs::sentence;
use runs::{Pair, broken_solution};
#[cfg(any(feature = "worker", all(test, feature = "cli")))]
pub use {exercise::make_exercise, live::complaints};

/// Grading follows each keystroke, whatever is pasted into a lesson.
const LIMITS: Limits =
    Limits { input_bytes: 1 << 20, relocates_in_function: 100_000, relocates_in_module: 100_000 };
const MAX_STEPS: u64 = 10_000;

/// Grades an answer to an exercise. The error is for a rubric by which no answer can be graded fairly.
pub fn grade(answer: &str, rubric: &Rubric) -> Result<Grade, RubricError> {
    check_rubric(rubric).map(|()| grade_unchecked(answer, rubric))
}

/// For many answers to a rubric that was checked once.
pub fn grade_unchecked(answer: &str, rubric: &Rubric) -> Grade {
    graded(rubric, unmet_goals(answer, rubric, Detail::Full))
}

/// `reasons` has one for each goal that is not met.
pub fn graded(rubric: &Rubric, reasons: Vec<Option<String>>) -> Grade {
    let outcome = |(goal, why): (&Goal, Option<String>)| GradedGoal {
        text: goal.text.clone(),
        met: why.is_none(),
        why,
    };
    let goals = Vec::from_iter(rubric.goals.iter().zip(reasons).map(outcome));
    Grade { passed: goals.iter().all(|goal| goal.met), goals }
}

/// How a finding is told.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    /// By its line, for one who has the list of problems in sight.
    #[cfg(any(feature = "worker", all(test, feature = "cli")))]
    Brief,
    Full,
}

/// For each goal that `text` does not meet, why. The learner's settings do not count, since other
/// rules or another threshold would solve many a task.
fn unmet_goals(text: &str, task: &Rubric, detail: Detail) -> Vec<Option<String>> {
    let fails = |why| vec![Some(why); task.goals.len()];
    if text.trim().is_empty() {
        return fails("The answer is empty.".into());
    } else if text.len() > LIMITS.input_bytes {
        return fails(sentence(&LIMITS.too_large()));
    }
    let [attempt, solution] =
        [text, &task.solution].map(|it| Session::new(it, &task.settings, LIMITS));
    let report = attempt.report();
    if !attempt.module.functions.values().any(|function| function.is_defined()) {
        let cause = report.diagnostics.iter().find(|found| found.severity == Severity::Error);
        let cause =
            cause.filter(|_| detail == Detail::Full).map(|it| format!(" {}", detail.tell(it)));
        return fails(format!(
            "There is no function that can be read.{}",
            cause.unwrap_or_default()
        ));
    }
    let complaint = |goal: &Goal| {
        let grader = Grader::new(&attempt, &report, &solution, task, goal);
        grader.and_then(|grader| grader.check(goal, detail)).err()
    };
    task.goals.iter().map(complaint).collect()
}

pub fn check_rubric(rubric: &Rubric) -> Result<(), RubricError> {
    if rubric.goals.is_empty() {
        return Err(RubricError("There are no goals, so any answer would pass.".into()));
    }
    let goals = grade_unchecked(&rubric.solution, rubric).goals;
    let unmet = goals.into_iter().find_map(|goal| Some((goal.text, goal.why?)));
    unmet.map_or(Ok(()), |(goal, why)| {
        Err(RubricError(format!("The solution does not meet the goal “{goal}”. {why}")))
    })
}

impl Detail {
    fn tell(self, found: &Diagnostic) -> String {
        match self {
            #[cfg(any(feature = "worker", all(test, feature = "cli")))]
            Detail::Brief => format!("See line {}.", found.place.line),
            Detail::Full => {
                format!("Line {}: {}.", found.place.line, found.message.trim_end_matches('.'))
            }
        }
    }
}

struct Grader<'a> {
    attempt: &'a Session,
    report: &'a Report,
    solution: &'a Session,
    task: &'a Rubric,
    /// The function that the goal is about, in the attempt and in the solution.
    entry: FunctionId,
    model: FunctionId,
    renames: Renames,
}

impl<'a> Grader<'a> {
    fn new(
        attempt: &'a Session,
        report: &'a Report,
        solution: &'a Session,
        task: &'a Rubric,
        goal: &Goal,
    ) -> Result<Self, String> {
        let setup = Setup { function: goal.function.clone(), ..Setup::default() };
        let model = story::entry(solution, &setup).map_err(broken_solution)?;
        if solution
            .runtime
            .as_ref()
            .is_some_and(|it| !attempt.runtime.as_ref().is_some_and(|own| own.says_all_of(it)))
        {
            return Err("It changes the description of the runtime.".into());
        }
        let mut renames = Renames::of_globals(&solution.module, &attempt.module);
        let name = format!("@{}", solution.module.view(model).name());
        let entry = story::entry(attempt, &starting_in(renames.in_answer(&name)))
            .or_else(|_| story::entry(attempt, &setup))
            .ok()
            .filter(|&id| attempt.module.functions[id].is_defined())
            .ok_or_else(|| format!("There is no function `{name}` that can be read."))?;
        renames.add_params(solution.module.view(model), attempt.module.view(entry));
        Ok(Grader { attempt, report, solution, task, entry, model, renames })
    }

    fn check(&self, goal: &Goal, detail: Detail) -> Result<(), String> {
        let mut found = self.report.diagnostics.iter();
        if let Some(first) =
            found.find(|found| goal.clean && (found.severity != Severity::Note || found.unsure))
        {
            return Err(detail.tell(first));
        }
        let relocates =
            self.report.functions.iter().map(|function| function.relocates).sum::<u64>();
        if goal.most_relocates.is_some_and(|most| relocates > u64::from(most)) {
            return Err(format!("It has {}.", wording::count(relocates, "relocate")));
        }
        let mut spared = goal.never_relocated.iter().map(|name| self.renames.in_answer(name));
        if let Some(name) = spared.find(|name| self.relocates(name)) {
            return Err(format!("`{name}` is relocated."));
        }
        self.check_strategy(&goal.strategies)?;
        if !goal.contains.is_empty() && !goal.contains.iter().any(|piece| self.code_holds(piece)) {
            return Err("The code does not do that yet.".into());
        }
        if goal.runs.is_empty() { Ok(()) } else { self.compare_runs(&goal.runs) }
    }

    /// Whether the parameter `name` is relocated, itself or as a pointer that is made from it.
    fn relocates(&self, name: &str) -> bool {
        let outcome = self.attempt.outcome(self.entry);
        let (view, tokens) = (outcome.view(&self.attempt.module), Tokens::default());
        let pairs = view.body.walk().filter_map(|(_, id)| tokens.relocation(view, &view.body[id]));
        let mut reached: IndexSet<_> = pairs.map(|pair| pair.derived.value).collect();
        let mut next = 0;
        while let Some(&value) = reached.get_index(next) {
            let inst = view.body.definition(value);
            let derives = inst.filter(|inst| !matches!(inst.op, Op::Load(_) | Op::Call(_)));
            reached.extend(derives.into_iter().flat_map(|inst| inst.uses()).map(|it| it.value));
            next += 1;
        }
        let mut params = view.body.params.iter().zip(param_names(view));
        params.any(|((id, _), own)| own == name && reached.contains(&Value::Param(id)))
    }

    fn check_strategy(&self, wanted: &[String]) -> Result<(), String> {
        match written_strategy(self.attempt.module.view(self.entry)) {
            _ if wanted.is_empty() => Ok(()),
            Some(name) if wanted.iter().any(|it| it == name) => Ok(()),
            Some(name) => Err(format!("It names `{name}`.")),
            None => Err("It has no `gc`.".into()),
        }
    }

    /// In its printed form, where neither comments nor spacing count.
    fn code_holds(&self, piece: &str) -> bool {
        let module = &self.attempt.module;
        let print = |(id, _)| syntax::print_function(module.view(id), syntax::Style::Exact).text;
        module.functions.iter().map(print).any(|text| text.contains(piece))
    }

    fn compare_runs(&self, runs: &[Choices]) -> Result<(), String> {
        let (entry, own) =
            (self.solution.module.view(self.model), self.attempt.module.view(self.entry));
        let [wanted, found] = [entry, own].map(|it| syntax::type_text(it.module, it.function.ty));
        if found != wanted {
            return Err(format!("It has the type `{found}`, and should keep `{wanted}`."));
        }
        let Grader { attempt: answer, solution, renames, task, .. } = self;
        let strategies =
            task.goals.iter().flat_map(|it| &it.strategies).map(String::as_str).collect();
        Ground { answer, solution, renames, strategies }.check(self.entry, self.model)?;
        let compare = |solution: &PreparedRun| {
            PreparedRun::with(self.attempt, &starting_in(own.name()), MAX_STEPS, |answer| {
                let pair = Pair { solution, answer, entry, renames: &self.renames };
                runs.iter().try_for_each(|given| pair.compare(given))
            })
            .map_err(|obstacle| sentence(&obstacle.to_string()))?
        };
        PreparedRun::with(self.solution, &starting_in(entry.name()), MAX_STEPS, compare)
            .map_err(broken_solution)?
    }
}

fn starting_in(function: &str) -> Setup {
    Setup { function: Some(function.to_owned()), ..Setup::default() }
}
