//! Reduces a program while its run keeps its fault.

use super::reduction::{Problems, reduce_while};
use crate::api::run::{MAX_STEPS, Setup};
use crate::driver::Session;
use crate::reduce::{Condition, Options, Progress, Reduced};
use crate::story::{FaultIdentity, fault_of};

/// The least text whose run, as `setup` has it, still ends in the fault that that of `session` does.
pub fn reduce_fault(
    session: &Session,
    setup: &Setup,
    options: Options,
    progress: &mut dyn FnMut(Progress),
) -> Option<Reduced> {
    let (wanted, steps) = fault_of(session, setup, MAX_STEPS)?;
    let found = Problems::of(session, &session.findings().diagnostics);
    let mut condition = KeepsFault { original: session, setup, wanted, steps, found };
    Some(reduce_while(session, &mut condition, options, progress))
}

/// To drop a root or a barrier makes a new fault, so no kind of finding may become more frequent.
struct KeepsFault<'a> {
    original: &'a Session,
    setup: &'a Setup,
    wanted: FaultIdentity,
    /// Until the fault, in the original. A candidate may never end.
    steps: u64,
    found: Problems,
}

impl KeepsFault<'_> {
    fn keeps(&mut self, text: &str, is_same: fn(&FaultIdentity, &FaultIdentity) -> bool) -> bool {
        let session = Session::new(text, &self.original.settings, self.original.limits);
        let fault = fault_of(&session, self.setup, self.steps + self.steps / 8 + 100);
        if !fault.is_some_and(|(fault, _)| is_same(&fault, &self.wanted)) {
            return false;
        }
        let problems = Problems::of(&session, &session.findings().diagnostics);
        let holds = problems.is_within(&self.found)
            && problems.counts.is_empty() == self.found.counts.is_empty();
        if holds {
            self.found = problems;
        }
        holds
    }
}

impl Condition for KeepsFault<'_> {
    fn holds(&mut self, text: &str) -> bool {
        self.keeps(text, PartialEq::eq)
    }

    fn holds_renamed(&mut self, text: &str) -> bool {
        self.keeps(text, |one, other| one.kind == other.kind)
    }
}
