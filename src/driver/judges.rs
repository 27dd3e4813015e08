//! The list of judges, and what each is shown of one function.

use std::borrow::Cow;
use std::cell::LazyCell;

use super::{Outcome, Session, Status, stale_uses};
use crate::analysis::{CallClass, POLL_FUNCTION, classify_call};
use crate::diagnostic::{Code, Diagnostic, Role, Severity};
use crate::fix::{self, WrittenFunction};
use crate::ir::{Body, DenseId, IndexSet, Inst, InstId, Op, Symbol};
use crate::strategy::{Statepoints, Strategy};
use crate::verify::addresses::{self, Subject};
use crate::verify::{self, Finding, ReachableCode, Rules, Safepoints, States, hazards, lowering};

/// Working out a fix takes a pass over the function, so only its first findings get one.
const MAX_FIXES: usize = 20;

type Judge = fn(&Case) -> Vec<Finding>;

/// Each with the rules under which it speaks.
const JUDGES: [(&[Rules], Judge); 10] = [
    (&[Rules::Precise, Rules::Llvm], stale_uses::judge),
    (&[Rules::Precise], |case| plain(hazards::nonnull_across_casts(case.source.graph.view))),
    (&[Rules::Precise], |case| {
        plain(hazards::mismatched_calls(&case.source.graph, &case.strategy))
    }),
    (&[Rules::Precise], invariant_pointers),
    (&[Rules::Precise], hidden_roots),
    (&[Rules::Precise], |case| hazards::in_written_relocates(&case.source)),
    (&[Rules::Precise], losses_in_the_rewrite),
    (&[Rules::Precise], inserted_bases),
    (&[Rules::Precise], beyond_llc),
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
    if outcome.status == Status::IllFormed || session.is_model(outcome.id) {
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
        // What a pass has inserted, such as a poll, has no text to edit.
        let is_written = |id: InstId| id.index() < source.graph.view.body.insts.len();
        let remedy = finding.remedy.filter(|remedy| remedy.inst().is_none_or(is_written));
        match remedy.map_or(Err(None), |remedy| fix::fix(written, remedy)) {
            Ok(fix) => finding.diagnostic.fixes.push(fix),
            Err(why) => finding.diagnostic.help.extend(why.map(str::to_owned)),
        }
    }
}

fn plain(diagnostics: impl IntoIterator<Item = Diagnostic>) -> Vec<Finding> {
    diagnostics.into_iter().map(Finding::from).collect()
}

/// What the collector does not learn of: addresses in hiding, and calls that are no statepoints.
fn hidden_roots(Case { session, outcome, strategy, source, .. }: &Case) -> Vec<Finding> {
    let view = source.graph.view;
    if view.function.gc.is_some() {
        if session.strategies.of(view).is_none() {
            return Vec::new();
        }
        let has_no_statepoints =
            strategy.statepoints == Statepoints::Unused && !source.epochs.has_safepoints();
        if has_no_statepoints
            || (strategy.statepoints != Statepoints::Unused && !session.tracks_pointers())
        {
            return Vec::from_iter(hazards::nothing_checked(view, strategy));
        }
    }
    let body = session.judged_body(outcome.id);
    let prepared = match &body {
        Some(Cow::Owned(body)) => Some(session.states(session.module.view_with(outcome.id, body))),
        _ => None,
    };
    let states = prepared.as_ref().unwrap_or(source);
    session.with_callees(|callees| {
        let (graph, summaries) = (&states.graph, &|id| callees.summary(id));
        let safepoints = &Safepoints::new(graph, strategy, callees);
        let mut findings = addresses::findings(Subject {
            graph,
            strategy,
            safepoints,
            runtime: callees.runtime,
            summaries,
        });
        findings.extend(hazards::unreported_safepoints(states, strategy, safepoints, callees));
        findings.extend(verify::runtime::findings(states, strategy, safepoints, callees));
        explain_foreseen_polls(graph.view.body, safepoints, &mut findings);
        findings
    })
}

/// A poll that was not asked for stands in neither the text nor its rewrite.
fn explain_foreseen_polls(body: &Body, safepoints: &Safepoints, findings: &mut [Finding]) {
    const HELP: &str = "The runtime collects at polls, so the checks count on those that LLVM would \
        place. Turn on Place polls, or pass `--polls`, to see them.";
    let polls = body.insts.values().filter(|inst| safepoints.is_foreseen(inst));
    let polls = LazyCell::new(|| IndexSet::from_iter(polls.map(|inst| inst.span)));
    for Finding { diagnostic, .. } in findings {
        let mut blamed = diagnostic.labels.iter().filter(|label| label.role == Role::Safepoint);
        if diagnostic.severity != Severity::Note && blamed.any(|it| polls.contains(&it.span)) {
            diagnostic.help.push(HELP.into());
        }
    }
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

fn beyond_llc(Case { session, outcome, .. }: &Case) -> Vec<Finding> {
    let view = outcome.view(&session.module);
    plain(lowering::unsupported_target(view).into_iter().chain(lowering::resumed_tokens(view)))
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

fn invariant_pointers(Case { session, outcome, source, after, .. }: &Case) -> Vec<Finding> {
    let is_kept = |inst: &Inst| {
        session.module.attachments[inst.metadata].get(Symbol::INVARIANT_LOAD).is_some()
    };
    let has_promises = outcome
        .after
        .body
        .insts
        .values()
        .any(|inst| matches!(inst.op, Op::Load(_)) && is_kept(inst));
    plain(
        has_promises
            .then(|| hazards::invariant_pointers(after.as_ref().unwrap_or(source)))
            .into_iter()
            .flatten(),
    )
}
