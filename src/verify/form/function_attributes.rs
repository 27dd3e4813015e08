//! The attributes of a prototype or call as a whole.

use super::attributes::{Keywords, Marked};
use super::violation::{Check, reject, require};
use crate::analysis::signature_misfit;
use crate::ir::{AllocKind, Attribute, AttributeSet, Meaning};
use crate::syntax::attribute_text;

const EXCLUSIVE: [[&str; 2]; 7] = [
    ["noinline", "alwaysinline"],
    ["optsize", "optnone"],
    ["minsize", "optnone"],
    ["optdebug", "optnone"],
    ["optsize", "optdebug"],
    ["minsize", "optdebug"],
    ["sanitize_realtime", "sanitize_realtime_blocking"],
];

impl Marked<'_> {
    pub(super) fn function_attributes(&self) -> Check {
        let (module, span) = (self.module, self.span);
        if self.attributes.function == AttributeSet::EMPTY {
            return Ok(());
        }
        let keywords = Keywords::of(module, self.attributes.function);
        keywords.exclude(&EXCLUSIVE, span)?;
        require!(
            !keywords.has("optnone") || keywords.has("noinline"),
            span,
            "Attribute 'optnone' requires 'noinline'!",
            "`optnone` needs `noinline` beside it"
        );
        let set = &module.attribute_sets[self.attributes.function];
        for attribute in set.iter() {
            let text = || attribute_text(module, attribute);
            if let Some(llvm) = self.complaint(attribute) {
                reject!(span, llvm, "`{}` is not a valid function attribute", text());
            }
            if let Some(llvm) = signature_misfit(module, set, attribute, self.ty) {
                reject!(span, llvm, "`{}` does not suit this function type", text());
            }
        }
        Ok(())
    }

    fn complaint(&self, attribute: Attribute) -> Option<String> {
        let symbols = &self.module.symbols;
        let llvm = match (&symbols[attribute.key()], attribute) {
            (key, Attribute::String(_, value)) => {
                return string_value(key, value.map_or("", |value| &symbols[value]));
            }
            (_, Attribute::Argument(_, _, Meaning::AllocKind(kind))) => allocation_kind(kind)?,
            ("vscale_range", Attribute::Argument(_, bounds, _)) => scale_range(&symbols[bounds])?,
            (
                "allocalign"
                | "byref"
                | "byval"
                | "elementtype"
                | "inalloca"
                | "sret"
                | "captures"
                | "dereferenceable"
                | "dereferenceable_or_null"
                | "initializes"
                | "nofpclass"
                | "range",
                _,
            ) => "this attribute does not apply to functions",
            _ => return None,
        };
        Some(llvm.to_owned())
    }
}

fn string_value(key: &str, value: &str) -> Option<String> {
    let choices: &[&str] = match key {
        "warn-stack-size" | "patchable-function-entry" | "patchable-function-prefix" => {
            let complaint = |_| format!("\"{key}\" takes an unsigned integer: {value}");
            return value.parse::<u32>().err().map(complaint);
        }
        "frame-pointer" => &["all", "non-leaf", "non-leaf-no-reserve", "none", "reserved"],
        "sign-return-address" => &["none", "all", "non-leaf"],
        "no-jump-tables" | "no-nans-fp-math" | "branch-target-enforcement" => {
            &["", "true", "false"]
        }
        _ => return None,
    };
    (!choices.contains(&value)).then(|| format!("invalid value for '{key}' attribute: {value}"))
}

fn allocation_kind(kind: AllocKind) -> Option<&'static str> {
    let action = kind & (AllocKind::ALLOC | AllocKind::REALLOC | AllocKind::FREE);
    if action.bits().count_ones() != 1 {
        Some("'allockind()' requires exactly one of alloc, realloc, and free")
    } else if action == AllocKind::FREE && kind != action {
        Some("'allockind(\"free\")' doesn't allow uninitialized, zeroed, or aligned modifiers.")
    } else {
        let is_both = kind.contains(AllocKind::ZEROED | AllocKind::UNINITIALIZED);
        is_both.then_some("'allockind()' can't be both zeroed and uninitialized")
    }
}

fn scale_range(bounds: &str) -> Option<&'static str> {
    let mut bounds = bounds.split(',').map_while(|bound| bound.trim().parse::<u32>().ok());
    match (bounds.next()?, bounds.next().filter(|&most| most != 0)) {
        (0, Some(_)) => Some("'vscale_range' minimum must be greater than 0"),
        (least, _) if least != 0 && !least.is_power_of_two() => {
            Some("'vscale_range' minimum must be power-of-two value")
        }
        (least, Some(most)) if least > most => {
            Some("'vscale_range' minimum cannot be greater than maximum")
        }
        _ => None,
    }
}
