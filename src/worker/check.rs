//! The report, cut down to what the page lists, and what its codes mean.

use super::edits;
use crate::api::Severity;
use crate::api::page::{Checked, CodeExplanation, Counts, ExplainCode, Progress};
use crate::diagnostic::Code;
use crate::driver::EditedText;
use crate::driver::remarks::fold_remarks;
use crate::ir::DenseId;

const MAX_LISTED: usize = 200;

pub fn check(text: &mut EditedText, mut progress: impl FnMut(Progress)) -> Checked {
    let total = text.session.module.functions.len();
    let findings = text.findings(|id| progress(Progress { done: id.index(), total }));
    let session = &text.session;
    let report = session.locate(findings);
    let (mut diagnostics, remarks) = fold_remarks(report.diagnostics);
    diagnostics.extend(remarks);
    let mut counts = Counts::default();
    for diagnostic in &diagnostics {
        *match diagnostic.severity {
            Severity::Error => &mut counts.errors,
            Severity::Warning => &mut counts.warnings,
            Severity::Note if diagnostic.unsure => &mut counts.doubts,
            Severity::Note => &mut counts.notes,
        } += 1;
        let is_stale_use =
            matches!(diagnostic.code.parse(), Ok(Code::UnrelocatedUse | Code::PoisonedUse));
        counts.stale_uses += usize::from(is_stale_use && diagnostic.severity == Severity::Error);
    }
    diagnostics.sort_by_cached_key(|diagnostic| {
        diagnostic.severity as u32
            + u32::from(diagnostic.severity == Severity::Note && !diagnostic.unsure)
    });
    let mut functions = report.functions;
    functions.sort_by_cached_key(|function| function.place.start);
    diagnostics.truncate(MAX_LISTED);
    let (strategies, can_tidy) = (edits::strategy_forms(session), edits::can_tidy(session));
    let (verdict, assumptions) = (report.verdict, report.assumptions);
    Checked { verdict, assumptions, diagnostics, counts, functions, strategies, can_tidy }
}

pub fn explain(ExplainCode(code): &ExplainCode) -> Option<CodeExplanation> {
    let explanation = code.parse::<Code>().ok()?.explanation();
    Some(CodeExplanation {
        title: explanation.title.into(),
        paragraphs: explanation.paragraphs,
        wrong: explanation.wrong.into(),
        right: explanation.right.into(),
    })
}
