//! Stores of references that the write barrier does not see before the next safepoint or return.

use rustc_hash::FxHashSet;

use super::references::{References, Store};
use super::survey::Survey;
use crate::analysis::Table;
use crate::diagnostic::{Code, Diagnostic, Role};
use crate::ir::*;
use crate::verify::finding::Words;
use crate::verify::invocation::Invocation;
use crate::verify::{Point, Safepoints};

/// How many instructions are looked at on the way back from a card's index, or from a condition.
const MAX_SLICE: usize = 32;
/// How many barriers before a store, in its block, may stand for one after it.
const MAX_EARLIER: usize = 8;

const POLLED: &str = "LLVM puts a poll on a loop's back edge, and before a function's first call, even if \
                      that is the barrier. Let the barrier follow the store at once, and some other call precede both.";

/// What matters on the way from a store.
#[derive(Clone, Copy)]
enum Event {
    Barrier(Mark),
    /// A safepoint, or the end of the function.
    Deadline,
    /// A poll that LLVM would put right before a barrier, if it were asked to place polls.
    ForeseenPoll,
}

/// What a barrier is shown.
#[derive(Clone, Copy)]
struct Mark {
    pointer: Value,
    is_field: bool,
    /// Otherwise it is a helper that calls the barrier only sometimes.
    is_sure: bool,
}

pub fn missing(
    references: References,
    safepoints: &Safepoints,
    survey: &Survey,
) -> Vec<Diagnostic> {
    let (graph, view) = (references.graph, references.graph.view);
    if !references.runtime.has_barrier {
        return Vec::new();
    }
    let barriers = graph.insts().filter(|(_, inst)| mark(references, survey, inst).is_some());
    let (barriers, mut events) = (FxHashSet::from_iter(barriers.map(|it| it.1.span)), Vec::new());
    for (id, inst) in graph.insts() {
        let is_deadline =
            safepoints.calls.contains_key(&id) || matches!(inst.op, Op::Ret | Op::Resume);
        let is_foreseen = safepoints.is_foreseen(inst) && barriers.contains(&inst.span);
        let deadline = if is_foreseen { Event::ForeseenPoll } else { Event::Deadline };
        let own = mark(references, survey, inst)
            .map(Event::Barrier)
            .into_iter()
            .chain(is_deadline.then_some(deadline));
        events.extend(own.map(|event| (graph.positions[id].block.index() as u32, (id, event))));
    }
    let events = Table::new(view.body.blocks.len(), &events);
    let mut search =
        Search { references, safepoints, events, budget: 100_000 + 50 * view.body.insts.len() };

    let stores = references.stores().filter(|store| references.can_move(store.value.value));
    let stores = stores
        .map(|store| (store, true))
        .chain(copies(references, survey).map(|copy| (copy, false)));
    let mut findings = Vec::new();
    for (store, is_sure) in stores.filter(|(store, _)| references.is_gc_pointer(store.pointer)) {
        findings.extend(search.check(store, is_sure));
        if search.budget == 0 {
            let message =
                format!("`@{}` has too many stores for their barriers to be found", view.name());
            findings.insert(
                0,
                Diagnostic::unsure(Code::LimitExceeded, view.function.name_span, message),
            );
            break;
        }
    }
    findings
}

/// Copies of bytes that may hold references, each with its source for a value.
fn copies(references: References, survey: &Survey) -> impl Iterator<Item = Store> {
    let view = references.graph.view;
    let may_hold = move |pointer: Value| {
        references.sources(pointer).into_iter().any(|(object, _)| {
            match view.body.definition(object) {
                Some(&Inst { op: Op::Alloca { allocated, .. }, .. }) => {
                    references.holds_gc_pointer(allocated)
                }
                _ => {
                    let (allocations, is_open) = survey.allocations(references, object);
                    let is_scanned = allocations.iter().any(|(_, layout)| layout.may_scan(None));
                    references.is_gc_pointer(object) && (is_open || is_scanned)
                }
            }
        })
    };
    references.graph.insts().filter_map(move |(id, inst)| {
        let is_copy = view.module.intrinsic_of(inst) == Some(Intrinsic::Copy)
            || matches!(view.module.callee_name(inst), "memcpy" | "memmove");
        let &[to, from, ..] = inst.args() else { return None };
        (is_copy && may_hold(from.value) && may_hold(to.value)).then_some(Store {
            id,
            value: from,
            pointer: to.value,
        })
    })
}

