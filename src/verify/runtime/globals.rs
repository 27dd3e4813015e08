//! Globals that hold a reference across a safepoint, and are no roots.

use rustc_hash::{FxHashMap, FxHashSet};

use super::references::References;
use super::survey::{GlobalUse, Survey, seen_from};
use crate::diagnostic::{Code, Diagnostic, Role};
use crate::ir::*;
use crate::verify::finding::Words;
use crate::verify::invocation::Invocation;
use crate::verify::{Epoch, Point, Safepoints};

const ADVICE: &str = "Register it with the runtime before it first holds one. If the collector finds it by \
                      itself, give it `\"gc-root\"` in the description.";

/// One finding for each global, at the first load that can give an old address.
pub fn unregistered(
    references: References,
    safepoints: &Safepoints,
    survey: &Survey,
) -> Vec<Diagnostic> {
    let (graph, mut findings) = (references.graph, IndexMap::<Symbol, Diagnostic>::default());
    let mut stores: FxHashMap<_, Vec<InstId>> = FxHashMap::default();
    for store in references.stores() {
        references
            .globals(store.pointer)
            .for_each(|field| stores.entry(field).or_default().push(store.id));
    }
    let mut escaped = FxHashSet::default();
    for (id, inst) in graph.insts() {
        let is_load = matches!(inst.op, Op::Load(_)) && references.holds_gc_pointer(inst.ty);
        let pointers = if is_load { &inst.operands[..1] } else { inst.uses() };
        for (name, offset) in pointers.iter().flat_map(|it| references.globals(it.value)) {
            let Some(used) =
                survey.globals.get(&name).filter(|_| !references.runtime.roots.contains(&name))
            else {
                continue;
            };
            let earlier = stores.get(&(name, offset)).into_iter().flatten().rev().take(MAX_STORES);
            let store =
                earlier.copied().find(|&it| graph.dominates(Value::Inst(it), Point::Before(id)));
            let global = Watched { references, safepoints, name, offset, used };
            let found = match is_load {
                true => global.loaded(id, store),
                false
                    if used.escape == Some((graph.view.id, inst.span)) && escaped.insert(name) =>
                {
                    global.lent(inst)
                }
                false => None,
            };
            if let Some(found) = found.filter(|it| {
                findings.get(&name).is_none_or(|known| known.is_unsure && !it.is_unsure)
            }) {
                findings.insert(name, found);
            }
        }
    }
    findings.into_values().collect()
}

/// Of the stores to one global in one function, only so many are looked at for each load.
const MAX_STORES: usize = 64;

struct Watched<'w, 'a> {
    references: References<'w, 'a>,
    safepoints: &'w Safepoints,
    name: Symbol,
    offset: Option<i64>,
    used: &'w GlobalUse,
}

impl Watched<'_, '_> {
    fn name(&self) -> &str {
        &self.references.graph.view.module.symbols[self.name]
    }

    fn registrations(&self) -> impl Iterator<Item = (FunctionId, InstId)> {
        let covers = |bytes: &Option<std::ops::Range<i64>>| {
            bytes.as_ref().zip(self.offset).is_none_or(|(it, at)| it.contains(&at))
        };
        self.used
            .registrations
            .iter()
            .filter(move |(.., bytes)| covers(bytes))
            .map(|&(function, call, _)| (function, call))
    }

    /// `store` is the last before `load` on every path, if this function has one.
    fn loaded(&self, load: InstId, store: Option<InstId>) -> Option<Diagnostic> {
        let (graph, epochs) = (self.references.graph, &self.safepoints.epochs);
        let (view, &(stored, after_store)) =
            (graph.view, self.used.stores.iter().max_by_key(|it| it.1.is_some())?);
        let since = store.map_or(Epoch::default(), |store| epochs.of(Value::Inst(store)));
        let passed = epochs
            .first_between(since, epochs.at(Point::Before(load)))
            .map(|it| self.safepoints.call_of(it));
        if store.is_some() && passed.is_none() {
            return None;
        }
        let own = |call: InstId| view.body[call].span;
        let (why, safepoint) = match self.registrations().next() {
            None => {
                // A callee that stores it may do so after all its safepoints.
                let callee = |call: InstId| Invocation::of(view.module, &view.body[call])?.function;
                let stores_it = |call| {
                    self.used
                        .stores
                        .iter()
                        .any(|((function, _), _)| Some(*function) == callee(call))
                };
                let before_load =
                    passed.filter(|&call| store.is_some() || !stores_it(call)).map(own);
                (
                    "is never registered as a root",
                    before_load.or(after_store.map(|it| seen_from(view, (stored.0, it)))),
                )
            }
            Some(_) if self.used.is_unregistered_again => ("is not a root all the time", None),
            Some(_) => {
                let is_late = |(function, call): (FunctionId, InstId)| {
                    function == view.id
                        && passed.is_some_and(|passed| {
                            let is_foreseen = self.safepoints.is_foreseen(&view.body[passed])
                                && own(passed) == own(call);
                            !is_foreseen
                                && graph.dominates(Value::Inst(passed), Point::Before(call))
                        })
                };
                (store.is_some() && self.registrations().all(is_late)).then_some(())?;
                ("is registered as a root only afterwards", passed.map(own))
            }
        };
        let is_shown = safepoint.is_some()
            && self.used.escape.is_none()
            && passed.is_none_or(|it| self.safepoints.is_sure(it));
        let holds = if safepoint.is_some() { "holds" } else { "may hold" };
        let message =
            format!("`@{}` {holds} a reference across a safepoint, and {why}", self.name());
        let stored = store.map_or(seen_from(view, stored), own);
        let mut diagnostic =
            Diagnostic::suspicion(is_shown, Code::UnregisteredRoot, own(load), message).label(
                Role::Definition,
                stored,
                "a reference goes into it here",
            );
        if let Some(span) = safepoint {
            diagnostic = diagnostic.label(Role::Safepoint, span, "objects may move here");
        }
        let reads = format!("{} reads the old address", Words(view).name(Value::Inst(load)));
        Some(diagnostic.label(Role::Use, own(load), reads).help(ADVICE))
    }

    /// Its address goes where loads and stores of it cannot be told.
    fn lent(&self, inst: &Inst) -> Option<Diagnostic> {
        let module = self.references.graph.view.module;
        let Global::Variable(id) = *module.globals.get(&self.name)? else { return None };
        let is_typed = module.variables[id].kind == VariableKind::Global
            && self.references.holds_gc_pointer(module.variables[id].value_type);
        ((is_typed || !self.used.stores.is_empty()) && self.used.registrations.is_empty()).then(|| {
            let message = format!("`@{}` can hold a reference and is handed on here, but is not seen to be registered as a root", self.name());
            Diagnostic::unsure(Code::UnregisteredRoot, inst.span, message).help(ADVICE)
        })
    }
}
