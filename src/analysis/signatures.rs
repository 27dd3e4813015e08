//! Function attributes that speak of a signature, and so may not hold for another one.

use crate::ir::{AllocKind, Attribute, AttributeSet, Meaning, Module, Signature, TypeId};

/// LLVM's complaint, if `attribute`, one of `set`, does not suit the function type `ty`.
pub fn signature_misfit(
    module: &Module,
    set: &AttributeSet,
    attribute: Attribute,
    ty: TypeId,
) -> Option<String> {
    let signature = module.types.signature(ty)?;
    match attribute {
        Attribute::Argument(_, _, Meaning::AllocSize(size, count)) => {
            let misfit = |what, index: u32| {
                let problem = match signature.params.get(index as usize) {
                    Some(&ty) if module.types.int_width(ty).is_some() => return None,
                    Some(_) => "must refer to an integer parameter",
                    None => "is out of bounds",
                };
                Some(format!("'allocsize' {what} argument {problem}"))
            };
            misfit("element size", size).or_else(|| misfit("number of elements", count?))
        }
        Attribute::String(key, value) => {
            let text = value.map_or("", |value| &module.symbols[value]);
            match &module.symbols[key] {
                "vector-function-abi-variant" => {
                    let wrong = text.split(',').find(|name| !is_vector_variant(name, signature))?;
                    Some(format!("invalid name for a VFABI variant: {wrong}"))
                }
                "modular-format" => modular_format(text, signature).map(str::to_owned),
                "alloc-variant-zeroed" => zeroed_variant(module, set, text, ty),
                _ => None,
            }
        }
        _ => None,
    }
}

/// `_ZGV`, an instruction set, a mask, a width, a letter for each parameter, `_` and a name.
fn is_vector_variant(name: &str, signature: &Signature) -> bool {
    let shape = || {
        let rest = name.strip_prefix("_ZGV")?;
        let rest = rest.strip_prefix("_LLVM_").or(rest.get(1..))?;
        Some(rest.strip_prefix(['M', 'N'])?.split_once('_')?.0)
    };
    shape().is_some_and(|shape| {
        // A scalable width is worked out from the result, and a token has none.
        let has_width = !shape.starts_with('x') || signature.result != crate::ir::Types::TOKEN;
        has_width && shape.matches(['v', 'u', 'l', 'R', 'L', 'U']).count() == signature.params.len()
    })
}

fn modular_format(text: &str, signature: &Signature) -> Option<&'static str> {
    let [_, _, first, _, _, ..] = text.split(',').collect::<Vec<_>>()[..] else {
        return Some("modular-format attribute requires at least 5 arguments");
    };
    let positions = 1..=signature.params.len() + usize::from(signature.variadic);
    let is_outside = first.parse().is_ok_and(|first| !positions.contains(&first));
    is_outside.then_some("modular-format attribute first arg index is out of bounds")
}

fn zeroed_variant(module: &Module, set: &AttributeSet, name: &str, ty: TypeId) -> Option<String> {
    let symbols = &module.symbols;
    let variant = &module.functions[module.function_named(symbols.get(name)?)?];
    let theirs = &module.attribute_sets[variant.attributes.function];
    let family = |set: &AttributeSet| set.string(symbols.get("alloc-family")?);
    let kind = symbols.get("allockind").and_then(|key| theirs.meaning(key));
    let need = if family(set).is_some() && family(set) != family(theirs) {
        "belonging to the same 'alloc-family'"
    } else if !matches!(kind, Some(Meaning::AllocKind(kind)) if kind.contains(AllocKind::ZEROED)) {
        "with 'allockind(\"zeroed\")'"
    } else if variant.ty != ty {
        "with the same signature"
    } else {
        return None;
    };
    Some(format!("'alloc-variant-zeroed' must name a function {need}"))
}
