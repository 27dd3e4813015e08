//! Attributes of functions, calls, parameters and results. Groups (`#0`) are expanded on reading.

use la_arena::Idx;

use super::{Symbol, TypeId, fixed_id};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Attribute {
    /// `nonnull`
    Flag(Symbol),
    /// `dereferenceable(8)`, `memory(argmem: read)`, `align 8`: the keyword and its argument's text.
    Argument(Symbol, Symbol),
    /// `byval(i64)`, `elementtype(void ())`
    Typed(Symbol, TypeId),
    /// `"gc-leaf-function"`, `"statepoint-id"="7"`
    String(Symbol, Option<Symbol>),
}

impl Attribute {
    pub fn key(self) -> Symbol {
        match self {
            Attribute::Flag(key)
            | Attribute::Argument(key, _)
            | Attribute::Typed(key, _)
            | Attribute::String(key, _) => key,
        }
    }

    pub fn is_string(self) -> bool {
        matches!(self, Attribute::String(..))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct AttributeSet(pub Box<[Attribute]>);

pub type AttributeSetId = Idx<AttributeSet>;

impl AttributeSet {
    pub const EMPTY: AttributeSetId = fixed_id(0);

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Attribute> {
        self.0.iter().copied()
    }

    /// The keyword attribute `key`. Of several, the last counts.
    pub fn keyword(&self, key: Symbol) -> Option<Attribute> {
        self.iter().rfind(|attribute| !attribute.is_string() && attribute.key() == key)
    }

    pub fn has_keyword(&self, key: Symbol) -> bool {
        self.keyword(key).is_some()
    }

    /// The string attribute `key`, and its value if it has one.
    pub fn string(&self, key: Symbol) -> Option<Option<Symbol>> {
        self.iter().rev().find_map(|attribute| match attribute {
            Attribute::String(found, value) if found == key => Some(value),
            _ => None,
        })
    }

    pub fn type_of(&self, key: Symbol) -> Option<TypeId> {
        match self.keyword(key)? {
            Attribute::Typed(_, ty) => Some(ty),
            _ => None,
        }
    }
}

/// All the attributes of one prototype or call.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Attributes {
    pub function: AttributeSetId,
    pub result: AttributeSetId,
    /// May be shorter than the argument list; the rest have none.
    pub params: Vec<AttributeSetId>,
}

impl Default for Attributes {
    fn default() -> Self {
        let empty = AttributeSet::EMPTY;
        Attributes { function: empty, result: empty, params: Vec::new() }
    }
}

impl Attributes {
    pub fn param(&self, index: usize) -> AttributeSetId {
        self.params.get(index).copied().unwrap_or(AttributeSet::EMPTY)
    }

    pub fn set_param(&mut self, index: usize, set: AttributeSetId) {
        if set != self.param(index) {
            self.params.resize(self.params.len().max(index + 1), AttributeSet::EMPTY);
            self.params[index] = set;
        }
    }
}
