//! The attributes of the parameters, arguments and result of a prototype or call.

use smallvec::SmallVec;

use super::violation::{Check, reject, require};
use super::{is_integral, memory, type_name};
use crate::ir::*;
use crate::source::Span;
use crate::syntax::{attribute_text, type_text};

const OF_RESULTS: [&str; 12] = [
    "align",
    "alignstack",
    "dereferenceable",
    "dereferenceable_or_null",
    "inreg",
    "noalias",
    "noext",
    "nofpclass",
    "nonnull",
    "noundef",
    "range",
    "signext",
];

const WAYS_OF_PASSING: [&str; 6] = ["byval", "inalloca", "preallocated", "nest", "byref", "sret"];

const EXCLUSIVE: [[&str; 2]; 6] = [
    ["inalloca", "readonly"],
    ["sret", "returned"],
    ["zeroext", "signext"],
    ["readnone", "readonly"],
    ["readnone", "writeonly"],
    ["readonly", "writeonly"],
];

/// The keywords of one set.
pub struct Keywords<'a>(SmallVec<[&'a str; 8]>);

impl<'a> Keywords<'a> {
    pub fn of(module: &'a Module, set: AttributeSetId) -> Self {
        let all = module.attribute_sets[set].iter().filter(|found| !found.is_string());
        Keywords(all.map(|found| &module.symbols[found.key()]).collect())
    }

    pub fn has(&self, keyword: &str) -> bool {
        self.0.contains(&keyword)
    }

    pub fn exclude(&self, pairs: &[[&str; 2]], span: Span) -> Check {
        for [first, second] in pairs {
            require!(
                !(self.has(first) && self.has(second)),
                span,
                format!("Attributes '{first} and {second}' are incompatible!"),
                "`{first}` and `{second}` cannot stand together"
            );
        }
        Ok(())
    }
}

/// A prototype or a call.
pub struct Marked<'a> {
    pub module: &'a Module,
    pub attributes: &'a Attributes,
    pub ty: TypeId,
    /// The intrinsic that is called, if any.
    pub intrinsic: Option<Intrinsic>,
    pub is_asm: bool,
    pub span: Span,
}

