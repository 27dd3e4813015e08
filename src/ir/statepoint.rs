//! Typed views of `gc.statepoint` and `gc.relocate` calls. Nothing else knows their operand order.
//!
//! A view is safe on ill-formed calls: what is missing or out of range comes back as `None`.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::*;

#[derive(Clone, Copy)]
pub struct Statepoint<'a> {
    module: &'a Module,
    pub inst: &'a Inst,
}

impl<'a> Statepoint<'a> {
    pub const ID: usize = 0;
    pub const PATCH_BYTES: usize = 1;
    pub const TARGET: usize = 2;
    pub const ARG_COUNT: usize = 3;
    pub const FLAGS: usize = 4;
    pub const FIRST_ARG: usize = 5;

    /// The id that the rewrite gives unless the call asks for another.
    pub const DEFAULT_ID: u64 = 0xABCD_EF00;

    pub fn of(module: &'a Module, inst: &'a Inst) -> Option<Self> {
        (module.intrinsic_of(inst)? == Intrinsic::Statepoint).then_some(Statepoint { module, inst })
    }

    /// The literal at one of the positions above.
    pub fn int(self, position: usize) -> Option<i128> {
        self.module.as_int(self.inst.args().get(position)?.value)
    }

    /// The function that it wraps.
    pub fn target(self) -> Option<Operand> {
        self.inst.args().get(Self::TARGET).copied()
    }

    pub fn target_signature(self) -> Option<&'a Signature> {
        let set = &self.module.attribute_sets[self.inst.call()?.attributes.param(Self::TARGET)];
        self.module.types.signature(set.type_of(Symbol::ELEMENTTYPE)?)
    }

    /// The arguments for the wrapped function.
    pub fn call_args(self) -> Option<&'a [Operand]> {
        let count = usize::try_from(self.int(Self::ARG_COUNT)?).ok()?;
        self.inst.args().get(Self::FIRST_ARG..)?.get(..count)
    }

    /// What the indices of relocates count: `"gc-live"` or, without it, the call's own arguments.
    pub fn relocatable(self) -> &'a [Operand] {
        self.inst.bundle(Symbol::GC_LIVE).unwrap_or(self.inst.args())
    }
}

#[derive(Clone, Copy)]
pub struct Relocate<'a> {
    module: &'a Module,
    pub inst: &'a Inst,
}

impl<'a> Relocate<'a> {
    pub const TOKEN: usize = 0;
    pub const BASE: usize = 1;
    pub const DERIVED: usize = 2;

    pub fn of(module: &'a Module, inst: &'a Inst) -> Option<Self> {
        let is_relocate = module.intrinsic_of(inst)? == Intrinsic::Relocate;
        (is_relocate && inst.args().len() == 3).then_some(Relocate { module, inst })
    }

    /// The statepoint or, on the unwind path, the landing pad.
    #[cfg(any(feature = "cli", feature = "worker"))]
    pub fn token(self) -> Value {
        self.inst.operand(Self::TOKEN)
    }

    /// The index at `BASE` or `DERIVED`.
    pub fn index(self, position: usize) -> Option<usize> {
        usize::try_from(self.module.as_int(self.inst.operand(position))?).ok()
    }

    pub fn base(self, statepoint: Statepoint) -> Option<Operand> {
        statepoint.relocatable().get(self.index(Self::BASE)?).copied()
    }

    pub fn derived(self, statepoint: Statepoint) -> Option<Operand> {
        statepoint.relocatable().get(self.index(Self::DERIVED)?).copied()
    }
}

/// What one `gc.relocate` picks from its statepoint.
#[derive(Clone, Copy, Debug)]
pub struct Relocation {
    pub statepoint: InstId,
    pub base: Operand,
    pub derived: Operand,
}

/// The way from a token to its statepoint, for one body.
#[derive(Default)]
pub struct Tokens {
    /// For each pad that an invoke unwinds to, that invoke or, of several, the last.
    invokes: OnceLock<FxHashMap<InstId, InstId>>,
}

impl Tokens {
    /// The call that `token` stands for: its definition, or the invoke that unwinds to that pad.
    pub fn call_behind(&self, body: &Body, token: Value) -> Option<InstId> {
        let id = token.inst()?;
        let invokes = || {
            let pad_of = |last: InstId| body.first_non_phi(body[last].successors().next_back()?);
            let ends = body.layout.iter().filter_map(|&block| body.terminator(block));
            let invokes = ends.filter(|&last| body[last].is_invoke());
            invokes.filter_map(|invoke| Some((pad_of(invoke)?, invoke))).collect()
        };
        match body[id].is_pad() {
            true => self.invokes.get_or_init(invokes).get(&id).copied(),
            false => Some(id),
        }
    }

    /// The statepoint of a `gc.relocate` or a `gc.result`. `None` for any other instruction.
    pub fn statepoint_of<'a>(
        &self,
        view: FunctionView<'a>,
        inst: &Inst,
    ) -> Option<(InstId, Statepoint<'a>)> {
        let kind = view.module.intrinsic_of(inst)?;
        matches!(kind, Intrinsic::Relocate | Intrinsic::Result).then_some(())?;
        let id = self.call_behind(view.body, inst.args().first()?.value)?;
        Some((id, Statepoint::of(view.module, &view.body[id])?))
    }

    pub fn relocation(&self, view: FunctionView, inst: &Inst) -> Option<Relocation> {
        let relocate = Relocate::of(view.module, inst)?;
        let statepoint = self.call_behind(view.body, inst.args().first()?.value)?;
        let call = Statepoint::of(view.module, &view.body[statepoint])?;
        let (base, derived) = (relocate.base(call)?, relocate.derived(call)?);
        Some(Relocation { statepoint, base, derived })
    }
}
