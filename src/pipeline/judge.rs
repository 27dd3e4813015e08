//! Judges the pointers of one function, before and after the rewrite, and places every finding in
//! the source. What the source shows is not reported again for the rewritten body.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::{Outcome, Session, Status};
use crate::analysis::{CallClass, classify_call};
use crate::api;
use crate::diagnostic::{Code, Diagnostic, Severity};
use crate::fix::{self, Scene};
use crate::ir::{FunctionView, InstId, Op};
use crate::source::Span;
use crate::strategy::{Statepoints, Strategy};
use crate::verify::hazards::{self, Collectors, Setting};
use crate::verify::{
    self, Comparison, Finding, LiveGraph, MAX_FINDINGS, Rules, States, pointer_states,
};

/// Working out a fix takes a pass over the function, so only its first findings get one.
const MAX_FIXES: usize = 20;

pub fn function(session: &Session, outcome: &Outcome) -> Vec<Diagnostic> {
    if outcome.status == Status::IllFormed {
        return Vec::new();
    }
    let view = session.module.view(outcome.id);
    let (source, strategy) = (session.states(view), &session.strategy_of(view));
    let mut judge =
        Judge { session, outcome, strategy, findings: Vec::new(), judged: FxHashSet::default() };
    judge.illegal_uses(&source, true);
    if source.rules == Rules::Precise {
        judge.hazards(&source);
    }
    if !outcome.safepoints.is_empty() || session.settings.mem2reg {
        judge.rewritten(&source, &session.states(outcome.view(&session.module)));
    }
    judge.finish(&source)
}

impl Session {
    /// Under the chosen rules. `view` must be well-formed, and may be a rewritten body.
    pub fn states<'a>(&self, view: FunctionView<'a>) -> States<'a> {
        let is_llvm = self.settings.rules == api::Rules::Llvm;
        pointer_states(
            view,
            if is_llvm { Rules::Llvm } else { Rules::Precise },
            &self.strategy_of(view),
        )
    }

    /// A function without a known strategy is judged as LLVM would.
    pub(super) fn strategy_of(&self, view: FunctionView) -> Strategy {
        self.strategies.of(view).cloned().unwrap_or_else(|| Strategy::standard(""))
    }
}

struct Judge<'s> {
    session: &'s Session,
    outcome: &'s Outcome,
    strategy: &'s Strategy,
    findings: Vec<Finding>,
    /// The operands of the source on which there is a verdict already.
    judged: FxHashSet<Span>,
}

