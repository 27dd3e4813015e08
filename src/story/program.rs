//! Which function a run starts in, and with which body each function runs.

use rustc_hash::FxHashSet;

use super::Obstacle;
use crate::analysis::poll_function;
use crate::api::run::Setup;
use crate::driver::{Session, Status};
use crate::ir::{Body, FunctionId, Module, Statepoint};

/// The function that `setup` names, or else the one most like a starting point.
pub fn entry(session: &Session, setup: &Setup) -> Result<FunctionId, Obstacle> {
    let module = &session.module;
    let named = |name: &str| {
        let bare = |name: &str| name.trim_start_matches('@').trim_matches('"').to_owned();
        let found =
            written_functions(module).find(|&id| bare(module.view(id).name()) == bare(name));
        found.map(|id| module.linked_function(id))
    };
    if let Some(name) = &setup.function {
        return named(name)
            .ok_or_else(|| Obstacle::NoSuchFunction(name.trim_start_matches('@').into()));
    }
    let mut called = FxHashSet::default();
    for (id, function) in module.functions.iter() {
        let operands = function.body.insts.values().flat_map(|inst| inst.uses());
        let named = operands.filter_map(|operand| module.as_function(operand.value));
        called.extend(named.filter(|&callee| callee != id).map(|it| module.linked_function(it)));
        called.extend(poll_function(module, id));
    }
    let rank = |id: &FunctionId| (module.functions[*id].gc.is_none(), called.contains(id));
    let likeliest = || written_functions(module).min_by_key(rank);
    named("main").or_else(likeliest).ok_or(Obstacle::NoFunctions)
}

/// The body with which a function runs, or `None` for the one that was written.
pub fn body_to_run(
    session: &Session,
    id: FunctionId,
    as_written: bool,
) -> Result<Option<Body>, Obstacle> {
    let view = session.module.view(id);
    let name = view.name().to_owned();
    let is_statepoint = |inst| Statepoint::of(view.module, inst).is_some();
    if as_written || view.body.insts.values().any(is_statepoint) {
        let can_run = session.is_well_formed(id) && view.function.is_defined();
        return if can_run { Ok(None) } else { Err(Obstacle::IllFormed(name)) };
    }
    let has_unknown_strategy = session.strategies.unknown(view).is_some();
    let outcome = session.outcome(id);
    match outcome.status {
        Status::IllFormed => Err(Obstacle::IllFormed(name)),
        Status::Refused(_) => Err(Obstacle::NoRewrite(name)),
        Status::NotAsked if has_unknown_strategy => Err(Obstacle::NoRewrite(name)),
        Status::NotAsked if !session.settings.mem2reg && outcome.polls.is_none() => Ok(None),
        Status::NotAsked | Status::Rewritten => Ok(Some(outcome.after.body)),
    }
}

/// Those that were given a body, even one that could not be read.
pub fn written_functions(module: &Module) -> impl Iterator<Item = FunctionId> {
    module.functions.iter().filter(|(_, found)| found.has_written_body()).map(|(id, _)| id)
}
