//! What the checks of one function must know of all the others.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::references::References;
use crate::ir::*;
use crate::program::{Barrier, Layout, Runtime};
use crate::source::Span;
use crate::verify::invocation::Invocation;
use crate::verify::{Callees, Point, ReachableCode, Rules, Safepoints};

/// How many parameters, results and globals are followed back from one pointer.
const MAX_NODES: usize = 256;

/// A place in any function of the program.
pub type Place = (FunctionId, Span);

/// Where an object can have come from.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Node {
    Allocation(Place, Layout),
    Param(FunctionId, usize),
    Result(FunctionId),
    Global(Symbol),
    Unknown,
}

#[derive(Default)]
pub struct GlobalUse {
    /// Stores of references that can move, each with a safepoint that follows it, if one does.
    pub stores: Vec<(Place, Option<Span>)>,
    /// Each call that registers it, with the bytes. `None` if those are not known.
    pub registrations: Vec<(FunctionId, InstId, Option<Range<i64>>)>,
    pub is_unregistered_again: bool,
    /// A place where its address goes out of sight.
    pub escape: Option<Place>,
}

#[derive(Default)]
pub struct Survey {
    pub globals: FxHashMap<Symbol, GlobalUse>,
    /// For each offset, a store of a reference there, into an object that another function made.
    pub later_stores: FxHashMap<i64, Place>,
    /// The functions that hand a parameter to the barrier, and whether they always do.
    pub barriers: FxHashMap<FunctionId, (Barrier, bool)>,
    flows: FxHashMap<Node, IndexSet<Node>>,
}

impl Survey {
    pub fn new(callees: &Callees, runtime: &Runtime) -> Survey {
        let (module, mut survey) = (callees.module, Survey::default());
        for id in module.definitions().filter(|&id| !runtime.is_model(id)) {
            let Some(body) = (callees.body_of)(id) else { continue };
            let view = module.view_with(id, &body);
            let (graph, strategy) =
                (&ReachableCode::new(view, Rules::Precise), &(callees.strategy_of)(view));
            let references = References { graph, strategy, runtime };
            survey.note_stores(references, &Safepoints::new(graph, strategy, callees));
            graph.insts().for_each(|(id, inst)| survey.note_uses(references, id, inst));
        }
        survey
    }

    /// The allocations from which the object at `pointer` may come, and whether there may be others.
    pub fn allocations(
        &self,
        references: References,
        pointer: Value,
    ) -> (Vec<(Place, Layout)>, bool) {
        let mut nodes = IndexSet::from_iter([node(references, pointer)]);
        let mut next = 0;
        while let Some(known) = nodes.get_index(next).filter(|_| next < MAX_NODES) {
            match self.flows.get(known) {
                Some(sources) => nodes.extend(sources.iter().take(MAX_NODES).cloned()),
                None if matches!(known, Node::Allocation(..)) => {}
                None => _ = nodes.insert(Node::Unknown),
            }
            next += 1;
        }
        let is_open = next == MAX_NODES || nodes.contains(&Node::Unknown);
        let made = nodes.into_iter().filter_map(|node| match node {
            Node::Allocation(place, layout) => Some((place, layout)),
            _ => None,
        });
        (made.collect(), is_open)
    }

    fn flow(&mut self, references: References, value: Value, into: Node) {
        let sources = references.sources(value).into_iter().filter(|(source, _)| source.is_local());
        let nodes =
            sources.map(
                |(it, offset)| if offset == Some(0) { node(references, it) } else { Node::Unknown },
            );
        self.flows.entry(into).or_default().extend(nodes);
    }

    fn note_stores(&mut self, references: References, safepoints: &Safepoints) {
        let (graph, view) = (references.graph, references.graph.view);
        for store in references.stores().filter(|store| references.can_move(store.value.value)) {
            let place = (view.id, view.body[store.id].span);
            for (name, _) in references.globals(store.pointer) {
                let next =
                    next_safepoint(graph, safepoints, store.id).map(|call| view.body[call].span);
                self.globals.entry(name).or_default().stores.push((place, next));
                self.flow(references, store.value.value, Node::Global(name));
            }
            for (object, offset) in references.sources(store.pointer) {
                let is_later = references.is_gc_pointer(store.pointer)
                    && references.allocation(object).is_none();
                self.later_stores.extend(offset.filter(|_| is_later).map(|offset| (offset, place)));
            }
        }
    }

