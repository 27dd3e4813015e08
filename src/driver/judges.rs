//! The list of judges, and what each is shown of one function.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::{Outcome, Session, Status, stale_uses};
use crate::analysis::{CallClass, POLL_FUNCTION, classify_call};
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::fix::{self, WrittenFunction};
use crate::ir::{Inst, InstId, Op};
use crate::strategy::{Statepoints, Strategy};
use crate::verify::hazards::{self, CollectingFunctions, Compilation};
use crate::verify::{self, Finding, ReachableCode, Rules, States};

/// Working out a fix takes a pass over the function, so only its first findings get one.
const MAX_FIXES: usize = 20;

type Judge = fn(&Case) -> Vec<Finding>;

/// Each with the rules under which it speaks.
const JUDGES: [(&[Rules], Judge); 8] = [
    (&[Rules::Precise, Rules::Llvm], stale_uses::judge),
    (&[Rules::Precise], |case| plain(hazards::nonnull_across_casts(case.source.graph.view))),
    (&[Rules::Precise], |case| plain(hazards::forgotten_gc(&case.source))),
    (&[Rules::Precise], hidden_roots),
    (&[Rules::Precise], |case| hazards::in_written_relocates(&case.source)),
    (&[Rules::Precise], losses_in_the_rewrite),
    (&[Rules::Precise], inserted_bases),
    (&[Rules::Precise, Rules::Llvm], unpolled_cycles),
];

/// One well-formed function, as it was written and as the passes left it.
pub(super) struct Case<'s> {
    pub session: &'s Session,
    pub outcome: &'s Outcome,
    pub strategy: Strategy,
    pub source: States<'s>,
    /// `None` if no pass can have changed the state of a pointer.
    pub after: Option<States<'s>>,
}

pub fn judge(session: &Session, outcome: &Outcome) -> Vec<Diagnostic> {
    if outcome.status == Status::IllFormed {
        return Vec::new();
    }
    let view = session.module.view(outcome.id);
    let is_changed =
        !outcome.safepoints.is_empty() || session.settings.mem2reg || outcome.polls.is_some();
    let after = is_changed.then(|| session.states(outcome.view(&session.module)));
    let (strategy, source) = (session.strategy_of(view), session.states(view));
    let case = Case { session, outcome, strategy, source, after };

    let judges = JUDGES.iter().filter(|(rules, _)| rules.contains(&case.source.rules));
    let mut findings: Vec<_> = judges.flat_map(|(_, judge)| judge(&case)).collect();
    // That warning says it too.
    if findings.iter().any(|found| found.diagnostic.code == Code::PointerInAggregate) {
        findings.retain(|found| found.diagnostic.code != Code::OptAsserts);
    }
    findings
        .sort_by_key(|found| (found.diagnostic.severity == Severity::Note, found.diagnostic.span));
    add_fixes(&case, &mut findings);
    findings.into_iter().map(|finding| finding.diagnostic).collect()
}

fn add_fixes(Case { session, strategy, source, .. }: &Case, findings: &mut [Finding]) {
    let Session { text, strategies, .. } = session;
    let whole = LazyCell::new(|| ReachableCode::whole(source.graph.view));
    for finding in findings.iter_mut().filter(|found| found.remedy.is_some()).take(MAX_FIXES) {
        let written = WrittenFunction { text, states: source, whole: &whole, strategy, strategies };
        let fix = finding.remedy.and_then(|remedy| fix::fix(written, remedy));
        finding.diagnostic.fixes.extend(fix);
    }
}

fn plain(diagnostics: impl IntoIterator<Item = Diagnostic>) -> Vec<Finding> {
    diagnostics.into_iter().map(Finding::from).collect()
}

fn hidden_roots(case @ Case { session, outcome, strategy, source, .. }: &Case) -> Vec<Finding> {
    let has_statepoints =
        strategy.statepoints == Statepoints::Rewritten || source.epochs.has_safepoints();
    if outcome.after.gc.is_none() || !has_statepoints {
        return Vec::new();
    }
    let after = &outcome.after.body;
    let slots = after.in_order().filter(|(_, inst)| matches!(inst.op, Op::Alloca { .. }));
    let slots: FxHashSet<_> = slots.map(|(id, _)| id).collect();
    let collecting = || CollectingFunctions::new(&session.module, &session.strategies);
    let compilation = Compilation {
        strategy,
        safepoints: &plain_safepoints(case),
        keeps_slot: &|slot| slots.contains(&slot),
        collecting: session.facts.collecting.get_or_init(collecting),
    };
    hazards::hidden_roots(source, &compilation)
}

/// The calls that the rewrite wrapped or, where it did not run, would have to.
fn plain_safepoints(Case { outcome, source, .. }: &Case) -> FxHashSet<InstId> {
    if outcome.status == Status::Rewritten {
        return outcome.safepoints.iter().map(|safepoint| safepoint.call).collect();
    }
    let view = source.graph.view;
    let calls = view.body.walk().map(|(_, id)| id);
    calls.filter(|&id| classify_call(view, &view.body[id]) == Some(CallClass::Safepoint)).collect()
}

fn losses_in_the_rewrite(Case { session, outcome, strategy, source, .. }: &Case) -> Vec<Finding> {
    let view = outcome.view(&session.module);
    let queries =
        (outcome.status == Status::Rewritten).then(|| hazards::in_pointer_queries(source));
    let calls = outcome.safepoints.iter().map(|safepoint| &view.body[safepoint.call]);
    let lost = calls.flat_map(|call| {
        [hazards::dropped_bundles(view, strategy, call), hazards::lost_ways_of_passing(view, call)]
    });
    let aggregate = outcome
        .safepoints
        .first()
        .and_then(|_| hazards::asserted_aggregate(source.graph.view, strategy));
    plain(queries.into_iter().flatten().chain(lost.flatten()).chain(aggregate))
}

fn inserted_bases(case: &Case) -> Vec<Finding> {
    let checks = [hazards::in_inserted_relocates, hazards::in_inserted_shuffles];
    plain(case.after.iter().flat_map(|after| checks.map(|check| check(after))).flatten())
}

fn unpolled_cycles(Case { session, outcome, strategy, .. }: &Case) -> Vec<Finding> {
    let view = outcome.view(&session.module);
    let has_collector = view.function.gc.is_some() && strategy.statepoints != Statepoints::Unused;
    if !session.settings.require_polls || !has_collector || view.name() == POLL_FUNCTION {
        return Vec::new();
    }
    let is_safepoint = |inst: &Inst| match classify_call(view, inst) {
        Some(CallClass::Statepoint) => true,
        Some(CallClass::Safepoint) => matches!(outcome.status, Status::Refused(_)),
        _ => false,
    };
    plain(verify::unpolled_cycles(view, &is_safepoint))
}
