//! The rules for prototypes.

use super::violation::{Check, Violation, require};
use super::{attributes, type_name};
use crate::ir::{Function, Intrinsic, Module, Signature, Types};
use crate::syntax::type_text;

/// The first rule that each prototype breaks, defined or not, placed in the whole text.
pub fn check_declarations(module: &Module) -> Vec<Violation> {
    let functions = || module.functions.values();
    let deoptimize = functions().find(|function| function.intrinsic == Some(Intrinsic::Deoptimize));
    let check = |function: &Function| {
        let found = prototype(module, function, deoptimize).err()?;
        Some(Violation {
            diagnostic: found.diagnostic.placed(|span| function.place(span)),
            ..*found
        })
    };
    functions().filter_map(check).collect()
}

fn prototype(module: &Module, function: &Function, first_deoptimize: Option<&Function>) -> Check {
    let signature = module.types.signature(function.ty).expect("a function has a function type");
    let (span, result) = (function.name_span, signature.result);
    attributes::check(module, function.attributes.result, result, result, span)?;
    for (index, param) in function.body.params.values().enumerate() {
        let span = param.span.or(span);
        require!(
            param.ty != Types::LABEL,
            span,
            "invalid type for function argument",
            "a parameter cannot have the type {}",
            type_name(module, param.ty)
        );
        // `opt` puts an intrinsic's own attributes in the place of those that were written.
        if function.intrinsic.is_none() {
            attributes::check(module, function.attributes.param(index), param.ty, result, span)?;
        }
        require!(
            function.intrinsic.is_some() || ![Types::TOKEN, Types::METADATA].contains(&param.ty),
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
            require!(
                first_deoptimize.is_none_or(|first| first.convention == function.convention),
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
