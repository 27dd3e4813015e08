//! The report, cut down to what the page lists, and what its codes mean.

use std::convert::Infallible;

use rustc_hash::FxHashMap;

use super::edits;
use crate::api::page::{Checked, CodeExplanation, Counts, ExplainCode, Progress};
use crate::api::{Diagnostic, FunctionSummary, Severity};
use crate::diagnostic::Code;
use crate::driver::Session;
use crate::driver::remarks::fold_remarks;
use crate::ir::DenseId;

const MAX_LISTED: usize = 200;

pub fn check(session: &Session, mut progress: impl FnMut(Progress)) -> Checked {
    let total = session.module.functions.len();
    let Ok(findings) = session.findings_with(|outcome| {
        progress(Progress { done: outcome.id.index().min(total), total });
        Ok::<_, Infallible>(())
    });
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
    let faults = faults(session, &functions, &diagnostics);
    diagnostics.truncate(MAX_LISTED);
    let (strategies, can_tidy) = (edits::strategy_forms(session), edits::can_tidy(session));
    let (verdict, assumptions) = (report.verdict, report.assumptions);
    Checked { verdict, assumptions, diagnostics, counts, functions, faults, strategies, can_tidy }
}

/// `diagnostics` has the gravest first.
fn faults(
    session: &Session,
    functions: &[FunctionSummary],
    diagnostics: &[Diagnostic],
) -> Vec<Option<Severity>> {
    let problems = diagnostics.iter().rev().filter(|found| found.severity != Severity::Note);
    let found = problems.filter_map(|found| Some((found.function.as_deref()?, found.severity)));
    // Where such a function ends is not known, so its error names none.
    let module = &session.module;
    let unreadable = module.functions.iter().filter(|(_, function)| function.unreadable);
    let unreadable = unreadable.map(|(id, _)| (module.view(id).name(), Severity::Error));
    let gravest: FxHashMap<_, _> = found.chain(unreadable).collect();
    functions.iter().map(|function| gravest.get(&*function.name).copied()).collect()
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
