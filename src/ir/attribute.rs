//! Attributes of functions, calls, parameters and results. Groups (`#0`) are expanded on reading.

use bitflags::bitflags;
use la_arena::Idx;

use super::{Inst, Module, Symbol, TypeId, fixed_id};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Attribute {
    /// `nonnull`
    Flag(Symbol),
    /// `dereferenceable(8)`, `memory(argmem: read)`, `align 8`: the keyword, and its argument.
    /// The argument's text is only for printing.
    Argument(Symbol, Symbol, Meaning),
    /// `byval(i64)`, `elementtype(void ())`
    Typed(Symbol, TypeId),
    /// `"gc-leaf-function"`, `"statepoint-id"="7"`
    String(Symbol, Option<Symbol>),
}

/// What the argument of an attribute says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// Of `align`, `alignstack`, `dereferenceable` and `dereferenceable_or_null`.
    Bytes(u64),
    Memory(MemoryEffects),
    /// The positions of the arguments whose product is the size of the allocation.
    AllocSize(u32, Option<u32>),
    AllocKind(AllocKind),
    /// Nothing that the engine looks into, as with `range`.
    Opaque,
}

bitflags! {
    /// The kinds of memory that `memory(…)` tells apart.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Locations: u8 {
        const ARGUMENTS = 1;
        const INACCESSIBLE = 2;
        /// All the rest, `errnomem` included.
        const OTHER = 4;
    }

    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct AllocKind: u8 {
        const ALLOC = 1;
        const REALLOC = 2;
        const FREE = 4;
        const UNINITIALIZED = 8;
        const ZEROED = 16;
        const ALIGNED = 32;
    }
}

/// Where a function may read, and where it may write.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MemoryEffects {
    pub reads: Locations,
    pub writes: Locations,
}

impl MemoryEffects {
    pub const NONE: Self = Self { reads: Locations::empty(), writes: Locations::empty() };
    pub const ANY: Self = Self { reads: Locations::all(), writes: Locations::all() };

    /// What both allow.
    pub fn meet(self, other: Self) -> Self {
        Self { reads: self.reads & other.reads, writes: self.writes & other.writes }
    }
}

impl Module {
    pub fn set_has(&self, set: AttributeSetId, keyword: &str) -> bool {
        let is_it = |found: Attribute| !found.is_string() && &self.symbols[found.key()] == keyword;
        set != AttributeSet::EMPTY && self.attribute_sets[set].iter().any(is_it)
    }

    /// Whether a call or its callee has the function attribute `keyword`.
    pub fn call_has(&self, call: &Inst, keyword: &str) -> bool {
        let Some(key) = self.symbols.get(keyword) else { return false };
        self.call_attributes(call).any(|set| set.has_keyword(key))
    }

    /// Whether an argument has the attribute `keyword`, on the call or on its callee.
    pub fn argument_has(&self, call: &Inst, index: usize, keyword: &str) -> bool {
        let has = |attributes: &Attributes| self.set_has(attributes.param(index), keyword);
        call.call().is_some_and(|call| has(&call.attributes))
            || self.callee_of(call).is_some_and(|callee| has(&callee.attributes))
    }

    /// What `call` may do to memory, by its own attributes and its callee's.
    pub fn memory_effects(&self, call: &Inst) -> MemoryEffects {
        let all = self.call_attributes(call).map(AttributeSet::memory_effects);
        all.fold(MemoryEffects::ANY, MemoryEffects::meet)
    }
}

impl Attribute {
    pub fn key(self) -> Symbol {
        match self {
            Attribute::Flag(key)
            | Attribute::Argument(key, ..)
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

    pub fn meaning(&self, key: Symbol) -> Option<Meaning> {
        let Attribute::Argument(_, _, meaning) = self.keyword(key)? else { return None };
        Some(meaning)
    }

    pub fn memory_effects(&self) -> MemoryEffects {
        match self.meaning(Symbol::MEMORY) {
            Some(Meaning::Memory(effects)) => effects,
            _ => MemoryEffects::ANY,
        }
    }

    pub fn type_of(&self, key: Symbol) -> Option<TypeId> {
        let Attribute::Typed(_, ty) = self.keyword(key)? else { return None };
        Some(ty)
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
