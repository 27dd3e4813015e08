//! Reduces a module while it keeps one finding.

use rustc_hash::FxHashMap;

use super::identity::Identity;
use crate::api;
use crate::diagnostic::{Code, Diagnostic, Rule, Severity};
use crate::driver::Session;
use crate::reduce::{self, Condition, Options, Progress, Reduced};

/// To keep an excess of relocates, each test would build nearly as many as the limit allows.
const MAX_RELOCATES_TO_EXCEED: u64 = 10_000;

/// The least text that still gives `finding`, which must be one of those that `session` reports.
/// Fails with the reason why it cannot be kept.
pub fn reduce_finding(
    session: &Session,
    finding: &api::Diagnostic,
    options: Options,
    progress: &mut dyn FnMut(Progress),
) -> Result<Reduced, String> {
    let is_limit = |found: &Diagnostic| found.code == Code::LimitExceeded;
    if finding.code == Code::LimitExceeded.name()
        && !session.diagnostics.iter().any(is_limit)
        && session.limits.relocates_in_function > MAX_RELOCATES_TO_EXCEED
    {
        return Err(format!(
            "no small module needs so many relocates; the reducer keeps `limit-exceeded` only \
             with `--max-relocates` of {MAX_RELOCATES_TO_EXCEED} or less"
        ));
    }
    let (found, locator) = (session.findings().diagnostics, session.locator());
    let wanted = found.iter().find(|&found| locator.diagnostic(found.clone()) == *finding);
    let wanted = Identity::of(session, wanted.ok_or("the module has no such finding")?);
    let mut condition =
        KeepsFinding { original: session, wanted, found: Problems::of(session, &found) };
    Ok(reduce_while(session, &mut condition, options, progress))
}

/// The least text that meets `condition`, as the text of `session` must.
pub fn reduce_while(
    session: &Session,
    condition: &mut dyn Condition,
    options: Options,
    progress: &mut dyn FnMut(Progress),
) -> Reduced {
    reduce::reduce(&session.text, &session.strategies, options, condition, progress)
}

/// Dropping code easily makes a new fault of the same kind, which would then be kept in place of
/// the user's. So the finding must keep its identity, and none may be added.
struct KeepsFinding<'a> {
    original: &'a Session,
    wanted: Identity,
    /// In the last text that was accepted.
    found: Problems,
}

impl KeepsFinding<'_> {
    fn check(&self, text: &str) -> (Session, Vec<Diagnostic>) {
        let session = Session::new(text, &self.original.settings, self.original.limits);
        let found = session.findings().diagnostics;
        (session, found)
    }
}

impl Condition for KeepsFinding<'_> {
    fn holds(&mut self, text: &str) -> bool {
        let (session, found) = self.check(text);
        let problems = Problems::of(&session, &found);
        let holds = problems.is_within(&self.found)
            && found.iter().any(|other| self.wanted.matches(&session, other));
        if holds {
            self.found = problems;
        }
        holds
    }

    fn holds_renamed(&mut self, text: &str) -> bool {
        let (session, found) = self.check(text);
        Problems::of(&session, &found).lines == self.found.lines
    }
}

pub(super) struct Problems {
    /// Of errors and warnings.
    pub counts: FxHashMap<Code, usize>,
    lines: Vec<(Code, Rule, u32)>,
}

impl Problems {
    pub fn is_within(&self, other: &Problems) -> bool {
        self.counts.iter().all(|(code, count)| Some(count) <= other.counts.get(code))
    }

    pub fn of(session: &Session, found: &[Diagnostic]) -> Problems {
        let (mut counts, lines) = (FxHashMap::default(), session.locator().lines);
        for problem in found.iter().filter(|found| found.severity != Severity::Note) {
            *counts.entry(problem.code).or_default() += 1;
        }
        Problems {
            counts,
            lines: found.iter().map(|it| (it.code, it.rule, lines.line(it.span.start))).collect(),
        }
    }
}
