//! What the functions of a module do for their callers: whether they collect, and their summaries.

use std::borrow::Cow;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::addresses::{self, Subject, Summary};
use super::finding::Words;
use super::invocation::{Invocation, function_behind};
use super::runtime::Survey;
use super::safepoints::Safepoints;
use super::{ReachableCode, Rules};
use crate::analysis::{CallClass, Leaf, POLL_FUNCTION, classify_call, is_library_function};
use crate::ir::*;
use crate::program::{Collects, Runtime};
use crate::source::Span;
use crate::strategy::{Strategies, Strategy};

/// Functions that call each other in a ring are summarised at most this often.
const MAX_ROUNDS: usize = 3;
/// How many merges and functions are followed back from the callee of an indirect call.
const MAX_TARGETS: usize = 64;

/// A call that collects, in some function of the module.
#[derive(Clone)]
pub struct Site {
    pub function: FunctionId,
    pub span: Span,
    /// Such as "reaches the call to `@poll` in `@f`".
    pub words: String,
    /// The function that is itself the cause, and the words for a call of that one.
    pub own_words: Option<(FunctionId, &'static str)>,
    pub label: &'static str,
    /// Otherwise it is only not known to be a leaf.
    pub is_sure: bool,
}

impl Site {
    /// What `callee`, which reaches it, does.
    pub fn words_for(&self, callee: Option<FunctionId>) -> &str {
        self.own_words
            .filter(|&(cause, _)| Some(cause) == callee)
            .map_or(&self.words, |(_, words)| words)
    }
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
    /// The only functions that will be asked about, with all that they call. `None` stands for all.
    scope: Option<IndexSet<FunctionId>>,
    has_gc: OnceLock<bool>,
    reaches: OnceLock<FxHashMap<FunctionId, Reach>>,
    summaries: OnceLock<FxHashMap<FunctionId, Summary>>,
    address_taken: OnceLock<FxHashMap<TypeId, IndexSet<FunctionId>>>,
    suspects: OnceLock<FxHashSet<FunctionId>>,
    survey: OnceLock<Survey>,
}

#[cfg(feature = "worker")]
impl CalleeFacts {
    pub fn within(scope: IndexSet<FunctionId>) -> CalleeFacts {
        CalleeFacts { scope: Some(scope), ..CalleeFacts::default() }
    }
}

/// All that the callers of a function can tell of its body.
#[cfg(feature = "worker")]
#[derive(PartialEq)]
pub struct Interface {
    sites: [Option<(String, bool)>; 2],
    summary: Option<Summary>,
}

/// The module, and how it will be compiled.
pub struct Callees<'c> {
    pub module: &'c Module,
    pub strategies: &'c Strategies,
    pub runtime: Option<&'c Runtime>,
    /// No rewrite follows.
    pub as_written: bool,
    pub wraps_without_deopt: bool,
    /// Otherwise, a poll that a body holds is only foreseen from the runtime's description.
    pub places_polls: bool,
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

    /// What a call may reach, whatever it is marked as.
    pub fn reach_of(&self, view: FunctionView, call: &Invocation) -> Reach {
        if let Some(function) = call.function {
            let is_known = self.runtime.is_some() || self.module.functions[function].is_defined();
            return if is_known { self.reach(function) } else { Reach::default() };
        }
        let targets = self.targets(view, call);
        let sites = Vec::from_iter(targets.iter().map(|&target| self.reach(target).any()));
        let is_sure = sites.iter().all(|site| site.as_ref().is_some_and(|site| site.is_sure));
        let found = sites.into_iter().zip(&targets).find_map(|(site, &target)| {
            let (site, name) = (site?, self.module.view(target).name());
            let words = format!("may call `@{name}`, which {}", site.words_for(Some(target)));
            Some(Site { is_sure, words, own_words: None, ..site })
        });
        Reach { returning: found.or_else(|| self.lost_call(view, call, &targets)), unwinding: None }
    }

