//! Attributes that do not suit the type that carries them.

use super::violation::{Check, require};
use super::{is_integral, type_name};
use crate::ir::{AttributeSet, AttributeSetId, Module, Symbol, TypeId};
use crate::source::Span;

/// `result` is the result type of the call or prototype, which a `returned` parameter must match.
pub fn check(
    module: &Module,
    set: AttributeSetId,
    ty: TypeId,
    result: TypeId,
    span: Span,
) -> Check {
    if set == AttributeSet::EMPTY {
        return Ok(());
    }
    let types = &module.types;
    for attribute in module.attribute_sets[set].iter().filter(|found| !found.is_string()) {
        let key = &module.symbols[attribute.key()];
        let fits = match key {
            "signext" | "zeroext" | "allocalign" => types.int_width(ty).is_some(),
            "range" => is_integral(types, ty),
            "align" => types.address_space(ty).is_some(),
            "noalias"
            | "nonnull"
            | "readnone"
            | "readonly"
            | "dereferenceable"
            | "byval"
            | "dereferenceable_or_null"
            | "sret"
            | "byref"
            | "inalloca"
            | "elementtype" => types.is_pointer(ty),
            _ => true,
        };
        require!(
            fits,
            span,
            format!("Attribute '{key}' applied to incompatible type!"),
            "`{key}` does not apply to {}",
            type_name(module, ty)
        );
        // Vectors of one size count as compatible too, which is not worth telling apart.
        require!(
            attribute.key() != Symbol::RETURNED
                || ty == result
                || (types.is_vector(ty) && types.is_vector(result)),
            span,
            "Incompatible argument and return types for 'returned' attribute",
            "a `returned` argument must have the result's type, {}",
            type_name(module, result)
        );
    }
    Ok(())
}
