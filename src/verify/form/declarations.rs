//! The rules for prototypes.

use super::attributes::Marked;
use super::type_name;
use super::violation::{Check, Violation, require};
use crate::ir::{Function, Intrinsic, Module, Signature, Type, Types};
use crate::syntax::type_text;

/// The first rule that each prototype breaks, defined or not, placed in the whole text.
pub fn check_declarations(module: &Module) -> Vec<Violation> {
    module.functions.values().filter_map(|function| check_prototype(module, function)).collect()
}

pub fn check_prototype(module: &Module, function: &Function) -> Option<Violation> {
    let found = prototype(module, function).err()?;
    Some(Violation { diagnostic: found.diagnostic.placed(|span| function.place(span)), ..*found })
}

fn prototype(module: &Module, function: &Function) -> Check {
    let signature = module.types.signature(function.ty).expect("a function has a function type");
    let (span, result) = (function.name_span, signature.result);
    // `opt` puts an intrinsic's own attributes in the place of those that were written.
    if function.intrinsic.is_none() {
        let (attributes, ty) = (&function.attributes, function.ty);
        let params =
            Vec::from_iter(function.body.params.values().map(|it| (it.ty, it.span.or(span))));
        Marked { module, attributes, ty, intrinsic: None, is_asm: false, span }
            .check(|index| params.get(index).copied())?;
        require!(
            result == Types::VOID || !module.set_has(attributes.param(0), "sret"),
            span,
            "functions with 'sret' argument must return void",
            "a function that returns through `sret` has the result type `void`"
        );
    }
    for param in function.body.params.values() {
        let span = param.span.or(span);
        require!(
            param.ty != Types::LABEL,
            span,
            "invalid type for function argument",
            "a parameter cannot have the type {}",
            type_name(module, param.ty)
        );
        require!(
            function.intrinsic.is_some()
                || !matches!(module.types[param.ty], Type::Token | Type::Metadata | Type::X86Amx),
            span,
            format!("Function takes {} but isn't an intrinsic", type_text(module, param.ty)),
            "only an intrinsic can take {}",
            type_name(module, param.ty)
        );
    }
    let Some(intrinsic) = function.intrinsic else {
        require!(
            result != Types::TOKEN,
            span,
            "Function returns a token but isn't an intrinsic",
            "only an intrinsic can return a token"
        );
        require!(
            module.types[result] != Type::X86Amx,
            span,
            "Function returns a x86_amx but isn't an intrinsic",
            "only an intrinsic can return `x86_amx`"
        );
        return Ok(());
    };
    require!(
        !function.is_defined(),
        span,
        "llvm intrinsics cannot be defined!",
        "names that begin with `llvm.` are reserved for intrinsics, which have no body"
    );
    match intrinsic {
        Intrinsic::PointerBase | Intrinsic::PointerOffset => {
            pointer_query(module, function, signature)
        }
        Intrinsic::Deoptimize => {
            let first = module.functions.values().find(|other| other.intrinsic == Some(intrinsic));
            require!(
                first.is_none_or(|first| first.convention == function.convention),
                span,
                "All llvm.experimental.deoptimize declarations must have the same calling convention",
                "every declaration of `deoptimize` must have the calling convention of the first"
            );
            Ok(())
        }
        _ => Ok(()),
    }
}

fn pointer_query(module: &Module, function: &Function, signature: &Signature) -> Check {
    let (types, span, result) = (&module.types, function.name_span, signature.result);
    require!(
        signature.params.len() == 1,
        span,
        "wrong number of parameters",
        "this intrinsic takes one pointer"
    );
    let param = signature.params[0];
    if function.intrinsic == Some(Intrinsic::PointerBase) {
        require!(
            types.is_pointer(result),
            span,
            "gc.get.pointer.base must return a pointer",
            "`gc.get.pointer.base` returns a single pointer, not {}",
            type_name(module, result)
        );
        require!(
            param == result,
            span,
            "gc.get.pointer.base operand and result must be of the same type",
            "`gc.get.pointer.base` must take the type that it returns, {}",
            type_name(module, result)
        );
    } else {
        require!(
            types.is_pointer(param),
            span,
            "gc.get.pointer.offset operand must be a pointer",
            "`gc.get.pointer.offset` takes a single pointer, not {}",
            type_name(module, param)
        );
        require!(
            types.int_width(result).is_some(),
            span,
            "gc.get.pointer.offset must return integer",
            "`gc.get.pointer.offset` returns `i64`, not {}",
            type_name(module, result)
        );
    }
    Ok(())
}
