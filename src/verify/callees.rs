//! What the functions of a module do for their callers: whether they collect, and their summaries.

use std::borrow::Cow;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::addresses::{self, Subject, Summary};
use super::finding::Words;
use super::invocation::Invocation;
use super::safepoints::Safepoints;
use super::{ReachableCode, Rules};
use crate::analysis::{CallClass, classify_call};
use crate::ir::*;
use crate::source::Span;
use crate::strategy::{Strategies, Strategy};

/// Functions that call each other in a ring are summarised at most this often.
const MAX_ROUNDS: usize = 3;

/// A call that collects, in some function of the module.
#[derive(Clone)]
pub struct Site {
    pub function: FunctionId,
    pub span: Span,
    /// Such as "the call to `@poll`".
    pub words: String,
    /// Otherwise it is only not known to be a leaf.
    pub is_sure: bool,
}

/// The nearest safepoints that a function reaches.
#[derive(Clone, Default)]
pub struct Reach {
    /// One after which it may return.
    pub returning: Option<Site>,
    /// One after which it can only unwind, or never come back.
    pub unwinding: Option<Site>,
}

impl Reach {
    pub fn any(self) -> Option<Site> {
        self.returning.or(self.unwinding)
    }

    /// Whether that is news.
    fn add(&mut self, site: &Site, returns: bool) -> bool {
        let known = if returns { &mut self.returning } else { &mut self.unwinding };
        let is_news = known.as_ref().is_none_or(|known| site.is_sure && !known.is_sure);
        if is_news {
            *known = Some(site.clone());
        }
        is_news
    }
}

/// What is worked out about all callees at once, when one is first asked about.
#[derive(Default)]
pub struct CalleeFacts {
    has_gc: OnceLock<bool>,
    reaches: OnceLock<FxHashMap<FunctionId, Reach>>,
    summaries: OnceLock<FxHashMap<FunctionId, Summary>>,
}

/// The module, and how it will be compiled.
pub struct Callees<'c> {
    pub module: &'c Module,
    pub strategies: &'c Strategies,
    /// No rewrite follows.
    pub as_written: bool,
    pub wraps_without_deopt: bool,
    /// A function's body as the rewrite gets it, unless that is ill-formed.
    pub body_of: &'c dyn Fn(FunctionId) -> Option<Cow<'c, Body>>,
    pub strategy_of: &'c dyn Fn(FunctionView) -> Strategy,
    pub facts: &'c CalleeFacts,
}

