//! Runs an answer beside the solution, on the inputs that a goal gives and on many around them.

use std::collections::VecDeque;

use super::names::Renames;
use crate::ir::{FunctionView, Value};
use crate::machine::{Choice, ChoiceKind, Choices};
use crate::story::{PreparedRun, difference};
use crate::syntax::value_text;

/// For each set of choices that a goal gives.
const MAX_RUNS: usize = 64;
/// No narrower type and no shorter mask keeps this number.
const WIDE: i64 = 0x7A5B_3C9D_DEAF_B1E3;

pub struct Pair<'p, 's, 'a> {
    pub solution: &'p PreparedRun<'s>,
    pub answer: &'p PreparedRun<'a>,
    /// The function of the solution that runs.
    pub entry: FunctionView<'p>,
    pub renames: &'p Renames,
}

impl Pair<'_, '_, '_> {
    /// Varies what `given` leaves open: first one choice at a time, then two, and so on. Inputs on
    /// which the solution itself goes wrong, such as a null that it loads from, say nothing.
    pub fn compare(&self, given: &Choices) -> Result<(), String> {
        let mut pending = VecDeque::from([(given.clone(), 0)]);
        for run in 0..MAX_RUNS {
            let Some((choices, first_open)) = pending.pop_front() else { break };
            let model = self.solution.behaviour(&choices, &str::to_owned);
            let wanted = match model.effects {
                Ok(effects) => effects,
                Err(why) if run == 0 => return Err(broken_solution(why)),
                Err(_) => continue,
            };
            let own = self.renames.choices_in_answer(&choices);
            let done = self.answer.behaviour(&own, &|name| self.renames.in_solution(name));
            let complaint = match &done.effects {
                Ok(done) => difference(done, &wanted)
                    .map(|(done, wanted)| format!("it would {done} where it should {wanted}")),
                Err(why) if own.is_empty() => Some(why.clone()),
                Err(why) => Some(format!("it goes wrong. {}", sentence(why))),
            };
            if let Some(complaint) = complaint {
                return Err(sentence(&(circumstances(&own, done.casts_null) + &complaint)));
            }
            let met = model.choices.iter().enumerate().skip(first_open);
            for (index, choice) in met.filter(|(_, choice)| !choices.contains_key(&choice.name)) {
                for answer in self.answers(choice, index as i64) {
                    let mut varied = choices.clone();
                    if answer != choice.answer {
                        varied.insert(choice.name.clone(), answer);
                        pending.push_back((varied, index + 1));
                    }
                }
            }
        }
        Ok(())
    }

    /// Numbers differ with the `index` of the choice, so that none can pass for another.
    fn answers(&self, choice: &Choice, index: i64) -> Vec<String> {
        if matches!(choice.kind, ChoiceKind::Integer | ChoiceKind::Float) {
            return [3 + 2 * index, 0, -5 - index, WIDE - index].map(|it| it.to_string()).into();
        }
        let (view, module) = (self.entry, self.entry.module);
        let mut params = view.body.params.iter();
        let param = params.find(|&(id, _)| value_text(view, Value::Param(id)) == choice.name);
        let space = param.and_then(|(_, param)| module.types.address_space(param.ty));
        let globals = module.variables.values().filter(|it| Some(it.address_space) == space);
        let globals = globals.map(|global| format!("@{}", &module.symbols[global.name]));
        choice.kind.options().iter().map(|&option| option.to_owned()).chain(globals).collect()
    }
}

pub fn broken_solution(why: impl std::fmt::Display) -> String {
    format!("The lesson's own solution does not run: {why}")
}

fn circumstances(choices: &Choices, casts_null: bool) -> String {
    let given: String = choices.iter().map(|(name, it)| format!(" `{name}={it}`")).collect();
    let given = if given.is_empty() { given } else { format!("with{given}, ") };
    given + if casts_null { "on a target where `addrspacecast` changes null, " } else { "" }
}

pub fn sentence(words: &str) -> String {
    let mut letters = words.trim_end_matches('.').chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
