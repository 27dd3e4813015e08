//! Illegal uses in plain words, and how LLVM's verifier sees them.

use rustc_hash::FxHashSet;

use super::finding::{Finding, Remedy, Words};
use super::origins::Source;
use super::{IllegalUse, Input, Point, Rules, State, States, Trace, Use, pointer_states};
use crate::diagnostic::{Code, Diagnostic, Role, Severity};
use crate::ir::{IndexSet, InstId, Op, Value};
use crate::strategy::Strategy;

/// How many inputs of a poisoned merge get a label.
const MAX_INPUT_LABELS: usize = 4;

pub fn stale_use(states: &States, illegal: &IllegalUse) -> Finding {
    let (view, value) = (states.graph.view, illegal.definition);
    let words = Words(view);
    let trace = trace_of(states, illegal);
    let (code, message, help) = describe(states, illegal, &trace);
    let severity =
        if code == Code::PointerInAggregate { Severity::Warning } else { Severity::Error };
    let mut diagnostic = Diagnostic::new(severity, code, words.place(illegal.at), message);
    diagnostic = words.used(diagnostic, illegal.at);
    let derives = format!("derives from {}", words.name(trace.root));
    let what = if trace.derivations.is_empty() { "is defined here" } else { &derives };
    diagnostic = words.collects(words.defined(diagnostic, value, what), illegal.safepoint);
    if let Some(merge) = mixing_merge(states, &trace) {
        let inputs = states.inputs(merge).filter_map(|input| Some((input.at, input.state?)));
        for (at, state) in inputs.take(MAX_INPUT_LABELS) {
            let state = if state == State::Relocated { "fresh" } else { "stale" };
            let edge = match states.graph.point(at) {
                Point::EndOf(from) => {
                    format!(" on the edge from {}", words.name(Value::Block(from)))
                }
                Point::Before(_) => String::new(),
            };
            let input = words.name(states.graph.operand(at).value);
            diagnostic =
                diagnostic.label(Role::Other, words.place(at), format!("{input} is {state}{edge}"));
        }
    }
    Finding { diagnostic: diagnostic.help(help), remedy: Some(Remedy::Relocate(illegal.at.user)) }
}

fn trace_of(states: &States, illegal: &IllegalUse) -> Trace {
    let trace = states.trace(illegal.definition, Point::Before(illegal.at.user));
    trace.expect("an illegal use reads a stale pointer")
}

/// The first instruction on the trace whose result is poisoned.
fn mixing_merge(states: &States, trace: &Trace) -> Option<InstId> {
    let mut users = trace.derivations.iter().map(|at| at.user);
    users.find(|&id| states.of_definition(Value::Inst(id)) == Some(State::Poisoned))
}

