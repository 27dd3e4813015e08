//! Reduces a module while it keeps one finding.

use rustc_hash::FxHashMap;

use crate::api;
use crate::diagnostic::{Code, Diagnostic, Rule, Severity};
use crate::driver::Session;
use crate::reduce::{self, Condition, Progress, Reduced};
use crate::syntax::lexer;

/// The least text that still gives `finding`, which must be one of those that `session` reports.
pub fn reduce_finding(
    session: &Session,
    finding: &api::Diagnostic,
    neutral_names: bool,
    progress: &mut dyn FnMut(Progress),
) -> Reduced {
    let (found, locator) = (session.findings().diagnostics, session.locator());
    let wanted = found.iter().find(|&found| locator.diagnostic(found.clone()) == *finding);
    let wanted = wanted.map(|wanted| Identity::of(session, wanted));
    let mut condition =
        KeepsFinding { original: session, wanted, found: Problems::of(session, &found) };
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
/// the user's. So the finding must keep its identity, and none may be added.
struct KeepsFinding<'a> {
    original: &'a Session,
    wanted: Option<Identity>,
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
        let holds = found.iter().any(|other| Some(Identity::of(&session, other)) == self.wanted)
            && problems
                .counts
                .iter()
                .all(|(code, count)| Some(count) <= self.found.counts.get(code));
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

/// What stays the same about a finding while the code around it goes.
#[derive(PartialEq)]
struct Identity {
    kind: (Code, Severity, Rule),
    /// Empty for a number, as is `subject`, since what has no name is renumbered.
    function: Option<String>,
    /// The first word at its place: the name of a value, or an opcode.
    subject: Option<String>,
}

impl Identity {
    fn of(session: &Session, found: &Diagnostic) -> Identity {
        let (module, place) = (&session.module, &session.text[found.span.range()]);
        let function =
            session.outline().at(module, found.span.start).map(|it| &module.symbols[it.name]);
        let number_or =
            |name: &str| if name.parse::<u32>().is_ok() { String::new() } else { name.to_owned() };
        let word = lexer::tokens(place).next().map(|token| token.text(place));
        Identity {
            kind: (found.code, found.severity, found.rule),
            function: function.map(number_or),
            subject: word.map(|word| number_or(word.trim_start_matches(['%', '@']))),
        }
    }
}

struct Problems {
    /// Of errors and warnings.
    counts: FxHashMap<Code, usize>,
    lines: Vec<(Code, u32)>,
}

impl Problems {
    fn of(session: &Session, found: &[Diagnostic]) -> Problems {
        let (mut counts, lines) = (FxHashMap::default(), session.locator().lines);
        for problem in found.iter().filter(|found| found.severity != Severity::Note) {
            *counts.entry(problem.code).or_default() += 1;
        }
        Problems {
            counts,
            lines: found.iter().map(|it| (it.code, lines.line(it.span.start))).collect(),
        }
    }
}
