//! A run from start to end, as the command line and the library ask for it.

use super::{Obstacle, Teller, written_functions};
use crate::api::run::{RunOptions, Setup, Story};
use crate::pipeline::Session;

/// How many steps a story holds, unless every step is asked for.
pub const MAX_TOLD: u64 = 400;

impl Session {
    pub fn story(&mut self, options: &RunOptions, max_told: u64) -> Result<Story, Obstacle> {
        let RunOptions { function, as_written, choices, max_steps, .. } = options.clone();
        let setup = Setup { function, as_written, choices };
        let (mut searched, mut faulty) = (None, None);
        for function in self.functions_to_search(options) {
            let search = |teller: &Teller| {
                let mut search = teller.search(&setup.choices);
                let found = search.find(|_, choices| Some(choices.clone()));
                *searched.get_or_insert(0) += search.runs;
                found.map(|choices| teller.story(&choices, max_told))
            };
            let setup = Setup { function: Some(function), ..setup.clone() };
            faulty = self.run(&setup, max_steps, search)?;
            if faulty.is_some() {
                break;
            }
        }
        let tell = |teller: &Teller| teller.story(&setup.choices, max_told);
        let story = faulty.map_or_else(|| self.run(&setup, max_steps, tell), Ok)?;
        check_choices(options, &story).map_err(Obstacle::BadChoice)?;
        Ok(Story { searched, ..story })
    }

    fn functions_to_search(&self, options: &RunOptions) -> Vec<String> {
        let name = |id| self.module.view(id).name().to_owned();
        match &options.function {
            _ if !options.search => Vec::new(),
            Some(function) => vec![function.clone()],
            None => written_functions(&self.module).map(name).collect(),
        }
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
