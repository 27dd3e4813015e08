//! Runs a function of a session on the [`Machine`], and tells what happened.

#[cfg(feature = "worker")]
mod conduct;
mod describe;
#[cfg(feature = "worker")]
mod future;
mod names;
mod narrate;
#[cfg(feature = "worker")]
mod picture;
#[cfg(feature = "worker")]
mod scene;
mod teller;
#[cfg(all(test, feature = "cli"))]
mod tests;
mod whole;
#[cfg(feature = "worker")]
mod witness;

use rustc_hash::FxHashSet;

use super::{Session, Status};
use crate::api::run::Setup;
use crate::ir::{Body, FunctionId, Module, Statepoint};
use crate::machine::{Code, Program, reachable_functions};
use crate::verify;

pub use describe::counted;
#[cfg(feature = "worker")]
pub use scene::{seek, summarize};
pub use teller::Teller;
#[cfg(feature = "worker")]
pub use witness::find_witness;

pub use whole::MAX_TOLD;

pub(crate) use crate::api::run::MAX_STEPS;

/// Why there is nothing to run.
#[derive(Debug, PartialEq)]
pub enum Obstacle {
    NoFunctions,
    NoSuchFunction(String),
    IllFormed(String),
    NoRewrite(String),
    /// Holds the message.
    BadChoice(String),
}

impl std::fmt::Display for Obstacle {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match self {
            Obstacle::NoFunctions => write!(out, "There is no function with a body to run."),
            Obstacle::NoSuchFunction(name) => {
                write!(out, "There is no function `@{name}` with a body.")
            }
            Obstacle::IllFormed(name) => {
                write!(out, "`@{name}` cannot run until its errors are fixed.")
            }
            Obstacle::BadChoice(message) => out.write_str(message),
            Obstacle::NoRewrite(name) => {
                write!(out, "`@{name}` cannot be rewritten, so it can only run as written.")
            }
        }
    }
}

impl Session {
    /// The function that `setup` names, or else the one most like a starting point.
    fn entry(&self, setup: &Setup) -> Result<FunctionId, Obstacle> {
        let module = &self.module;
        let named = |name: &str| {
            let bare = |name: &str| name.trim_start_matches('@').trim_matches('"').to_owned();
            written_functions(module).find(|&id| bare(module.view(id).name()) == bare(name))
        };
        if let Some(name) = &setup.function {
            return named(name)
                .ok_or_else(|| Obstacle::NoSuchFunction(name.trim_start_matches('@').into()));
        }
        let mut called = FxHashSet::default();
        for (id, function) in module.functions.iter() {
            let operands = function.body.insts.values().flat_map(|inst| inst.uses());
            called.extend(
                operands
                    .filter_map(|operand| module.as_function(operand.value))
                    .filter(|&callee| callee != id),
            );
        }
        let rank = |id: &FunctionId| (module.functions[*id].gc.is_none(), called.contains(id));
        named("main")
            .or_else(|| written_functions(module).min_by_key(rank))
            .ok_or(Obstacle::NoFunctions)
    }

    /// The body with which a function runs, or `None` for the one that was written.
    fn body_to_run(&mut self, id: FunctionId, as_written: bool) -> Result<Option<Body>, Obstacle> {
        let view = self.module.view(id);
        let name = view.name().to_owned();
        let is_statepoint = |inst| Statepoint::of(view.module, inst).is_some();
        if as_written || view.body.insts.values().any(is_statepoint) {
            let is_well_formed = verify::check_function(view, &self.strategies).is_empty();
            return (is_well_formed && view.function.is_defined())
                .then_some(None)
                .ok_or(Obstacle::IllFormed(name));
        }
        let has_unknown_strategy = self.strategies.unknown(view).is_some();
        let outcome = self.outcome(id);
        match outcome.status {
            Status::IllFormed => Err(Obstacle::IllFormed(name)),
            Status::Refused(_) => Err(Obstacle::NoRewrite(name)),
            Status::NotAsked if has_unknown_strategy => Err(Obstacle::NoRewrite(name)),
            Status::NotAsked if !self.settings.mem2reg => Ok(None),
            Status::NotAsked | Status::Rewritten => Ok(Some(outcome.after.body)),
        }
    }

    /// Prepares the function that `setup` means and all that it may call, and lets `tell` run it.
    pub fn run<T>(
        &mut self,
        setup: &Setup,
        max_steps: u64,
        tell: impl FnOnce(&Teller) -> T,
    ) -> Result<T, Obstacle> {
        let entry = self.entry(setup)?;
        let mut bodies = vec![(entry, self.body_to_run(entry, setup.as_written)?)];
        for id in reachable_functions(&self.module, entry) {
            bodies.extend(self.body_to_run(id, setup.as_written).map(|body| (id, body)));
        }
        let codes = bodies.iter().map(|(id, body)| {
            let view = body
                .as_ref()
                .map_or(self.module.view(*id), |body| self.module.view_with(*id, body));
            Code::new(view, self.strategies.of(view))
        });
        let program = Program::new(&self.module, codes);
        Ok(tell(&Teller::new(&program, entry, self.locator(), max_steps)))
    }
}

/// Those that were given a body, even one that could not be read.
pub fn written_functions(module: &Module) -> impl Iterator<Item = FunctionId> {
    module
        .functions
        .iter()
        .filter(|(_, found)| found.is_defined() || found.unreadable)
        .map(|(id, _)| id)
}