    fn lost_call(
        &self,
        view: FunctionView,
        call: &Invocation,
        targets: &[FunctionId],
    ) -> Option<Site> {
        (self.runtime.is_some() && targets.is_empty() && !call.is_asm()).then(|| Site {
            function: view.id,
            span: call.inst.span,
            words: "calls a function that the program does not show".into(),
            own_words: None,
            label: "through this pointer",
            is_sure: false,
        })
    }

    /// What an indirect call may call: the functions that are merged into its callee or else, in a
    /// program with a described runtime, all of its type whose address is taken.
    fn targets(&self, view: FunctionView, call: &Invocation) -> Vec<FunctionId> {
        if self.runtime.is_none() || call.is_asm() {
            return Vec::new();
        }
        let (mut values, mut named) =
            (IndexSet::from_iter([call.inst.operand(call.callee_position)]), Vec::new());
        for next in 0..MAX_TARGETS {
            let Some(&value) = values.get_index(next) else { return named };
            match view.body.definition(value) {
                Some(phi) if phi.is_phi() => {
                    values.extend(phi.incoming().map(|(input, _)| input.value))
                }
                Some(select) if select.op == Op::Select => {
                    values.extend([select.operand(1), select.operand(2)])
                }
                _ if let Some(function) = function_behind(self.module, value) => {
                    named.push(function)
                }
                _ if self.module.is_zero(value) || self.module.is_undefined(value) => {}
                _ => break,
            }
        }
        let ty = self.module.types.intern(Type::Function(call.signature.clone()));
        let taken = self.facts.address_taken.get_or_init(|| address_taken(self.module));
        taken.get(&ty).into_iter().flatten().copied().collect()
    }

    /// Whether the runtime's description shows that a call cannot collect.
    pub fn never_collects(&self, call: &Invocation) -> bool {
        call.routine(self.runtime).is_some_and(|routine| routine.collects == Collects::Never)
            && call.function.is_some_and(|function| self.reach(function).any().is_none())
    }

    /// Whether anything in the program suggests that `function` collects.
    pub fn is_suspect(&self, function: FunctionId) -> bool {
        let suspects = || {
            let views = self.module.definitions().map(|id| self.module.view(id));
            let calls =
                views.flat_map(|view| view.body.insts.values().map(move |inst| (view, inst)));
            let is_telling = |&(view, inst): &(FunctionView, &Inst)| match classify_call(view, inst)
            {
                Some(CallClass::Safepoint) => view.name() == POLL_FUNCTION,
                class => class == Some(CallClass::Statepoint),
            };
            calls
                .filter(is_telling)
                .filter_map(|(_, inst)| Invocation::of(self.module, inst)?.function)
                .collect()
        };
        self.reach(function).any().is_some()
            || self.facts.suspects.get_or_init(suspects).contains(&function)
    }

    pub(super) fn survey(&self, runtime: &Runtime) -> &Survey {
        self.facts.survey.get_or_init(|| Survey::new(self, runtime))
    }

    /// What the description says of `function`, where that is not left to a body.
    fn described_site(&self, runtime: &Runtime, id: FunctionId) -> Option<Site> {
        let (function, routine) = (&self.module.functions[id], runtime.routine(id));
        let (is_sure, words) = match routine.map(|routine| routine.collects) {
            Some(Collects::Always) => (true, "collects"),
            _ if function.has_written_body() || function.intrinsic.is_some() => return None,
            _ if is_library_function(self.module, function) => return None,
            Some(Collects::Never) => return None,
            Some(Collects::Unsaid) => (true, "is no leaf in the runtime's description"),
            None => (false, "is neither defined nor described"),
        };
        let function = routine.map_or(id, |routine| routine.described_at);
        let (own_words, words) = (
            Some((id, words)),
            format!("reaches `@{}`, which {words}", self.module.view(id).name()),
        );
        let span = self.module.functions[function].name_span;
        Some(Site { function, span, words, own_words, label: "it is declared here", is_sure })
    }

    /// `None` if its summary depends on the order in which a ring of functions is gone through.
    #[cfg(feature = "worker")]
    pub fn interface(&self, function: FunctionId) -> Option<Interface> {
        let Reach { returning, unwinding } = self.reach(function);
        let sites = [returning, unwinding].map(|site| site.map(|site| (site.words, site.is_sure)));
        let has_ring = self.callees_first(&[function]).1;
        (!has_ring).then(|| Interface { sites, summary: self.summary(function).cloned() })
    }