impl Judge<'_> {
    fn add(&mut self, diagnostics: Vec<Diagnostic>) {
        self.findings.extend(diagnostics.into_iter().map(Finding::from));
    }

    fn illegal_uses(&mut self, states: &States, is_source: bool) {
        let (graph, view) = (&states.graph, states.graph.view);
        let is_precise = states.rules == Rules::Precise;
        let comparison = is_precise.then(|| Comparison::new(states, self.strategy)).flatten();
        // The rewrite hands a stale pointer on to its own instructions, which is no second fault.
        let has_cause = !is_source && !self.judged.is_empty();
        let mut compares = FxHashSet::default();
        let mut shown = states.illegal_uses.iter().filter(|illegal| {
            let span = graph.operand(illegal.at).span;
            let is_new = if span.is_empty() { !has_cause } else { self.judged.insert(span) };
            let is_compare = matches!(view.body[illegal.at.user].op, Op::ICmp(_));
            is_new && (!is_compare || compares.insert(illegal.at.user))
        });
        for illegal in shown.by_ref().take(MAX_FINDINGS) {
            let mut finding = verify::stale_use(states, illegal);
            finding
                .diagnostic
                .help
                .extend(comparison.as_ref().and_then(|both| both.remark(illegal)));
            finding.remedy = finding.remedy.filter(|_| is_source);
            self.findings.push(finding);
        }
        if let hidden @ 1.. = shown.count() {
            let message =
                format!("`@{}` has {hidden} more illegal uses, which are not listed", view.name());
            self.add(vec![Diagnostic::note(Code::LimitExceeded, view.function.name_span, message)]);
        }
        let alarms = comparison
            .iter()
            .flat_map(|both| both.false_alarms().chain(both.varying_alarms()))
            .take(MAX_FINDINGS);
        let alarms = alarms.filter(|(at, _)| is_source || !graph.operand(*at).span.is_empty());
        let alarms: Vec<_> =
            alarms.map(|(_, note)| note).filter(|note| !self.is_noted(note)).collect();
        self.add(alarms);
    }

    fn is_noted(&self, note: &Diagnostic) -> bool {
        self.judged.contains(&note.span)
            || self.findings.iter().any(|other| {
                (other.diagnostic.code, other.diagnostic.span) == (note.code, note.span)
            })
    }

    fn hazards(&mut self, source: &States) {
        let (session, view) = (self.session, source.graph.view);
        self.add(hazards::nonnull_across_casts(view));
        if view.function.gc.is_none() {
            return self.add(Vec::from_iter(hazards::forgotten_gc(source)));
        }
        let after = &self.outcome.after.body;
        let slots =
            after.walk().map(|(_, id)| id).filter(|&id| matches!(after[id].op, Op::Alloca { .. }));
        let slots: FxHashSet<_> = slots.collect();
        if self.strategy.statepoints == Statepoints::Rewritten || source.epochs.has_safepoints() {
            let setting = Setting {
                strategy: self.strategy,
                safepoints: &self.plain_safepoints(view),
                keeps_slot: &|slot| slots.contains(&slot),
                collectors: session
                    .collectors
                    .get_or_init(|| Collectors::new(&session.module, &session.strategies)),
            };
            self.findings.extend(hazards::hidden_roots(source, &setting));
        }
        self.findings.extend(hazards::in_written_relocates(source));
        if self.outcome.status == Status::Rewritten {
            self.add(hazards::in_pointer_queries(source));
            for safepoint in &self.outcome.safepoints {
                self.add(hazards::dropped_bundles(view, self.strategy, &view.body[safepoint.call]));
            }
        }
    }

    /// The calls that the rewrite wrapped or, where it did not run, would have to.
    fn plain_safepoints(&self, view: FunctionView) -> FxHashSet<InstId> {
        if self.outcome.status == Status::Rewritten {
            return self.outcome.safepoints.iter().map(|safepoint| safepoint.call).collect();
        }
        let calls = view.body.walk().map(|(_, id)| id);
        calls
            .filter(|&id| classify_call(view, &view.body[id]) == Some(CallClass::Safepoint))
            .collect()
    }

    fn rewritten(&mut self, source: &States, after: &States) {
        self.judged.extend(
            source.illegal_uses.iter().map(|illegal| source.graph.operand(illegal.at).span),
        );
        self.illegal_uses(after, false);
        if after.rules == Rules::Precise {
            self.add(hazards::in_inserted_relocates(after));
            self.add(hazards::in_inserted_shuffles(after));
        }
    }

    fn finish(mut self, source: &States) -> Vec<Diagnostic> {
        self.findings.sort_by_key(|found| {
            (found.diagnostic.severity == Severity::Note, found.diagnostic.span)
        });
        let Session { text, strategies, .. } = self.session;
        let whole = LazyCell::new(|| LiveGraph::whole(source.graph.view));
        for finding in
            self.findings.iter_mut().filter(|found| found.remedy.is_some()).take(MAX_FIXES)
        {
            let scene =
                Scene { text, states: source, whole: &whole, strategy: self.strategy, strategies };
            finding
                .diagnostic
                .fixes
                .extend(finding.remedy.and_then(|remedy| fix::fix(scene, remedy)));
        }
        self.findings.into_iter().map(|finding| finding.diagnostic).collect()
    }
}
