//! Which instructions LLVM deletes once nothing uses their result.

use crate::analysis::{Stripping, strip_casts};
use crate::ir::*;

/// The intrinsics without effects that [`Intrinsic`] does not tell apart, by their stem.
const PURE_INTRINSICS: &str = "acos addressofreturnaddress arithmetic.fence asin atan atan2 \
    bitreverse bswap canonicalize convert copysign cos cosh exp exp10 exp2 experimental.cttz \
    experimental.get.vector.length fma fmuladd fptosi.sat fptoui.sat fptrunc.round frameaddress \
    frexp fshl fshr get.active.lane.mask is.constant is.fpclass ldexp llrint llround \
    load.relative log log10 log2 lrint lround maximum maximumnum maxnum minimum minimumnum minnum \
    modf nearbyint objectsize pow powi public.type.test returnaddress rint round roundeven scmp \
    sdiv.fix sin sincos sinh smul.fix sponentry sshl.sat ssub.sat stepvector tan tanh type.test \
    ucmp udiv.fix umul.fix ushl.sat usub.sat vector vscale";

/// These have effects, but none that matters without their result.
const DISPENSABLE_INTRINSICS: &str = "allow.runtime.check allow.ubsan.check stacksave";

/// The bundles that do not let a callee write more than it declares.
const HARMLESS_BUNDLES: [&str; 5] = ["deopt", "funclet", "ptrauth", "kcfi", "convergencectrl"];

pub fn is_dispensable(view: FunctionView, inst: &Inst) -> bool {
    let module = view.module;
    match &inst.op {
        _ if inst.is_terminator() || inst.is_pad() => false,
        Op::Load(_) if inst.flags.contains(Flags::VOLATILE) => false,
        Op::Load(access) => {
            access.ordering.is_none_or(|order| order == Ordering::Unordered)
                || is_constant_global(view, inst.operand(0))
        }
        Op::Store(_) | Op::Fence(_) | Op::CmpXchg(..) | Op::AtomicRmw(..) | Op::VaArg => false,
        Op::Call(_) => {
            is_pure_call(module, inst)
                || allocates(module, inst)
                || calls_one_of(module, inst, DISPENSABLE_INTRINSICS)
        }
        _ => true,
    }
}

/// Whether `inst` surely returns, and changes nothing.
pub fn is_pure_call(module: &Module, inst: &Inst) -> bool {
    let Some(call) = inst.call() else { return false };
    if let Some(intrinsic) = module.intrinsic_of(inst) {
        let (_, writes, returns) = intrinsic.effects();
        if intrinsic == Intrinsic::DoNothing
            || (writes == Region::Nothing && returns != Returns::NoValue)
            || calls_one_of(module, inst, PURE_INTRINSICS)
        {
            return true;
        }
    }
    let is_harmless = |bundle: &Bundle| HARMLESS_BUNDLES.contains(&&module.symbols[bundle.tag]);
    let effects = match call.bundles.iter().all(is_harmless) {
        true => module.memory_effects(inst),
        false => module.attribute_sets[call.attributes.function].memory_effects(),
    };
    effects.writes.is_empty()
        && module.call_has(inst, "nounwind")
        && module.call_has(inst, "willreturn")
}

/// `stems` are the names of intrinsics, without `llvm.` and without type suffixes.
pub fn calls_one_of(module: &Module, inst: &Inst, stems: &str) -> bool {
    let Some(name) = module.callee_name(inst).strip_prefix("llvm.") else { return false };
    let mut suffixes = stems.split_whitespace().filter_map(|stem| name.strip_prefix(stem));
    suffixes.any(|suffix| suffix.is_empty() || suffix.starts_with('.'))
}

fn allocates(module: &Module, call: &Inst) -> bool {
    let Some(key) = module.symbols.get("allockind") else { return false };
    let kind = module.call_attributes(call).find_map(|set| set.meaning(key));
    matches!(kind, Some(Meaning::AllocKind(kind)) if kind.contains(AllocKind::ALLOC))
}

fn is_constant_global(view: FunctionView, address: Value) -> bool {
    let module = view.module;
    let address = module.constant(strip_casts(view, address, Stripping::Everything));
    let Some(ConstantKind::Global(name)) = address.map(|address| &address.kind) else {
        return false;
    };
    let Some(&Global::Variable(id)) = module.globals.get(name) else { return false };
    module.variables[id].kind == VariableKind::Constant
}