    fn definitions(&self) -> Vec<FunctionId> {
        let is_in_scope =
            |id: &FunctionId| self.facts.scope.as_ref().is_none_or(|scope| scope.contains(id));
        self.module.definitions().filter(is_in_scope).collect()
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
        for (id, _) in
            self.module.functions.iter().filter(|&(id, _)| self.module.linked_function(id) == id)
        {
            let site = self.runtime.and_then(|runtime| self.described_site(runtime, id));
            pending.extend(
                site.map(|site| reaches.entry(id).or_default().add(&site, true)).map(|_| id),
            );
        }
        for function in self.definitions() {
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
                let is_caught =
                    inst.successors().nth(1).is_some_and(|pad| returning.contains(&pad));
                let is_sure = class == CallClass::Statepoint
                    || (class == CallClass::Safepoint && view.function.gc.is_some());
                let has_body = call.callee().is_some_and(Function::is_defined);
                let is_described = call.routine(self.runtime).is_some();
                let is_marked =
                    matches!(class, CallClass::Leaf(Leaf::MarkedCall | Leaf::MarkedCallee));
                let site = match call.function {
                    Some(callee)
                        if is_described
                            || (has_body && !is_sure)
                            || (is_marked && self.runtime.is_some()) =>
                    {
                        callers.entry(callee).or_default().push((function, returns, is_caught));
                        continue;
                    }
                    None if is_marked && self.runtime.is_some() => {
                        let words = format!("reaches an indirect call in `@{}`", view.name());
                        Site {
                            function,
                            span: inst.span,
                            words,
                            own_words: None,
                            label: "it is marked as a leaf",
                            is_sure: false,
                        }
                    }
                    _ if matches!(class, CallClass::Leaf(_)) => continue,
                    _ => {
                        let words =
                            format!("reaches {} in `@{}`", Words(view).safepoint(id), view.name());
                        Site {
                            function,
                            span: inst.span,
                            words,
                            own_words: None,
                            label: "the safepoint inside",
                            is_sure,
                        }
                    }
                };
                let is_news = reaches.entry(function).or_default().add(&site, returns);
                pending.extend(is_news.then_some(function));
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
        let (mut order, mut has_ring) = self.callees_first(&self.definitions());
        // What a ring comes to depends on where it is entered, and that must not depend on the scope.
        if has_ring && self.facts.scope.is_some() {
            (order, has_ring) = self.callees_first(&Vec::from_iter(self.module.definitions()));
            order.retain(|id| self.facts.scope.iter().any(|scope| scope.contains(id)));
        }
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
                    runtime: self.runtime,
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
    fn callees_first(&self, callers: &[FunctionId]) -> (Vec<FunctionId>, bool) {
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
        let mut stack = vec![(None, Vec::from_iter(callers.iter().copied().flat_map(callees_of)))];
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
        view.function.is_defined() && !self.runtime.is_some_and(|it| it.is_model(id)) && {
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

/// The functions that are named other than as a callee, by their type.
fn address_taken(module: &Module) -> FxHashMap<TypeId, IndexSet<FunctionId>> {
    let insts = module.functions.values().flat_map(|function| function.body.insts.values());
    let operands = insts.flat_map(|inst| {
        let callee = Invocation::of(module, inst).map(|call| call.callee_position);
        inst.uses().iter().enumerate().filter(move |&(index, _)| Some(index) != callee)
    });
    let used = operands.filter_map(|(_, operand)| operand.value.constant());
    let roots = used.chain(module.variables.values().filter_map(|variable| variable.value));
    let mut taken: FxHashMap<_, IndexSet<_>> = FxHashMap::default();
    for id in module
        .constants_within(roots)
        .into_iter()
        .filter_map(|it| function_behind(module, Value::Const(it)))
    {
        taken.entry(module.functions[id].ty).or_default().insert(id);
    }
    taken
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
