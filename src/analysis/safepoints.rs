//! Which calls may collect.

use super::library;
use crate::ir::{
    CallKind, ConstantKind, FunctionId, FunctionView, Inst, Intrinsic, Module, Symbol, Tail,
};

/// The function whose body is copied to each place that polls.
pub const POLL_FUNCTION: &str = "gc.safepoint_poll";

/// That of the module in which `user` stands.
pub fn poll_function(module: &Module, user: FunctionId) -> Option<FunctionId> {
    module.function_beside(user, POLL_FUNCTION)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CallClass {
    /// Already a `gc.statepoint`.
    Statepoint,
    /// May collect, so the rewrite wraps it.
    Safepoint,
    /// May collect, but the caller's frame is gone by then.
    MustTail,
    Leaf(Leaf),
}

/// Why a call is taken never to collect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaf {
    MarkedCall,
    MarkedCallee,
    Intrinsic,
    /// Its name and prototype are those of a C or C++ library function.
    Library,
    /// Unmarked inline assembly, which `opt` tries to wrap and cannot.
    InlineAsm,
}

/// `None` if `inst` is no call.
pub fn classify_call(view: FunctionView, inst: &Inst) -> Option<CallClass> {
    let module = view.module;
    let call = inst.call()?;
    let target = inst.callee()?.value;
    let named = module.as_function(target).map(|id| &module.functions[id]);
    let intrinsic = named.and_then(|function| function.intrinsic);
    let callee = named.filter(|function| function.ty == call.function_type);
    let is_marked = |set| module.attribute_sets[set].string(Symbol::GC_LEAF_FUNCTION).is_some();
    let is_asm =
        || module.constant(target).is_some_and(|c| matches!(c.kind, ConstantKind::InlineAsm(_)));
    Some(match intrinsic {
        Some(Intrinsic::Statepoint) => CallClass::Statepoint,
        _ if is_marked(call.attributes.function) => CallClass::Leaf(Leaf::MarkedCall),
        _ if named.is_some_and(|callee| is_marked(callee.attributes.function)) => {
            CallClass::Leaf(Leaf::MarkedCallee)
        }
        Some(Intrinsic::Deoptimize | Intrinsic::AtomicMemcpy | Intrinsic::AtomicMemmove) => {
            CallClass::Safepoint
        }
        Some(_) => CallClass::Leaf(Leaf::Intrinsic),
        None if callee.is_some_and(|callee| library::matches(view, inst, callee)) => {
            CallClass::Leaf(Leaf::Library)
        }
        None if call.kind == CallKind::CallBr || is_asm() => CallClass::Leaf(Leaf::InlineAsm),
        None if call.tail == Some(Tail::MustTail) => CallClass::MustTail,
        None => CallClass::Safepoint,
    })
}