fn mark(references: References, survey: &Survey, inst: &Inst) -> Option<Mark> {
    let (view, runtime) = (references.graph.view, references.runtime);
    if let Some(call) = Invocation::of(view.module, inst) {
        let described =
            call.routine(Some(runtime)).and_then(|routine| Some((routine.barrier?, true)));
        let (barrier, is_sure) =
            described.or_else(|| survey.barriers.get(&call.function?).copied())?;
        return Some(Mark {
            pointer: call.args.get(barrier.argument)?.value,
            is_field: barrier.takes_field,
            is_sure,
        });
    }
    let card = inst
        .operands
        .get(1)
        .filter(|_| matches!(inst.op, Op::Store(_)) && !runtime.card_tables.is_empty())?;
    let inputs = slice(references, card.value);
    let is_table = |&value: &Value| {
        references.globals(value).any(|(name, _)| runtime.card_tables.contains(&name))
    };
    let pointer = inputs.iter().copied().find(|&value| references.is_gc_pointer(value))?;
    inputs.iter().any(is_table).then_some(Mark { pointer, is_field: false, is_sure: true })
}

/// The values from which `value` is computed, as far back as the GC pointers among them.
fn slice(references: References, value: Value) -> IndexSet<Value> {
    let mut values = IndexSet::from_iter([value]);
    for next in 0..MAX_SLICE {
        let Some(&value) = values.get_index(next) else { break };
        let inst = references
            .graph
            .view
            .body
            .definition(value)
            .filter(|_| !references.is_gc_pointer(value));
        values.extend(inst.into_iter().flat_map(Inst::uses).map(|operand| operand.value));
    }
    values
}

struct Search<'s, 'a> {
    references: References<'s, 'a>,
    safepoints: &'s Safepoints,
    /// By block, in order.
    events: Table<(InstId, Event)>,
    budget: usize,
}

impl Search<'_, '_> {
    fn covers(&self, mark: Mark, store: Store) -> bool {
        let (references, body) = (self.references, self.references.graph.view.body);
        let [marked, written] = [mark.pointer, store.pointer].map(|it| references.object(it));
        let loaded_from = |value| {
            body.definition(value).filter(|it| matches!(it.op, Op::Load(_))).map(|it| it.operand(0))
        };
        let is_same = marked == written
            || loaded_from(marked).is_some_and(|slot| loaded_from(written) == Some(slot));
        is_same
            && (!mark.is_field
                || references.nearest(mark.pointer).1 == references.nearest(store.pointer).1)
    }

    /// Whether the object was allocated, or shown to the barrier, since the last safepoint.
    fn is_known(&self, store: Store, earlier: &[(InstId, Event)]) -> bool {
        let (references, epochs) = (self.references, &self.safepoints.epochs);
        let now = epochs.at(Point::Before(store.id));
        let is_fresh = |&(object, _): &(Value, _)| {
            let made = references.allocation(object).filter(|&(.., is_pinned)| !is_pinned);
            made.is_some_and(|(call, ..)| {
                epochs.of(Value::Inst(call)) == now || self.is_just_made(call, store.id)
            })
        };
        let marks = earlier.iter().rev().take(MAX_EARLIER).map_while(|&(_, event)| match event {
            Event::Barrier(mark) => Some(mark),
            Event::Deadline | Event::ForeseenPoll => None,
        });
        references.sources(store.pointer).iter().all(is_fresh)
            || marks.into_iter().any(|mark| mark.is_sure && self.covers(mark, store))
    }

    /// Where a fast and a slow allocation meet, a new epoch begins although neither object has aged.
    fn is_just_made(&self, call: InstId, store: InstId) -> bool {
        let (graph, epochs) = (self.references.graph, &self.safepoints.epochs);
        let join = epochs.start(epochs.at(Point::Before(store))).and_then(|start| start.join);
        let made = epochs.of(Value::Inst(call));
        join.is_some_and(|join| {
            !graph.dominators.dominates(graph.positions[call].block, join)
                && graph
                    .cfg
                    .reachable_predecessors(join)
                    .any(|from| epochs.at(Point::EndOf(from)) == made)
        })
    }

