//! Which runs of `opt` are worth making on a module, and how each will end.

use super::translation::Translation;
use crate::api::Settings;
use crate::diagnostic::{Code, Diagnostic};
use crate::driver::{Outcome, Session};
use crate::ir::{FunctionView, Value};
use crate::share::opt::Run;
use crate::strategy::Strategy;
use crate::verify::{self, Rules, State, States};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Prediction {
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
        answer: VerifierAnswer,
    },
}

/// Of LLVM's safepoint verifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum VerifierAnswer {
    Silent,
    /// It may take an unrelocated phi for a poisoned one, on some runs and not on others.
    MayVary,
    Reports,
}

impl VerifierAnswer {
    pub fn of(states: &States) -> VerifierAnswer {
        let body = states.graph.view.body;
        let is_unrelocated = |id| states.of_definition(Value::Inst(id)) == Some(State::Unrelocated);
        if !states.illegal_uses.is_empty() {
            VerifierAnswer::Reports
        } else if body.walk().any(|(_, id)| body[id].is_phi() && is_unrelocated(id)) {
            VerifierAnswer::MayVary
        } else {
            VerifierAnswer::Silent
        }
    }
}

impl Prediction {
    pub fn run(&self) -> Run {
        match *self {
            Prediction::Rejected { .. } => Run::Structure,
            Prediction::Rewrites | Prediction::Miscompiles => Run::Rewrite,
            Prediction::Crashes => Run::FailingRewrite,
            Prediction::Verifies { after_rewrite, .. } => Run::Pointers { after_rewrite },
        }
    }
}

pub struct Forecast {
    /// Of the translated module, knowing only LLVM's strategies.
    pub session: Session,
    /// At least one.
    pub predictions: Vec<Prediction>,
}

impl Forecast {
    pub fn new(original: &Session, translation: &Translation) -> Forecast {
        let settings = Settings { strategies: Vec::new(), ..original.settings.clone() };
        let session = Session::new(&translation.text, &settings, original.limits);
        let predictions = rejection(&session)
            .map_or_else(|| predictions(&session), |prediction| vec![prediction]);
        Forecast { session, predictions }
    }
}

fn rejection(session: &Session) -> Option<Prediction> {
    let all = Vec::from_iter(session.all_violations().into_iter().map(|(_, found)| found));
    let message = all.first()?.message.lines().next()?.to_owned();
    Some(Prediction::Rejected { message, aborts: all.iter().any(|found| found.is_fatal) })
}

fn predictions(session: &Session) -> Vec<Prediction> {
    let (mut rewrite, mut adds_statepoints, mut has_statepoints) =
        (Prediction::Rewrites, false, false);
    let (mut before, mut after) = (VerifierAnswer::Silent, VerifierAnswer::Silent);
    for id in session.module.definitions() {
        let outcome = session.outcome(id);
        let states = llvm_states(session.module.view(id));
        has_statepoints |= states.epochs.has_safepoints();
        before = before.max(VerifierAnswer::of(&states));
        after = after.max(VerifierAnswer::of(&llvm_states(outcome.view(&session.module))));
        adds_statepoints |= !outcome.safepoints.is_empty();
        rewrite = rewrite.max(fate(&outcome));
    }
    let shows_rewrite = adds_statepoints || !has_statepoints || rewrite != Prediction::Rewrites;
    let verify =
        if after == VerifierAnswer::Reports && before != after && rewrite == Prediction::Rewrites {
            Some(Prediction::Verifies { after_rewrite: true, answer: after })
        } else {
            has_statepoints.then_some(Prediction::Verifies { after_rewrite: false, answer: before })
        };
    shows_rewrite.then_some(rewrite).into_iter().chain(verify).collect()
}

/// What LLVM's rewrite does with one function.
pub fn fate(outcome: &Outcome) -> Prediction {
    let of = |found: &Diagnostic| match found.code {
        Code::OptMiscompiles => Prediction::Miscompiles,
        Code::OptFails | Code::UnknownStrategy => Prediction::Crashes,
        _ => Prediction::Rewrites,
    };
    outcome.diagnostics.iter().map(of).max().unwrap_or(Prediction::Rewrites)
}

pub fn llvm_states(view: FunctionView) -> States {
    verify::pointer_states(view, Rules::Llvm, &Strategy::standard(""))
}
