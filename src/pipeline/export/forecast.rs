//! Which runs of `opt` are worth making on a module, and how each will end.

use super::translation::Translation;
use crate::api::Settings;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{FunctionId, FunctionView, Value};
use crate::pipeline::{Outcome, Session};
use crate::share::opt::Run;
use crate::strategy::Strategy;
use crate::verify::{self, Rules, State, States, Violation};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Step {
    /// The module breaks a structural rule, with this message.
    Rejected {
        message: String,
        aborts: bool,
    },
    Rewrites,
    /// The rewrite ends well, but its output is wrong.
    Miscompiles,
    Crashes,
    Verifies {
        after_rewrite: bool,
        verdict: Verdict,
    },
}

/// Of LLVM's safepoint verifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Silent,
    /// It may take an unrelocated phi for a poisoned one, on some runs and not on others.
    MayVary,
    Reports,
}

impl Verdict {
    pub fn of(states: &States) -> Verdict {
        let body = states.graph.view.body;
        let is_unrelocated = |id| states.of_definition(Value::Inst(id)) == Some(State::Unrelocated);
        if !states.illegal_uses.is_empty() {
            Verdict::Reports
        } else if body.walk().any(|(_, id)| body[id].is_phi() && is_unrelocated(id)) {
            Verdict::MayVary
        } else {
            Verdict::Silent
        }
    }
}

impl Step {
    pub fn run(&self) -> Run {
        match *self {
            Step::Rejected { .. } => Run::Structure,
            Step::Rewrites | Step::Miscompiles | Step::Crashes => Run::Rewrite,
            Step::Verifies { after_rewrite, .. } => Run::Pointers { after_rewrite },
        }
    }
}

pub struct Forecast {
    /// Of the translated module, knowing only LLVM's strategies.
    pub session: Session,
    /// At least one.
    pub steps: Vec<Step>,
}

impl Forecast {
    pub fn new(original: &Session, translation: &Translation) -> Forecast {
        let settings = Settings { strategies: Vec::new(), ..original.settings.clone() };
        let mut session = Session::new(&translation.text, &settings, original.limits);
        let steps = rejection(&session).map_or_else(|| steps(&mut session), |step| vec![step]);
        Forecast { session, steps }
    }
}

fn rejection(session: &Session) -> Option<Step> {
    let check = |id| verify::check_function(session.module.view(id), &session.strategies);
    let in_functions = session.module.definitions().flat_map(check);
    let all: Vec<_> = in_functions.chain(verify::check_declarations(&session.module)).collect();
    let message = all.first()?.message.lines().next()?.to_owned();
    Some(Step::Rejected { message, aborts: all.iter().any(Violation::is_fatal) })
}

fn steps(session: &mut Session) -> Vec<Step> {
    let (mut rewrite, mut adds_statepoints, mut has_statepoints) = (Step::Rewrites, false, false);
    let (mut before, mut after) = (Verdict::Silent, Verdict::Silent);
    for id in session.module.definitions().collect::<Vec<FunctionId>>() {
        let outcome = session.outcome(id);
        let states = llvm_states(session.module.view(id));
        has_statepoints |= states.epochs.has_safepoints();
        before = before.max(Verdict::of(&states));
        after = after.max(Verdict::of(&llvm_states(outcome.view(&session.module))));
        adds_statepoints |= !outcome.safepoints.is_empty();
        rewrite = rewrite.max(fate(&outcome));
    }
    let shows_rewrite = adds_statepoints || !has_statepoints || rewrite != Step::Rewrites;
    let verify = if after == Verdict::Reports && before != after && rewrite == Step::Rewrites {
        Some(Step::Verifies { after_rewrite: true, verdict: after })
    } else {
        has_statepoints.then_some(Step::Verifies { after_rewrite: false, verdict: before })
    };
    shows_rewrite.then_some(rewrite).into_iter().chain(verify).collect()
}

/// What LLVM's rewrite does with one function.
pub fn fate(outcome: &Outcome) -> Step {
    let of = |found: &Diagnostic| match found.code {
        Code::OptFails if found.message.starts_with("`opt` 22 silently") => Step::Miscompiles,
        Code::OptFails | Code::UnknownStrategy => Step::Crashes,
        _ => Step::Rewrites,
    };
    outcome.diagnostics.iter().map(of).max().unwrap_or(Step::Rewrites)
}

pub fn llvm_states(view: FunctionView) -> States {
    verify::pointer_states(view, Rules::Llvm, &Strategy::standard(""))
}
