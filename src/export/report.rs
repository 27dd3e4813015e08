//! Gathers what a bug report holds.

use std::io::{self, Write};

use super::forecast::{Forecast, Prediction, VerifierAnswer};
use super::translation::{ONE_MODULE, Translation, module_for_opt, translate};
use crate::api::Report;
use crate::driver::Session;
use crate::share::TRACKER_LENGTH;
use crate::share::link::{self, Header};
use crate::share::opt::Run;
use crate::share::report::{BugReport, Markdown, Rewritten};

/// No longer text fits into a report, whatever its characters.
const MAX_REWRITTEN_BYTES: usize = 3 * TRACKER_LENGTH;

/// The Markdown, and the findings that it lists. Its link leads to the page at `base`.
pub fn bug_report(session: &Session, base: &str, header: &Header) -> (Markdown, Report) {
    let (rewritten, report) =
        match session.has_module().then(|| print_within(session, MAX_REWRITTEN_BYTES)) {
            Some(Some((text, report))) => (Rewritten::Text(text), report),
            Some(None) => (Rewritten::TooLong, session.report()),
            None => (Rewritten::Nothing, session.report()),
        };
    let unit = module_for_opt(session);
    let (for_opt, translation) = translated(session, unit.as_ref());
    let runs = match &translation {
        Some(translation) => {
            let predictions = Forecast::new(for_opt, translation).predictions;
            predictions.iter().map(|prediction| (prediction.run(), describe(prediction))).collect()
        }
        None => vec![(
            Run::Structure,
            "Not all of the input could be read. This shows whether `opt` can:",
        )],
    };
    let markdown = BugReport {
        source: &session.text,
        settings: &session.settings,
        findings: &report.diagnostics,
        link: &link::encode(base, header, &session.text),
        rewritten,
        for_opt: translation.as_ref().filter(|it| !it.source_will_do).map(|it| it.text.as_str()),
        runs,
        caveats: translation.as_ref().map_or(&[], |it| &it.caveats),
    }
    .markdown();
    (markdown, report)
}

/// `unit` is the module that stands for `session`, if that is a program.
fn translated<'s>(
    session: &'s Session,
    unit: Option<&'s Session>,
) -> (&'s Session, Option<Translation>) {
    let mut translation = translate(unit.unwrap_or(session));
    if let Some(translation) = translation.as_mut().filter(|_| unit.is_some()) {
        translation.source_will_do = false;
        translation.caveats.insert(0, ONE_MODULE);
    }
    (unit.unwrap_or(session), translation)
}

fn describe(prediction: &Prediction) -> &'static str {
    match prediction {
        Prediction::Rejected { .. } => "`opt` rejects the module:",
        Prediction::Rewrites => "This gives the same rewrite, up to names and order:",
        Prediction::Miscompiles => "This gives a wrong rewrite, without a word:",
        Prediction::Crashes => "This crashes or aborts:",
        Prediction::Verifies { answer: VerifierAnswer::Reports, .. } => {
            "LLVM's safepoint verifier reports an illegal use:"
        }
        Prediction::Verifies { answer: VerifierAnswer::MayVary, .. } => {
            "LLVM's safepoint verifier may report an illegal use on some runs only:"
        }
        Prediction::Verifies { answer: VerifierAnswer::Silent, .. } => {
            "LLVM's safepoint verifier reports nothing:"
        }
    }
}

/// Opens the module in Compiler Explorer, with the most telling run. `None` if it is too long.
#[cfg(feature = "worker")]
pub fn explorer_link(session: &Session) -> Option<String> {
    if session.text.len() > link::PORTABLE_LENGTH {
        return None;
    }
    let unit = module_for_opt(session);
    let (for_opt, translation) = translated(session, unit.as_ref());
    let predictions =
        translation.as_ref().map(|it| Forecast::new(for_opt, it).predictions).unwrap_or_default();
    let reporting = predictions.iter().find(|prediction| {
        matches!(prediction, Prediction::Verifies { answer: VerifierAnswer::Reports, .. })
    });
    let run = reporting.or(predictions.first()).map_or(Run::Structure, Prediction::run);
    let text =
        translation.as_ref().filter(|it| !it.source_will_do).map_or(&*session.text, |it| &it.text);
    crate::share::explorer::link(text, &run.arguments(&session.settings))
}

/// The whole module after the stage `until`, unless it has more than `limit` bytes.
#[cfg(feature = "worker")]
pub fn rewritten_text(
    session: &Session,
    until: crate::passes::rewrite::Stage,
    limit: usize,
) -> Option<String> {
    let mut out = Bounded { bytes: Vec::new(), limit };
    session.print_until(until, &mut out).ok()?;
    String::from_utf8(out.bytes).ok()
}

fn print_within(session: &Session, limit: usize) -> Option<(String, Report)> {
    let mut out = Bounded { bytes: Vec::new(), limit };
    let report = session.print_rewritten(&mut out).ok()?;
    Some((String::from_utf8(out.bytes).ok()?, report))
}

/// A small input can have a rewrite of a thousand times its size.
struct Bounded {
    bytes: Vec<u8>,
    limit: usize,
}

impl Write for Bounded {
    fn write(&mut self, more: &[u8]) -> io::Result<usize> {
        self.bytes.write(&more[..more.len().min(self.limit - self.bytes.len())])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