impl Marked<'_> {
    /// `param` gives the type and place of each parameter or argument.
    pub fn check(&self, param: impl Fn(usize) -> Option<(TypeId, Span)>) -> Check {
        self.result()?;
        let mut seen = SmallVec::<[&str; 4]>::new();
        let sets = self.attributes.params.iter().enumerate();
        for (index, &set) in sets.filter(|(_, set)| **set != AttributeSet::EMPTY) {
            let Some((ty, span)) = param(index) else { break };
            let keywords = Keywords::of(self.module, set);
            let is_fixed = index < self.signature().params.len();
            for only in ["immarg", "elementtype"] {
                require!(
                    !(is_fixed && keywords.has(only)) || self.intrinsic.is_some() || self.is_asm,
                    span,
                    match only {
                        "immarg" => "immarg attribute only applies to intrinsics",
                        _ =>
                            "Attribute 'elementtype' can only be applied to intrinsics and inline asm.",
                    },
                    "`{only}` is for the arguments of intrinsics"
                );
            }
            combination(&keywords, span)?;
            self.fits(set, ty, span)?;
            self.position(&keywords, index, ty, param(index + 1).is_none(), span)?;
            for &key in &keywords.0 {
                let llvm = match key {
                    "nest" | "returned" => format!("More than one parameter has attribute {key}!"),
                    "sret" | "swiftself" | "swiftasync" | "swifterror" if is_fixed => {
                        format!("Cannot have multiple '{key}' parameters!")
                    }
                    _ => continue,
                };
                require!(!seen.contains(&key), span, llvm, "only one parameter can be `{key}`");
                seen.push(key);
            }
        }
        self.function_attributes()
    }

    pub fn signature(&self) -> &Signature {
        self.module.types.signature(self.ty).expect("the parser made sure")
    }

    fn result(&self) -> Check {
        if self.attributes.result == AttributeSet::EMPTY {
            return Ok(());
        }
        let keywords = Keywords::of(self.module, self.attributes.result);
        for &key in &keywords.0 {
            require!(
                key == "zeroext" || OF_RESULTS.contains(&key),
                self.span,
                "this attribute does not apply to return values",
                "`{key}` does not apply to a result"
            );
        }
        keywords.exclude(&EXCLUSIVE, self.span)?;
        self.fits(self.attributes.result, self.signature().result, self.span)
    }

    fn fits(&self, set: AttributeSetId, ty: TypeId, span: Span) -> Check {
        let (module, types) = (self.module, &self.module.types);
        for attribute in module.attribute_sets[set].iter().filter(|found| !found.is_string()) {
            let key = &module.symbols[attribute.key()];
            let fits = match (key, attribute) {
                ("signext" | "zeroext" | "allocalign", _) => types.int_width(ty).is_some(),
                ("range", Attribute::Argument(_, bounds, _)) => {
                    let written = module.symbols[bounds].split_whitespace().next();
                    is_integral(types, ty) && written == Some(&type_text(module, types.scalar(ty)))
                }
                ("align", _) => types.address_space(ty).is_some(),
                ("nofpclass", _) => may_hold_floats(types, ty),
                ("noundef", _) => ty != Types::VOID,
                (_, Attribute::Typed(..)) => types.is_pointer(ty),
                (
                    "noalias"
                    | "nonnull"
                    | "readnone"
                    | "readonly"
                    | "dereferenceable"
                    | "dereferenceable_or_null"
                    | "allocptr"
                    | "dead_on_return"
                    | "dead_on_unwind"
                    | "nest"
                    | "swifterror"
                    | "writable"
                    | "captures"
                    | "initializes",
                    _,
                ) => types.is_pointer(ty),
                _ => true,
            };
            require!(
                fits,
                span,
                format!(
                    "Attribute '{}' applied to incompatible type!",
                    attribute_text(module, attribute)
                ),
                "`{key}` does not apply to {}",
                type_name(module, ty)
            );
            if let Attribute::Typed(_, held) = attribute
                && !matches!(key, "elementtype" | "sret")
            {
                require!(
                    memory::is_sized(types, held),
                    span,
                    format!("Attribute '{key}' does not support unsized types!"),
                    "{} has no size",
                    type_name(module, held)
                );
                require!(
                    module.data_layout.size_of(types, held).is_none_or(|it| it.stride < 1 << 32),
                    span,
                    format!("huge '{key}' arguments are unsupported"),
                    "a `{key}` argument must be smaller than 4 GiB"
                );
            }
        }
        Ok(())
    }

    fn position(
        &self,
        keywords: &Keywords,
        index: usize,
        ty: TypeId,
        is_last: bool,
        span: Span,
    ) -> Check {
        let (types, Signature { result, params, .. }) = (&self.module.types, self.signature());
        let is_fixed = index < params.len();
        // Vectors of one size count as compatible too, which is not worth telling apart.
        require!(
            !keywords.has("returned")
                || ty == *result
                || (types.is_vector(ty) && types.is_vector(*result)),
            span,
            "Incompatible argument and return types for 'returned' attribute",
            "a `returned` argument must have the result's type, {}",
            type_name(self.module, *result)
        );
        if keywords.has("sret") {
            require!(
                !is_fixed || index < 2,
                span,
                "Attribute 'sret' is not on first or second parameter!",
                "only the first or second parameter can be `sret`"
            );
            require!(
                is_fixed || self.intrinsic == Some(Intrinsic::Statepoint),
                span,
                "Attribute 'sret' cannot be used for vararg call arguments!",
                "a variadic argument cannot be `sret`"
            );
        }
        if keywords.has("inalloca") && !(is_last || index + 1 == params.len()) {
            let what = if is_fixed { "parameter" } else { "argument" };
            let llvm = format!("inalloca isn't on the last {what}!");
            reject!(span, llvm, "only the last {what} can be `inalloca`");
        }
        let effects = || self.module.attribute_sets[self.attributes.function].memory_effects();
        require!(
            !keywords.has("writable") || effects().writes.contains(Locations::ARGUMENTS),
            span,
            "Attribute writable and memory without argmem: write are incompatible!",
            "`writable` contradicts the `memory` attribute, which forbids writing to arguments"
        );
        Ok(())
    }
}

fn combination(keywords: &Keywords, span: Span) -> Check {
    if keywords.0.len() < 2 {
        return Ok(());
    }
    require!(
        !keywords.has("immarg") || keywords.0.iter().all(|key| matches!(*key, "immarg" | "range")),
        span,
        "Attribute 'immarg' is incompatible with other attributes except the 'range' attribute",
        "`immarg` goes with no other attribute but `range`"
    );
    // A register may hold the address of the result.
    let is_way =
        |key: &&&str| WAYS_OF_PASSING.contains(key) || (**key == "inreg" && !keywords.has("sret"));
    if let [first, second, ..] = keywords.0.iter().filter(is_way).collect::<Vec<_>>()[..] {
        reject!(
            span,
            "Attributes 'byval', 'inalloca', 'preallocated', 'inreg', 'nest', 'byref', and 'sret' \
             are incompatible!",
            "an argument is passed in one way, not both `{first}` and `{second}`"
        );
    }
    for other in ["readnone", "readonly"] {
        require!(
            !(keywords.has("writable") && keywords.has(other)),
            span,
            format!("Attributes writable and {other} are incompatible!"),
            "`writable` contradicts `{other}`"
        );
    }
    keywords.exclude(&EXCLUSIVE, span)
}

/// Aggregates get the benefit of the doubt.
fn may_hold_floats(types: &Types, ty: TypeId) -> bool {
    matches!(types[types.scalar(ty)], Type::Float(_) | Type::Array { .. } | Type::Struct { .. })
}
