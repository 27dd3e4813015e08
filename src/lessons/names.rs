//! Which names of an answer stand for which of the solution.

use rustc_hash::FxHashMap;

use crate::ir::{FunctionView, Module, Value};
use crate::machine::Choices;
use crate::syntax::{type_text, value_text};

/// The answer's name for each of the solution's that it has replaced, with their sigils.
pub struct Renames(FxHashMap<String, String>);

impl Renames {
    /// A global that only the answer has stands for the first of its kind that only the solution has.
    pub fn of_globals(solution: &Module, answer: &Module) -> Renames {
        let (mut old, mut new) = (only_in(solution, answer), only_in(answer, solution));
        let pair = |(name, kind): (String, String)| {
            let at = new.iter().position(|(_, other)| *other == kind)?;
            Some((name, new.remove(at).0))
        };
        Renames(old.drain(..).filter_map(pair).collect())
    }

    /// Parameters go by position.
    pub fn add_params(&mut self, solution: FunctionView, answer: FunctionView) {
        self.0.extend(param_names(solution).zip(param_names(answer)));
    }

    pub fn in_answer<'n>(&'n self, name: &'n str) -> &'n str {
        self.0.get(name).map_or(name, String::as_str)
    }

    /// Of a global, without its sigil.
    pub fn in_solution(&self, name: &str) -> String {
        let renamed = self.0.iter().find(|(_, new)| new.strip_prefix('@') == Some(name));
        renamed.map_or(name, |(old, _)| &old[1..]).to_owned()
    }

    pub fn choices_in_answer(&self, choices: &Choices) -> Choices {
        let translate = |(name, answer): (&String, &String)| {
            let (topic, number) = name.split_at(name.rfind('#').unwrap_or(name.len()));
            (format!("{}{number}", self.in_answer(topic)), self.in_answer(answer).to_owned())
        };
        choices.iter().map(translate).collect()
    }
}

pub fn param_names(view: FunctionView<'_>) -> impl Iterator<Item = String> {
    view.body.params.iter().map(move |(id, _)| value_text(view, Value::Param(id)))
}

/// Each with what a global must share with it to take its place.
fn only_in(module: &Module, other: &Module) -> Vec<(String, String)> {
    let functions = module.functions.values().filter(|function| function.intrinsic.is_none());
    let functions = functions.map(|it| (it.name, it.ty, it.has_written_body()));
    let variables = module.variables.values().map(|it| (it.name, it.value_type, false));
    let describe = |(name, ty, has_body)| {
        let name: &str = &module.symbols[name];
        let is_shared = other.symbols.get(name).is_some_and(|it| other.globals.contains_key(&it));
        (!is_shared).then(|| (format!("@{name}"), format!("{} {has_body}", type_text(module, ty))))
    };
    functions.chain(variables).filter_map(describe).collect()
}
