//! Valid input that LLVM's rewrite takes without a word, although it does not support it.

use crate::diagnostic::{Code, Diagnostic};
use crate::ir::{FunctionView, Inst, Module, Operand, Type, TypeId};
use crate::strategy::Strategy;
use crate::verify::finding::Words;

/// `call` is wrapped, and a statepoint takes no attribute from its callee's declaration.
pub fn lost_ways_of_passing(view: FunctionView, call: &Inst) -> Vec<Diagnostic> {
    let module = view.module;
    let (Some(callee), Some(own)) = (module.callee_of(call), call.call()) else {
        return Vec::new();
    };
    let mut warnings = Vec::new();
    for (index, (arg, &set)) in call.args().iter().zip(&callee.attributes.params).enumerate() {
        let keywords = module.attribute_sets[set].iter().filter(|found| !found.is_string());
        let mut keywords = keywords.map(|found| &module.symbols[found.key()]);
        let Some(lost) = keywords.find(|keyword| {
            changes_passing(module, keyword, view.type_of(arg.value))
                && !module.set_has(own.attributes.param(index), keyword)
        }) else {
            continue;
        };
        let message = format!(
            "`opt` 22 silently changes how this argument is passed: `{lost}` stands only on the \
             declaration of `@{}`",
            &module.symbols[callee.name]
        );
        let help = format!(
            "A plain call takes `{lost}` from its callee, but a statepoint does not. Write it on \
             the call too."
        );
        let span = arg.span.or(call.span);
        warnings.push(Diagnostic::warning(Code::OptMiscompiles, span, message).help(help));
    }
    warnings
}

/// Without a triple, the target may be any.
fn changes_passing(module: &Module, keyword: &str, ty: TypeId) -> bool {
    let triple = module.triple.map_or("", |triple| &module.symbols[triple]);
    match keyword {
        "byval" | "inalloca" | "preallocated" | "nest" | "swiftself" | "swiftasync" => true,
        "sret" | "inreg" => !triple.starts_with("x86_64"),
        "signext" | "zeroext" => module.types.int_width(ty).is_some_and(|bits| bits < 32),
        _ => false,
    }
}

/// The first use of a struct or array that holds a GC pointer, in a function that gets statepoints.
pub fn asserted_aggregate(view: FunctionView, strategy: &Strategy) -> Option<Diagnostic> {
    let types = &view.module.types;
    let holds_pointer = |operand: &&Operand| {
        let ty = view.type_of(operand.value);
        matches!(types[ty], Type::Struct { .. } | Type::Array { .. } | Type::Named(_))
            && types.holds_pointer(ty, |space| {
                strategy.is_gc_type(types, types.intern(Type::Ptr(space)))
            })
    };
    let first_use =
        |(_, inst): (_, &Inst)| Some((*inst.uses().iter().find(holds_pointer)?, inst.span));
    let (operand, span) = view.body.in_order().find_map(first_use)?;
    let message = format!(
        "an LLVM built with assertions aborts on {}, an aggregate that holds a GC pointer",
        Words(view).name(operand.value)
    );
    Some(Diagnostic::note(Code::OptAsserts, operand.span.or(span), message).help(
        "It says \"support for FCA unimplemented\"; a release build goes on. This is known from \
         LLVM's source, not from a run. Keep GC pointers out of struct and array values.",
    ))
}