    fn note_uses(&mut self, references: References, id: InstId, inst: &Inst) {
        let view = references.graph.view;
        let call = Invocation::of(view.module, inst)
            .filter(|call| call.callee().is_none_or(|it| it.intrinsic.is_none()));
        let kept = match (&call, &inst.op) {
            (Some(call), _) => call.args,
            (_, Op::Ret) => &inst.operands[..],
            (_, Op::Store(_)) => &inst.operands[..1],
            _ => return,
        };
        let routine = call.as_ref().and_then(|call| call.routine(Some(references.runtime)));
        for (index, &Operand { value, .. }) in kept.iter().enumerate() {
            if references.is_gc_pointer(value) {
                let param = call.as_ref().and_then(|call| Some(Node::Param(call.function?, index)));
                let into = param.or((inst.op == Op::Ret).then_some(Node::Result(view.id)));
                into.into_iter().for_each(|into| self.flow(references, value, into));
            }
            let barrier = routine.and_then(|it| it.barrier).filter(|it| it.argument == index);
            if let (Some(barrier), Value::Param(param)) = (barrier, value) {
                let mut exits = references.graph.insts().filter(|(_, inst)| inst.op == Op::Ret);
                let is_sure = exits.all(|(exit, _)| {
                    references.graph.dominates(Value::Inst(id), Point::Before(exit))
                });
                self.barriers
                    .insert(view.id, (Barrier { argument: param.index(), ..barrier }, is_sure));
            }
            for (name, offset) in references
                .globals(value)
                .filter(|_| view.module.types.is_pointer(view.type_of(value)))
            {
                let used = self.globals.entry(name).or_default();
                match routine.and_then(|it| it.registers.as_ref()).zip(call.as_ref()) {
                    Some(((at, size), call)) if *at == index => {
                        let bytes = offset.zip(size.value(&|index| call.number(index)));
                        used.registrations.push((
                            view.id,
                            id,
                            bytes.map(|(at, size)| at..at.saturating_add(size)),
                        ));
                    }
                    _ if routine.is_some_and(|it| it.unregisters == Some(index)) => {
                        used.is_unregistered_again = true
                    }
                    _ => _ = used.escape.get_or_insert((view.id, inst.span)),
                }
            }
        }
    }
}

fn node(references: References, source: Value) -> Node {
    let view = references.graph.view;
    if let Some((call, layout, _)) = references.allocation(source) {
        return Node::Allocation((view.id, view.body[call].span), layout);
    }
    let loaded = view.body.definition(source).filter(|inst| matches!(inst.op, Op::Load(_)));
    let global = loaded.and_then(|load| view.module.linked_global(load.operand(0)));
    match (source, references.call_behind(source).and_then(|(_, call)| call.known_body())) {
        (Value::Param(param), _) => Node::Param(view.id, param.index()),
        (_, Some(callee)) => Node::Result(callee),
        _ => global.map_or(Node::Unknown, |(name, _)| Node::Global(name)),
    }
}

/// The first safepoint that some path from `after` is found to reach.
fn next_safepoint(graph: &ReachableCode, safepoints: &Safepoints, after: InstId) -> Option<InstId> {
    let at = graph.positions[after];
    let (mut pending, mut seen) = (vec![(at.block, at.index as usize + 1)], FxHashSet::default());
    while let Some((block, start)) = pending.pop().filter(|_| seen.len() < MAX_NODES) {
        let rest = graph.view.body[block].insts[start..].iter().copied().take(MAX_NODES);
        if let Some(call) = rest.into_iter().find(|id| safepoints.calls.contains_key(id)) {
            return Some(call);
        }
        pending.extend(
            graph
                .cfg
                .successors(block)
                .iter()
                .filter(|&&next| seen.insert(next))
                .map(|&next| (next, 0)),
        );
    }
    None
}

/// `place` as a finding in the function of `view` must give it.
pub fn seen_from(view: FunctionView, (function, span): Place) -> Span {
    view.function.refer_to(&view.module.functions[function], span)
}
