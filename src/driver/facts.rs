//! What depends on more than one function. Each is worked out once, when it is first needed.

use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Session;
use crate::analysis::Outline;
use crate::ir::{ConstId, FunctionId, FunctionView, Op};
use crate::strategy::{Statepoints, Strategy};
use crate::verify::{CalleeFacts, Callees, hazards};

#[derive(Default)]
pub(super) struct ModuleFacts {
    /// By unit: whether the rewrite changes any function, in which case it strips them all.
    pub strips: OnceLock<Vec<bool>>,
    pub dead_addresses: OnceLock<FxHashMap<ConstId, ConstId>>,
    /// Set once each `gc.result` whose name depends on the others is declared.
    pub results_named: OnceLock<()>,
    outline: OnceLock<Outline>,
    pub callees: CalleeFacts,
    tracks_pointers: OnceLock<bool>,
    usual_strategy: OnceLock<Option<Strategy>>,
    involved: OnceLock<FxHashSet<FunctionId>>,
}

impl Session {
    pub fn outline(&self) -> &Outline {
        self.facts.outline.get_or_init(|| Outline::new(&self.module))
    }

    /// A function without a known strategy has LLVM's GC pointers or, if it has dealings with the
    /// rest of the module, those of the rest.
    pub fn strategy_of(&self, view: FunctionView) -> Strategy {
        let tag_mask = self.runtime.as_ref().map_or(0, |runtime| runtime.tag_mask);
        Strategy { tag_mask, ..self.named_or_usual_strategy(view) }
    }

    fn named_or_usual_strategy(&self, view: FunctionView) -> Strategy {
        if let Some(own) = self.strategies.of(view) {
            return own.clone();
        }
        let standard = Strategy::standard("");
        let usual = self.facts.usual_strategy.get_or_init(|| {
            let mut used = self.functions_with_gc().map(|(_, strategy)| strategy);
            used.find(|it| it.statepoints != Statepoints::Unused && !it.manages(0)).cloned()
        });
        let usual = usual.as_ref().filter(|it| it.address_spaces != standard.address_spaces);
        match usual.filter(|usual| {
            self.facts.involved.get_or_init(|| self.involved(usual)).contains(&view.id)
        }) {
            Some(usual) => Strategy { address_spaces: usual.address_spaces.clone(), ..standard },
            None => standard,
        }
    }

    /// The functions that name another with a body, are named by one, or load or are given a GC pointer by a call.
    fn involved(&self, strategy: &Strategy) -> FxHashSet<FunctionId> {
        let (module, mut involved) = (&self.module, FxHashSet::default());
        for id in module.definitions() {
            for inst in module.functions[id].body.insts.values() {
                let named =
                    inst.operands.iter().filter_map(|operand| module.as_function(operand.value));
                involved.extend(
                    named.filter(|&it| module.functions[it].is_defined()).flat_map(|it| [id, it]),
                );
                let is_source = matches!(inst.op, Op::Call(_) | Op::Load(_));
                involved.extend(
                    (is_source && strategy.holds_gc_pointer(&module.types, inst.ty)).then_some(id),
                );
            }
        }
        involved
    }

    /// What the findings in any function may depend on, other than its callees.
    #[cfg(feature = "worker")]
    pub(super) fn shared_facts(&self) -> (bool, bool, Option<FxHashSet<FunctionId>>) {
        let strips = self.module.definitions().next().is_some_and(|id| self.strips(id));
        // Asking for a function without a strategy settles which are involved with the rest.
        let mut views = self.module.definitions().map(|id| self.module.view(id));
        views
            .find(|&view| self.strategies.of(view).is_none())
            .inspect(|&view| _ = self.strategy_of(view));
        (strips, self.tracks_pointers(), self.facts.involved.get().cloned())
    }

    /// Whether any function with a `gc` clause has a pointer that the checks follow.
    pub(super) fn tracks_pointers(&self) -> bool {
        let tracks = |(view, strategy)| hazards::tracks_pointers(view, strategy);
        *self.facts.tracks_pointers.get_or_init(|| self.functions_with_gc().any(tracks))
    }

    /// Whether its body only tells the machine what the runtime does.
    pub fn is_model(&self, id: FunctionId) -> bool {
        self.runtime.as_ref().is_some_and(|runtime| runtime.is_model(id))
    }

    pub(super) fn with_callees<T>(&self, ask: impl FnOnce(&Callees) -> T) -> T {
        ask(&Callees {
            module: &self.module,
            strategies: &self.strategies,
            runtime: self.runtime.as_ref(),
            as_written: self.settings.as_written,
            wraps_without_deopt: self.settings.allow_no_deopt,
            places_polls: self.settings.polls,
            body_of: &|id| self.judged_body(id),
            strategy_of: &|view| self.strategy_of(view),
            facts: &self.facts.callees,
        })
    }

    fn functions_with_gc(&self) -> impl Iterator<Item = (FunctionView<'_>, &Strategy)> {
        let views = self.module.definitions().map(|id| self.module.view(id));
        views.filter_map(|view| Some((view, self.strategies.of(view)?)))
    }
}
