//! The bodies that a run may enter, with what is worked out about them once.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Site, exits};
use crate::ir::{
    ConstantKind, FunctionId, FunctionView, Global, IndexMap, IndexSet, Inst, InstId, Module,
    Operand, Relocation, Tokens, Value,
};
use crate::source::Span;
use crate::strategy::Strategy;

/// Every body in it must be well formed. A call to a definition that is missing ends the run.
pub struct Program<'a> {
    pub module: &'a Module,
    codes: IndexMap<FunctionId, Code<'a>>,
}

pub struct Code<'a> {
    pub view: FunctionView<'a>,
    pub strategy: Strategy,
    /// What each statepoint relocates, on either edge.
    pairs: FxHashMap<InstId, Vec<Pair>>,
    pub(super) awaited_zeros: FxHashSet<Span>,
}

#[derive(Clone, Copy)]
pub(super) struct Pair {
    pub relocate: InstId,
    pub base: Operand,
    pub derived: Operand,
}

impl<'a> Program<'a> {
    pub fn new(module: &'a Module, codes: impl IntoIterator<Item = Code<'a>>) -> Self {
        Program { module, codes: codes.into_iter().map(|code| (code.view.id, code)).collect() }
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
        for (_, id) in view.body.walk() {
            if let Some(Relocation { statepoint, base, derived }) =
                tokens.relocation(view, &view.body[id])
            {
                pairs.entry(statepoint).or_default().push(Pair { relocate: id, base, derived });
            }
        }
        let strategy = strategy.cloned().unwrap_or_else(|| Strategy::standard(""));
        Code {
            view,
            strategy,
            pairs,
            awaited_zeros: exits::awaited_zeros(view.module.view(view.id)),
        }
    }

    pub(super) fn pairs(&self, statepoint: InstId) -> &[Pair] {
        self.pairs.get(&statepoint).map_or(&[], Vec::as_slice)
    }
}

/// The other definitions that a run of `entry` could enter: all that it names, however indirectly.
pub fn reachable_functions(module: &Module, entry: FunctionId) -> Vec<FunctionId> {
    let mut functions = IndexSet::from_iter([entry]);
    let (mut seen, mut next) = (FxHashSet::default(), 0);
    while let Some(&function) = functions.get_index(next) {
        next += 1;
        let insts = module.functions[function].body.insts.values();
        let values = insts.flat_map(|inst| inst.uses()).map(|operand| operand.value);
        let mut pending: Vec<_> = values.filter_map(Value::constant).collect();
        while let Some(constant) = pending.pop() {
            match &module.constants[constant].kind {
                _ if !seen.insert(constant) => {}
                ConstantKind::Global(name) => match module.globals.get(name) {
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
