//! The illegal uses of one function, before and after the rewrite. What the source shows is not
//! reported again for the rewritten body.

use rustc_hash::FxHashSet;

use super::judges::Case;
use crate::diagnostic::{Code, Diagnostic};
use crate::ir::Op;
use crate::source::Span;
use crate::strategy::Strategy;
use crate::verify::{self, Comparison, Finding, MAX_FINDINGS, Rules, States};

pub(super) fn judge(Case { strategy, source, after, .. }: &Case) -> Vec<Finding> {
    let mut uses = StaleUses { strategy, findings: Vec::new(), judged: FxHashSet::default() };
    uses.add(source, true);
    if let Some(after) = after {
        let illegal = source.illegal_uses.iter();
        uses.judged.extend(illegal.map(|illegal| source.graph.operand(illegal.at).span));
        uses.add(after, false);
    }
    uses.findings
}

struct StaleUses<'s> {
    strategy: &'s Strategy,
    findings: Vec<Finding>,
    /// The operands of the source on which there is a verdict already.
    judged: FxHashSet<Span>,
}

impl StaleUses<'_> {
    fn add(&mut self, states: &States, is_source: bool) {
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
            let remark = comparison.as_ref().and_then(|both| both.remark(illegal));
            finding.diagnostic.help.extend(remark);
            finding.remedy = finding.remedy.filter(|_| is_source);
            self.findings.push(finding);
        }
        if let hidden @ 1.. = shown.count() {
            let message =
                format!("`@{}` has {hidden} more illegal uses, which are not listed", view.name());
            let note = Diagnostic::unsure(Code::LimitExceeded, view.function.name_span, message);
            self.findings.push(note.into());
        }
        let alarms = comparison.iter().flat_map(|it| it.false_alarms().chain(it.varying_alarms()));
        let alarms = alarms.take(MAX_FINDINGS);
        let alarms = alarms.filter(|(at, _)| is_source || !graph.operand(*at).span.is_empty());
        let alarms: Vec<_> =
            alarms.map(|(_, note)| note).filter(|note| !self.is_noted(note)).collect();
        self.findings.extend(alarms.into_iter().map(Finding::from));
    }

    fn is_noted(&self, note: &Diagnostic) -> bool {
        let mut others = self.findings.iter().map(|other| &other.diagnostic);
        self.judged.contains(&note.span)
            || others.any(|other| (other.code, other.span) == (note.code, note.span))
    }
}