impl Callees<'_> {
    /// Whether a call that may collect will become a statepoint.
    pub fn wraps(&self, view: FunctionView, call: &Inst) -> bool {
        !self.as_written
            && self.strategies.rewriting(view).is_some()
            && (self.wraps_without_deopt || call.bundle(Symbol::DEOPT).is_some())
    }

    /// Whether any function names a strategy.
    pub fn has_gc(&self) -> bool {
        *self.facts.has_gc.get_or_init(|| self.module.functions.values().any(|it| it.gc.is_some()))
    }

    pub fn reach(&self, function: FunctionId) -> Reach {
        self.facts
            .reaches
            .get_or_init(|| self.reaches())
            .get(&function)
            .cloned()
            .unwrap_or_default()
    }

    pub fn summary(&self, function: FunctionId) -> Option<&Summary> {
        self.facts.summaries.get_or_init(|| self.summaries()).get(&function)
    }

    fn reaches(&self) -> FxHashMap<FunctionId, Reach> {
        let mut reaches: FxHashMap<FunctionId, Reach> = FxHashMap::default();
        // By callee: the caller, whether it may return after the call, and whether after an exception.
        let mut callers: FxHashMap<FunctionId, Vec<(FunctionId, bool, bool)>> =
            FxHashMap::default();
        let mut pending = Vec::new();
        for function in self.module.definitions() {
            let Some(body) = (self.body_of)(function) else { continue };
            let view = self.module.view_with(function, &body);
            let graph = ReachableCode::new(view, Rules::Precise);
            let returning = blocks_that_may_return(&graph);
            for (id, inst) in graph.insts() {
                let Some((class, call)) =
                    classify_call(view, inst).zip(Invocation::of(self.module, inst))
                else {
                    continue;
                };
                let returns = returning.contains(&graph.positions[id].block);
                let is_sure = class == CallClass::Statepoint
                    || (class == CallClass::Safepoint && view.function.gc.is_some());
                match call
                    .function
                    .filter(|_| !is_sure && call.callee().is_some_and(Function::is_defined))
                {
                    Some(callee) => {
                        let is_caught =
                            inst.successors().nth(1).is_some_and(|pad| returning.contains(&pad));
                        callers.entry(callee).or_default().push((function, returns, is_caught));
                    }
                    None if !matches!(class, CallClass::Leaf(_)) => {
                        let site = Site {
                            function,
                            span: inst.span,
                            words: Words(view).safepoint(id),
                            is_sure,
                        };
                        pending.extend(
                            reaches
                                .entry(function)
                                .or_default()
                                .add(&site, returns)
                                .then_some(function),
                        );
                    }
                    None => {}
                }
            }
        }
        let mut pending = std::collections::VecDeque::from(pending);
        while let Some(callee) = pending.pop_front() {
            let Reach { returning, unwinding } = reaches[&callee].clone();
            for &(caller, returns, is_caught) in callers.get(&callee).into_iter().flatten() {
                let reach = reaches.entry(caller).or_default();
                let on_return = returning.as_ref().is_some_and(|site| reach.add(site, returns));
                let on_unwind = unwinding.as_ref().is_some_and(|site| reach.add(site, is_caught));
                pending.extend((on_return || on_unwind).then_some(caller));
            }
        }
        reaches
    }

    fn summaries(&self) -> FxHashMap<FunctionId, Summary> {
        let (order, has_ring) = self.callees_first();
        let mut summaries = FxHashMap::default();
        for _ in 0..if has_ring { MAX_ROUNDS } else { 1 } {
            for &function in &order {
                let Some(body) = (self.body_of)(function) else { continue };
                let view = self.module.view_with(function, &body);
                let (graph, strategy) =
                    (&ReachableCode::new(view, Rules::Precise), &(self.strategy_of)(view));
                let safepoints = &Safepoints::new(graph, strategy, self);
                let summary = Summary::of(Subject {
                    graph,
                    strategy,
                    safepoints,
                    summaries: &|id| summaries.get(&id),
                });
                summaries.remove(&function);
                summaries.extend(summary.map(|summary| (function, summary)));
            }
        }
        summaries
    }

    /// The functions that are named in the module, and can take or give an address unseen. Also
    /// tells whether some of them call each other in a ring.
    fn callees_first(&self) -> (Vec<FunctionId>, bool) {
        let module = self.module;
        let callees_of = |id: FunctionId| {
            let operands = module.functions[id]
                .body
                .insts
                .values()
                .flat_map(|inst| Invocation::of(module, inst));
            let named =
                operands.filter_map(|call| call.function).chain(stored_functions(module, id));
            Vec::from_iter(named.filter(|&callee| self.needs_summary(callee)))
        };
        let (mut order, mut seen, mut done, mut has_ring) =
            (Vec::new(), FxHashSet::default(), FxHashSet::default(), false);
        let mut stack = vec![(None, Vec::from_iter(module.definitions().flat_map(callees_of)))];
        while let Some((function, rest)) = stack.last_mut() {
            match rest.pop() {
                Some(callee) if seen.insert(callee) => {
                    stack.push((Some(callee), callees_of(callee)))
                }
                Some(callee) => has_ring |= !done.contains(&callee),
                None => {
                    order.extend(*function);
                    done.extend(*function);
                    stack.pop();
                }
            }
        }
        (order, has_ring)
    }

    fn needs_summary(&self, id: FunctionId) -> bool {
        let view = self.module.view(id);
        let mut types = view.signature().params.iter().chain([&view.signature().result]);
        view.function.is_defined() && {
            let strategy = (self.strategy_of)(view);
            types.any(|&ty| addresses::is_raw(&self.module.types, &strategy, ty))
        }
    }
}

/// `mem2reg` can turn a call through a slot into a direct one.
fn stored_functions(module: &Module, id: FunctionId) -> impl Iterator<Item = FunctionId> {
    let stores =
        module.functions[id].body.insts.values().filter(|inst| matches!(inst.op, Op::Store(_)));
    stores.filter_map(|store| module.as_function(store.operand(0)))
}

fn blocks_that_may_return(graph: &ReachableCode) -> IndexSet<BlockId> {
    let exits = graph.insts().filter(|(_, inst)| inst.op == Op::Ret);
    let mut blocks: IndexSet<_> = exits.map(|(id, _)| graph.positions[id].block).collect();
    for next in 0.. {
        let Some(&block) = blocks.get_index(next) else { break };
        blocks.extend(graph.cfg.reachable_predecessors(block));
    }
    blocks
}
