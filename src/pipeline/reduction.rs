//! Reduces a module while it keeps one finding.

use std::collections::BTreeMap;

use super::{Limits, Session};
use crate::api::{Diagnostic, Settings, Severity};
use crate::reduce::{self, Condition, Progress, Reduced};

/// The least text that still gives `finding`, which must be one of those that `session` reports.
pub fn reduce_finding(
    session: &mut Session,
    finding: &Diagnostic,
    neutral_names: bool,
    progress: &mut dyn FnMut(Progress),
) -> Reduced {
    let mut condition = KeepsFinding {
        found: session.report().diagnostics,
        finding: finding.clone(),
        settings: &session.settings,
        limits: session.limits,
    };
    reduce_while(session, &mut condition, neutral_names, progress)
}

/// The least text that meets `condition`, as the text of `session` must.
pub fn reduce_while(
    session: &Session,
    condition: &mut dyn Condition,
    neutral_names: bool,
    progress: &mut dyn FnMut(Progress),
) -> Reduced {
    reduce::reduce(&session.text, &session.strategies, neutral_names, condition, progress)
}

/// Dropping code easily makes a new fault of the same kind, which would then be kept in place of
/// the user's. So the finding must keep its words and its function, and none may be added.
struct KeepsFinding<'a> {
    finding: Diagnostic,
    /// In the last text that was accepted.
    found: Vec<Diagnostic>,
    settings: &'a Settings,
    limits: Limits,
}

impl KeepsFinding<'_> {
    fn check(&self, text: &str) -> Vec<Diagnostic> {
        Session::new(text, self.settings, self.limits).report().diagnostics
    }
}

impl Condition for KeepsFinding<'_> {
    fn holds(&mut self, text: &str) -> bool {
        let found = self.check(text);
        let (wanted, allowed) = (identity(&self.finding), problems_by_code(&self.found));
        let holds = found.iter().any(|other| identity(other) == wanted)
            && problems_by_code(&found)
                .iter()
                .all(|(code, count)| Some(count) <= allowed.get(code));
        if holds {
            self.found = found;
        }
        holds
    }

    fn holds_renamed(&mut self, text: &str) -> bool {
        let place = |found: Diagnostic| (found.code, found.place.line);
        self.check(text).into_iter().map(place).eq(self.found.iter().cloned().map(place))
    }
}

/// A message names its subject first. What else it names may give way to something simpler, and
/// digits do not count, since lines, indices and unnamed values are renumbered as code goes.
fn identity(finding: &Diagnostic) -> (&str, Option<&str>, String) {
    let function = finding.function.as_deref().filter(|name| name.parse::<u32>().is_err());
    let parts = finding.message.split('`').enumerate();
    let words = parts.filter(|&(index, _)| index == 1 || index % 2 == 0).map(|(_, part)| part);
    (
        &finding.code,
        function,
        words.flat_map(str::chars).filter(|it| !it.is_ascii_digit()).collect(),
    )
}

fn problems_by_code(found: &[Diagnostic]) -> BTreeMap<&str, usize> {
    let mut counts = BTreeMap::new();
    for problem in found.iter().filter(|found| found.severity != Severity::Note) {
        *counts.entry(problem.code.as_str()).or_default() += 1;
    }
    counts
}
