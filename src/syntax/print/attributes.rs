//! Attributes.

use super::numbering::Numbered;
use super::writer::Writer;
use crate::ir::{Attribute, AttributeSet, AttributeSetId};

impl Writer<'_> {
    /// Each attribute after a space.
    pub fn attributes(&mut self, set: AttributeSetId) -> &mut Self {
        for attribute in self.module.attribute_sets[set].iter() {
            self.push(" ").attribute(attribute, false);
        }
        self
    }

    /// The attributes of a function or a call: their group, where there are groups.
    pub fn function_attributes(&mut self, set: AttributeSetId) -> &mut Self {
        match self.spelling.filter(|_| set != AttributeSet::EMPTY) {
            Some(_) => self.push(" #").blank(Numbered::Group(set)),
            None => self.attributes(set),
        }
    }

    pub fn attribute(&mut self, attribute: Attribute, in_group: bool) -> &mut Self {
        match attribute {
            Attribute::Flag(key) => self.symbol(key),
            Attribute::Argument(key, argument, _) => match &self.module.symbols[key] {
                "align" | "alignstack" if in_group => self.symbol(key).push("=").symbol(argument),
                "align" => self.push("align ").symbol(argument),
                _ => self.symbol(key).push("(").symbol(argument).push(")"),
            },
            Attribute::Typed(key, ty) => self.symbol(key).push("(").ty(ty).push(")"),
            Attribute::String(key, None) => self.quoted(key),
            Attribute::String(key, Some(value)) => self.quoted(key).push("=").quoted(value),
        }
    }
}
