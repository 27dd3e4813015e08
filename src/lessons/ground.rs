//! What an answer may not change, since that would switch the checks off and not meet them.

use std::collections::BTreeSet;

use super::names::Renames;
use crate::driver::Session;
use crate::ir::{FunctionId, FunctionView, Value};

/// The strategy that a function names in its text. A snippet is given one that stands nowhere.
pub fn written_strategy<'a>(view: FunctionView<'a>) -> Option<&'a str> {
    let (name, _) = view.function.gc.filter(|(_, span)| !span.is_empty())?;
    Some(&view.module.symbols[name])
}

pub struct Ground<'a> {
    pub answer: &'a Session,
    pub solution: &'a Session,
    pub renames: &'a Renames,
    /// Those that a goal accepts in place of the solution's.
    pub strategies: Vec<&'a str>,
}

impl Ground<'_> {
    /// `entry` is the answer's function for the solution's `model`, whatever their names.
    pub fn check(&self, entry: FunctionId, model: FunctionId) -> Result<(), String> {
        let (answer, solution) = (&self.answer.module, &self.solution.module);
        self.check_function(answer.view(entry), solution.view(model))?;
        for (id, _) in solution.functions.iter().filter(|(_, it)| it.has_written_body()) {
            let name = format!("@{}", solution.view(id).name());
            let name = &self.renames.in_answer(&name)[1..];
            let mut defined = answer.functions.iter().filter(|(_, it)| it.has_written_body());
            if let Some((own, _)) = defined.find(|&(own, _)| answer.view(own).name() == name) {
                self.check_function(answer.view(own), solution.view(id))?;
            }
        }
        Ok(())
    }

    fn check_function(&self, own: FunctionView, model: FunctionView) -> Result<(), String> {
        let Some(wanted) = self.solution.strategies.of(model) else { return Ok(()) };
        let (name, found) = (own.name(), self.answer.strategies.of(own));
        let gc = own.function.gc.map(|(gc, _)| &own.module.symbols[gc]);
        let gc = written_strategy(own).or(gc.filter(|_| written_strategy(model).is_none()));
        let keep = format!("and should have the strategy `{}`", wanted.name);
        let Some(gc) = gc else { return Err(format!("`@{name}` has no `gc`, {keep}.")) };
        if gc != wanted.name && !self.strategies.contains(&gc) {
            return Err(format!("`@{name}` has the strategy `{gc}`, {keep}."));
        }
        let Some(found) = found else { return Err(format!("The strategy `{gc}` is not defined.")) };
        if gc == wanted.name && found.statepoints != wanted.statepoints {
            return Err(format!(
                "The strategy `{gc}` is defined to get its statepoints another way."
            ));
        }
        let used = address_spaces(own);
        for space in address_spaces(model).into_iter().filter(|&space| wanted.manages(space)) {
            if !found.manages(space) {
                return Err(format!("The strategy `{gc}` should manage address space {space}."));
            } else if !used.contains(&space) && own.function.is_defined() {
                return Err(format!(
                    "`@{name}` should keep its pointers in address space {space}."
                ));
            }
        }
        Ok(())
    }
}

fn address_spaces(view: FunctionView) -> BTreeSet<u32> {
    let params = view.body.params.iter().map(|(id, _)| Value::Param(id));
    let values = params.chain(view.body.walk().map(|(_, id)| Value::Inst(id)));
    values.filter_map(|value| view.module.types.address_space(view.type_of(value))).collect()
}
