//! Makes an exercise of a start, a solution and a task.

use super::{LIMITS, grade_unchecked};
use crate::api::page::{Exercise, ExerciseForm};
use crate::api::{Goal, Rubric, Settings};
use crate::driver::Session;
use crate::wording;

/// Each is run at every keystroke.
const MAX_FUNCTIONS: usize = 12;

/// Fails with a sentence, unless the solution meets the goals and the start does not.
pub fn make_exercise(form: &ExerciseForm, settings: &Settings) -> Result<Exercise, String> {
    let ExerciseForm { title, task, start, solution, counts_relocates } = form.clone();
    let parts = [(&task, "a task"), (&start, "a start"), (&solution, "a solution")];
    if let Some((_, missing)) = parts.iter().find(|(text, _)| text.trim().is_empty()) {
        return Err(format!("The exercise needs {missing}."));
    }
    let functions = Session::new(&solution, settings, LIMITS).report().functions;
    if functions.len() > MAX_FUNCTIONS {
        return Err(format!("A solution may have up to {MAX_FUNCTIONS} functions."));
    }
    let mut goals =
        vec![Goal { text: "The verdict is safe".into(), clean: true, ..Goal::default() }];
    goals.extend(functions.iter().map(|function| Goal {
        text: format!("`@{}` does what the solution does", function.name),
        function: Some(function.name.clone()),
        runs: vec![Default::default()],
        ..Goal::default()
    }));
    if counts_relocates {
        let most = functions.iter().map(|function| function.relocates).sum::<u64>() as u32;
        let text = format!("At most {}", wording::count(most, "relocate"));
        goals.push(Goal { text, most_relocates: Some(most), ..Goal::default() });
    }
    let rubric = Rubric { goals, solution, settings: settings.clone() };
    super::check_rubric(&rubric).map_err(|error| error.0)?;
    if grade_unchecked(&start, &rubric).passed {
        return Err("The start meets every goal already, so there is nothing to solve.".into());
    }
    let title = if title.trim().is_empty() { "Exercise".into() } else { title };
    Ok(Exercise { title, task, hint: String::new(), start, rubric })
}
