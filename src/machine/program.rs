//! The bodies that a run may enter, with what is worked out about them once.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Site, exits};
use crate::analysis::POLL_FUNCTION;
use crate::ir::*;
use crate::program::Runtime;
use crate::source::Span;
use crate::strategy::Strategy;

/// Every body in it must be well formed. A call to a definition that is missing ends the run.
pub struct Program<'a> {
    pub module: &'a Module,
    pub runtime: Option<&'a Runtime>,
    codes: IndexMap<FunctionId, Code<'a>>,
}

pub struct Code<'a> {
    pub view: FunctionView<'a>,
    pub strategy: Strategy,
    /// The relocates of each statepoint, on either edge.
    pairs: FxHashMap<InstId, Vec<(InstId, Relocation)>>,
    pub(super) awaited_zeros: FxHashSet<Span>,
}

impl<'a> Program<'a> {
    pub fn new(
        module: &'a Module,
        runtime: Option<&'a Runtime>,
        codes: impl IntoIterator<Item = Code<'a>>,
    ) -> Self {
        Program {
            module,
            runtime,
            codes: codes.into_iter().map(|code| (code.view.id, code)).collect(),
        }
    }

    pub fn code(&self, function: FunctionId) -> Option<&Code<'a>> {
        self.codes.get(&function)
    }

    pub fn codes(&self) -> impl Iterator<Item = &Code<'a>> {
        self.codes.values()
    }

    pub fn view(&self, site: Site) -> FunctionView<'a> {
        self.codes[&site.function].view
    }

    /// In the whole text.
    pub fn span(&self, site: Site) -> Span {
        self.view(site).function.place(self.inst(site).span)
    }

    pub fn inst(&self, site: Site) -> &'a Inst {
        &self.view(site).body[site.inst]
    }
}

impl<'a> Code<'a> {
    /// Whether the body is a changed copy of the one that was written.
    pub fn is_rewritten(&self) -> bool {
        !std::ptr::eq(self.view.body, &self.view.function.body)
    }

    /// A function without a strategy is taken to follow the standard one.
    pub fn new(view: FunctionView<'a>, strategy: Option<&Strategy>) -> Self {
        let tokens = Tokens::default();
        let mut pairs = FxHashMap::<_, Vec<_>>::default();
        for (relocate, inst) in view.body.in_order() {
            if let Some(pair) = tokens.relocation(view, inst) {
                pairs.entry(pair.statepoint).or_default().push((relocate, pair));
            }
        }
        let strategy = strategy.cloned().unwrap_or_else(|| Strategy::standard(""));
        let awaited_zeros = exits::awaited_zeros(view.module.view(view.id));
        Code { view, strategy, pairs, awaited_zeros }
    }

    pub(super) fn pairs(&self, statepoint: InstId) -> &[(InstId, Relocation)] {
        self.pairs.get(&statepoint).map_or(&[], Vec::as_slice)
    }
}

/// The other definitions that a run of `entry` could enter: all that it names, however indirectly.
pub fn reachable_functions(module: &Module, entry: FunctionId) -> Vec<FunctionId> {
    // What a poll calls is named only in the poll function.
    let polls = module.definitions().filter(|&id| module.view(id).name() == POLL_FUNCTION);
    let mut functions = IndexSet::from_iter([entry].into_iter().chain(polls));
    let (mut seen, mut next) = (FxHashSet::default(), 0);
    while let Some(&function) = functions.get_index(next) {
        next += 1;
        let insts = module.functions[function].body.insts.values();
        let values = insts.flat_map(|inst| inst.uses()).map(|operand| operand.value);
        let mut pending: Vec<_> = values.filter_map(Value::constant).collect();
        while let Some(constant) = pending.pop() {
            match &module.constants[constant].kind {
                _ if !seen.insert(constant) => {}
                ConstantKind::Global(name) => match module.globals.get(&module.linked(*name)) {
                    Some(&Global::Function(id)) => functions.extend([id]),
                    Some(&Global::Variable(id)) => pending.extend(module.variables[id].value),
                    None => {}
                },
                ConstantKind::Aggregate(members) => pending.extend(members),
                ConstantKind::Splat(lane) => pending.push(*lane),
                ConstantKind::Expr(expr) => pending.extend(&expr.operands),
                _ => {}
            }
        }
    }
    functions.into_iter().skip(1).filter(|&id| module.functions[id].is_defined()).collect()
}
