//! Which functions of a module can reach a safepoint, whatever their callers believe.

use rustc_hash::FxHashMap;

use crate::analysis::{CallClass, Cfg, Leaf, classify_call};
use crate::ir::{FunctionId, IndexMap, Inst, InstId, Module, Op};
use crate::strategy::{Statepoints, Strategies};
use crate::verify::graph::ReachableCode;

/// A call in some function of the module.
#[derive(Clone, Copy)]
pub struct Site {
    pub function: FunctionId,
    pub call: InstId,
}

/// A call that is taken for a leaf although its callee reaches `safepoint`.
#[derive(Clone, Copy)]
pub struct FalseLeaf {
    pub why: Leaf,
    pub safepoint: Site,
}

/// For each function that can reach a safepoint by direct calls, the nearest one.
pub struct CollectingFunctions(FxHashMap<FunctionId, Site>);

impl CollectingFunctions {
    pub fn new(module: &Module, strategies: &Strategies) -> CollectingFunctions {
        let mut reached: IndexMap<FunctionId, Site> = IndexMap::default();
        let mut callers: FxHashMap<FunctionId, Vec<FunctionId>> = FxHashMap::default();
        for function in module.definitions() {
            let view = module.view(function);
            let is_rewritten =
                strategies.of(view).is_some_and(|s| s.statepoints == Statepoints::Rewritten);
            let cfg = Cfg::new(view.body);
            // After a panic or an abort, no caller looks at its pointers again.
            let may_return = |block| {
                let end = view.body.terminator(block).map(|end| &view.body[end].op);
                cfg.is_reachable(block) && end != Some(&Op::Unreachable)
            };
            for (_, call) in view.body.walk().filter(|&(block, _)| may_return(block)) {
                let inst = &view.body[call];
                let Some(class) = classify_call(view, inst) else { continue };
                if class == CallClass::Statepoint || (class == CallClass::Safepoint && is_rewritten)
                {
                    reached.insert(function, Site { function, call });
                    break;
                }
                if let Some(callee) =
                    inst.callee().and_then(|callee| module.as_function(callee.value))
                {
                    callers.entry(callee).or_default().push(function);
                }
            }
        }
        let mut next = 0;
        while let Some((callee, &site)) = reached.get_index(next) {
            for caller in callers.remove(callee).unwrap_or_default() {
                reached.entry(caller).or_insert(site);
            }
            next += 1;
        }
        CollectingFunctions(reached.into_iter().collect())
    }

    /// The safepoint that `call` is known to reach.
    pub(super) fn reached_by(&self, module: &Module, call: &Inst) -> Option<Site> {
        self.0.get(&module.as_function(call.callee()?.value)?).copied()
    }

    pub(super) fn false_leaves(&self, graph: &ReachableCode) -> IndexMap<InstId, FalseLeaf> {
        let view = graph.view;
        let calls = graph.insts().filter_map(|(id, inst)| {
            let safepoint = self.reached_by(view.module, inst)?;
            let CallClass::Leaf(why) = classify_call(view, inst)? else { return None };
            Some((id, FalseLeaf { why, safepoint }))
        });
        calls.collect()
    }
}