/// The code, the message and the way out.
fn describe(states: &States, illegal: &IllegalUse, trace: &Trace) -> (Code, String, &'static str) {
    const RELOCATE: &str = "After a statepoint, use only a `gc.relocate` of the pointer. Each pointer \
                            in the `\"gc-live\"` bundle can have one.";
    let (view, user) = (states.graph.view, &states.graph.view.body[illegal.at.user]);
    let words = Words(view);
    let (name, root) = (words.name(illegal.definition), words.name(trace.root));
    let safepoint = words.safepoint(illegal.safepoint);
    let is_precise = states.rules == Rules::Precise;
    let is_aggregate = view.module.types.address_space(view.type_of(trace.root)).is_none();
    let other = matches!(user.op, Op::ICmp(_)).then(|| user.operand(1 - illegal.at.index));
    let other_state = other.and_then(|other| states.at(other, trace.end));

    if is_precise && is_aggregate && view.body[illegal.safepoint].origin.is_some() {
        let message = format!("the GC pointer inside {root} is not relocated at {safepoint}");
        let help = "The rewrite tracks pointers and vectors of them, not structs or arrays. \
                    Extract the pointer before the call, and insert it again afterwards. \
                    By its source, an LLVM built with assertions aborts on any use of such a \
                    value: \"support for FCA unimplemented\".";
        (Code::PointerInAggregate, message, help)
    } else if let Some(own) = states.missed_statepoint(trace.root) {
        let own = words.safepoint(own);
        let message = format!("{root} is the address as of {own}, but {safepoint} has run since");
        let help = "A `gc.relocate` or `gc.result` speaks for its own statepoint, wherever it \
                    stands. Put it directly after that one, and relocate it again at the next.";
        (Code::LateRelocate, message, help)
    } else if illegal.state == State::Poisoned {
        let message = format!(
            "{name} is poisoned: it mixes a fresh pointer with {root}, stale since {safepoint}"
        );
        (Code::PoisonedUse, message, "Merge only relocated pointers, or compare it only with null.")
    } else if let Some(other) = other.filter(|_| is_precise && other_state > Some(State::Relocated))
    {
        let message = format!(
            "{name} and {} went stale at different safepoints, so one object can differ from itself",
            words.name(other)
        );
        let help = "Relocate both, or compare before the first safepoint.";
        (Code::CompareAcrossGenerations, message, help)
    } else if let Some(other) = other {
        let help = match states.origins.source(other) {
            Source::Fixed => {
                "A stale pointer can be compared with `null`, but with no other \
                              constant. An `addrspacecast` of null need not be null."
            }
            _ => RELOCATE,
        };
        let other = words.name(other);
        let message =
            format!("{name} is compared with {other}, but {safepoint} may have moved its object");
        (Code::UnrelocatedUse, message, help)
    } else if trace.derivations.is_empty() {
        let message = format!("{name} is used after {safepoint}, which may have moved its object");
        (Code::UnrelocatedUse, message, RELOCATE)
    } else {
        let message =
            format!("{name} derives from {root}, whose object {safepoint} may have moved");
        (Code::UnrelocatedUse, message, RELOCATE)
    }
}

/// The verdicts of both rule sets on one body.
pub struct Comparison<'s, 'a> {
    precise: &'s States<'a>,
    llvm: States<'a>,
    llvm_users: FxHashSet<InstId>,
}

impl<'s, 'a> Comparison<'s, 'a> {
    /// `None` if there is nothing on which the two could differ, as after a correct rewrite.
    pub fn new(precise: &'s States<'a>, strategy: &Strategy) -> Option<Self> {
        let graph = &precise.graph;
        let is_held = |(at, value)| {
            precise.origins.is_tracked(value)
                && precise.epochs.crossed(value, graph.point(at)).is_some()
        };
        let is_any_held =
            || !strategy.manages(1) || graph.insts().any(|(id, _)| graph.uses(id).any(is_held));
        let may_differ = graph.has_dead_edges()
            || !precise.illegal_uses.is_empty()
            || (precise.epochs.has_safepoints() && is_any_held());
        let llvm = may_differ.then(|| pointer_states(graph.view, Rules::Llvm, strategy))?;
        let llvm_users = llvm.illegal_uses.iter().map(|illegal| illegal.at.user).collect();
        Some(Comparison { precise, llvm, llvm_users })
    }

    /// What LLVM's verifier says of a use that the precise rules forbid, if not the same.
    pub fn remark(&self, illegal: &IllegalUse) -> Option<String> {
        if self.llvm_users.contains(&illegal.at.user) {
            return None;
        }
        let trace = trace_of(self.precise, illegal);
        Some(match trace.derivations.iter().find(|at| self.llvm_users.contains(&at.user)) {
            Some(at) => format!(
                "LLVM's safepoint verifier reports this earlier, where {} is defined.",
                Words(self.precise.graph.view).name(Value::Inst(at.user))
            ),
            None => "LLVM's safepoint verifier does not report this use.".into(),
        })
    }

