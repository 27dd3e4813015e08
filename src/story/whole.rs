//! A run from start to end, as the command line and the library ask for it.

use std::rc::Rc;

use super::program::written_functions;
use super::{Obstacle, PreparedRun};
use crate::api::run::{EndingKind, RunOptions, Setup, Story};
use crate::driver::Session;
use crate::machine::Choices;

/// How many steps a story holds, unless every step is asked for.
pub const MAX_TOLD: u64 = 400;
/// The functions of one search share the step limit, but none gets less than this part of it.
const MAX_SHARES: usize = 50;

pub fn tell(session: &Session, options: &RunOptions, max_told: u64) -> Result<Story, Obstacle> {
    let RunOptions { function, as_written, choices, max_steps, .. } = options.clone();
    let setup = Setup { function, as_written, choices };
    let functions = functions_to_search(session, options);
    let steps_each = max_steps.div_ceil(functions.len().clamp(1, MAX_SHARES) as u64);
    let (mut searched, mut faulty, mut undecided) = (None, Ok(None), Vec::new());
    for function in functions {
        let setup = Setup { function: Some(function), ..setup.clone() };
        let search = |prepared: &PreparedRun| {
            let mut search = prepared.search(&setup.choices);
            let found = search.find(|_, choices| Some(choices.clone()));
            *searched.get_or_insert(0) += search.runs;
            undecided.extend(search.undecided.drain(..).map(|choices| (setup.clone(), choices)));
            found.map(|choices| prepared.story(&choices, max_told))
        };
        match PreparedRun::with(session, &setup, steps_each, search) {
            Ok(None) => {}
            // A search that leaves a function out must not pass for one that finds nothing.
            Err(obstacle) => faulty = faulty.and(Err(obstacle)),
            found => {
                faulty = found;
                break;
            }
        }
    }
    let tell = |prepared: &PreparedRun| prepared.story(&setup.choices, max_told);
    let story = match faulty?.or_else(|| first_unfinished(session, undecided, max_steps, max_told))
    {
        Some(story) => story,
        None => PreparedRun::with(session, &setup, max_steps, tell)?,
    };
    check_choices(options, &story).map_err(Obstacle::BadChoice)?;
    Ok(Story { searched, ..story })
}

/// A search gives each run only a part of the step limit, so those that it left undecided get one
/// more try, which together may take the whole.
fn first_unfinished(
    session: &Session,
    runs: Vec<(Setup, Rc<Choices>)>,
    mut steps: u64,
    max_told: u64,
) -> Option<Story> {
    runs.into_iter().find_map(|(setup, choices)| {
        let tell = |prepared: &PreparedRun| prepared.story(&choices, max_told);
        let story = PreparedRun::with(session, &setup, steps, tell).ok()?;
        steps = steps.saturating_sub(story.step_count).max(1);
        (story.outcome.kind != EndingKind::Finished).then_some(story)
    })
}

fn functions_to_search(session: &Session, options: &RunOptions) -> Vec<String> {
    let name = |id| session.module.view(id).name().to_owned();
    match &options.function {
        _ if !options.search => Vec::new(),
        Some(function) => vec![function.clone()],
        None => written_functions(&session.module).map(name).collect(),
    }
}

/// A mistyped choice would otherwise give the default run without a word.
fn check_choices(options: &RunOptions, story: &Story) -> Result<(), String> {
    for (name, value) in &options.choices {
        match story.choices.iter().find(|choice| choice.name == *name) {
            Some(choice) if choice.value != *value => {
                let listed = choice.options.join(" or ");
                let expected = if listed.is_empty() { "a number" } else { &listed };
                return Err(format!("`{name}` takes {expected}, not `{value}`"));
            }
            None if !options.search => {
                return Err(format!("this run has no choice `{name}`; run without it to see them"));
            }
            _ => {}
        }
    }
    Ok(())
}