    /// Unless `is_sure`, what is stored may be no reference.
    fn check(&mut self, store: Store, is_sure: bool) -> Option<Diagnostic> {
        let (references, graph) = (self.references, self.references.graph);
        let (at, body) = (graph.positions[store.id], graph.view.body);
        let own = &self.events[at.block.index()];
        let start = own.partition_point(|&(id, _)| graph.positions[id].index <= at.index);
        if self.is_known(store, &own[..start]) {
            return None;
        }
        let concerned = [store.pointer, store.value.value].map(|it| references.object(it));
        let (mut pending, mut seen) = (vec![(at.block, start)], FxHashSet::default());
        let (mut deadline, mut is_sometimes_met, mut is_filtered) = (None, false, false);
        let mut poll = None;
        'paths: while let Some((block, start)) = pending.pop() {
            for &(id, event) in &self.events[block.index()][start..] {
                self.budget = self.budget.checked_sub(1)?;
                match event {
                    Event::Barrier(mark) if !self.covers(mark, store) => {}
                    Event::Barrier(mark) => {
                        (is_sometimes_met, is_filtered) = (true, is_filtered || !mark.is_sure);
                        if mark.is_sure {
                            continue 'paths;
                        }
                    }
                    Event::ForeseenPoll => poll = poll.or(Some(id)),
                    Event::Deadline => {
                        deadline.get_or_insert(id);
                        continue 'paths;
                    }
                }
            }
            self.budget = self.budget.checked_sub(1)?;
            let condition = body
                .terminator(block)
                .and_then(|it| body[it].operands.first())
                .filter(|_| graph.cfg.successors(block).len() > 1);
            let is_concerned = |&value: &Value| {
                references.is_gc_pointer(value) && concerned.contains(&references.object(value))
            };
            is_filtered |=
                condition.is_some_and(|it| slice(references, it.value).iter().any(is_concerned));
            pending.extend(
                graph
                    .cfg
                    .successors(block)
                    .iter()
                    .filter(|&&next| seen.insert(next))
                    .map(|&next| (next, 0)),
            );
        }
        let Some(deadline) = deadline else { return Some(parted_by_poll(body, store, poll?)) };
        Some(self.finding(store, deadline, is_sure, is_sometimes_met && is_filtered))
    }

    fn finding(
        &self,
        store: Store,
        deadline: InstId,
        is_sure: bool,
        is_filtered: bool,
    ) -> Diagnostic {
        let view = self.references.graph.view;
        let (words, is_safepoint) = (Words(view), self.safepoints.calls.contains_key(&deadline));
        let (value, object) =
            (words.name(store.value.value), words.name(self.references.object(store.pointer)));
        let what = if is_sure {
            format!("{value} is stored in")
        } else {
            "this may copy references into".into()
        };
        let until =
            if is_safepoint { words.safepoint(deadline) } else { "the function ends".into() };
        let how = if is_filtered {
            "the write barrier does not always run"
        } else {
            "no write barrier runs"
        };
        let message = format!("{what} {object}, and {how} before {until}");
        let diagnostic = Diagnostic::suspicion(
            is_sure && !is_filtered,
            Code::MissingBarrier,
            view.body[store.id].span,
            message,
        );
        let diagnostic = match is_safepoint {
            true => words.collects(diagnostic, deadline),
            false => diagnostic.label(
                Role::Other,
                view.body[deadline].span,
                "the caller may collect after this",
            ),
        };
        diagnostic.help(match is_filtered {
            true => "This is safe if the test leaves the barrier out only where the collector does not need it.".into(),
            false if view.body[deadline].reason() == Some(Reason::Poll) => POLLED.into(),
            false => format!("The collector may not look at {object} again unless the barrier shows it. Call the barrier after the store."),
        })
    }
}

fn parted_by_poll(body: &Body, store: Store, poll: InstId) -> Diagnostic {
    let message = "if you place polls with LLVM, one will stand between this store and its barrier";
    Diagnostic::note(Code::MissingBarrier, body[store.id].span, message)
        .label(Role::Safepoint, body[poll].span, "the poll would come before this")
        .help(POLLED)
}