    /// A note at each instruction that only LLVM's rules forbid.
    pub fn false_alarms(&self) -> impl Iterator<Item = (Use, Diagnostic)> {
        let illegal = &self.precise.illegal_uses;
        let mut settled: IndexSet<_> =
            self.precise.stale_derivations(illegal.iter().map(|u| u.definition));
        settled.extend(illegal.iter().map(|illegal| illegal.at.user));
        let alarms =
            self.llvm.illegal_uses.iter().filter(move |alarm| settled.insert(alarm.at.user));
        alarms.map(|alarm| {
            let words = Words(self.precise.graph.view);
            let (name, why) = (words.name(alarm.definition), self.why_safe(alarm));
            let message = format!(
                "LLVM's safepoint verifier rejects this use of {name}, but it is safe: {why}"
            );
            let note = Diagnostic::note(Code::LlvmFalseAlarm, words.place(alarm.at), message);
            let note = words.defined(note, alarm.definition, "is defined here");
            (alarm.at, words.collects(note, alarm.safepoint))
        })
    }

    /// A note at each compare that LLVM accepts on some runs only. It may judge a phi before it has
    /// seen that all inputs are stale, and does not then revisit what another block derives from it.
    pub fn varying_alarms(&self) -> impl Iterator<Item = (Use, Diagnostic)> {
        let (llvm, graph) = (&self.llvm, &self.llvm.graph);
        let is_unrelocated = |at| llvm.of_use(at) == Some(State::Unrelocated);
        let is_settled_late = move |input: Input| {
            let start = llvm.epochs.start(llvm.epochs.at(graph.point(input.at)));
            input.state.is_some() && start.is_some_and(|start| start.join.is_some())
        };
        let varies = move |at: Use| {
            let derived = graph.operand(at).value.inst().filter(|&id| llvm.derives(id))?;
            let body = graph.view.body;
            let phi = body[derived].operand(0).inst().filter(|&id| body[id].is_phi())?;
            let is_elsewhere = graph.positions[phi].block != graph.positions[derived].block;
            let is_merge = llvm.inputs(phi).filter(|input| input.state.is_some()).count() > 1;
            (is_elsewhere && is_merge && llvm.inputs(phi).any(is_settled_late)).then_some(at)
        };
        let reported: FxHashSet<_> =
            self.precise.illegal_uses.iter().map(|illegal| illegal.at.user).collect();
        let is_accepted = move |id| !self.llvm_users.contains(&id) && !reported.contains(&id);
        let compares = graph.insts().filter(|(_, inst)| matches!(inst.op, Op::ICmp(_)));
        compares.filter_map(move |(user, _)| {
            let sides = [0, 1].map(|index| Use { user, index });
            (is_accepted(user) && sides.into_iter().all(is_unrelocated)).then_some(())?;
            let at = sides.into_iter().find_map(varies)?;
            let words = Words(graph.view);
            let message = format!(
                "LLVM's safepoint verifier may reject this use of {} on some runs, but it is safe: \
                 on every path, both sides went stale together",
                words.name(graph.operand(at).value)
            );
            Some((at, Diagnostic::note(Code::LlvmFalseAlarm, words.place(at), message)))
        })
    }

    fn why_safe(&self, alarm: &IllegalUse) -> &'static str {
        let (precise, user) = (self.precise, &self.precise.graph.view.body[alarm.at.user]);
        let is_null = |index| precise.origins.source(user.operand(index)) == Source::Null;
        match (precise.of_use(alarm.at), &user.op) {
            _ if !precise.graph.is_live(alarm.at.user) => "this code can never run",
            _ if !precise.origins.is_tracked(alarm.definition) => {
                "the function's strategy does not manage this address space"
            }
            (None, _) => "it points at nothing that can move",
            (Some(State::Relocated), _) => "no statepoint that can run comes between",
            (_, Op::ICmp(_)) if is_null(0) || is_null(1) => "it is compared with null",
            (_, Op::ICmp(_)) => "on every path, both sides went stale together",
            (_, Op::Select | Op::Freeze) => "nothing relies on the address in the result",
            _ => "it takes out no pointer whose address matters",
        }
    }
}
