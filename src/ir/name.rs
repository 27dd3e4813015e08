//! Interned text, and the names of locals.

use std::ops::Index;

use compact_str::CompactString;

use super::{DenseId, Interner};

/// Interned text, spelled as LLVM prints it, so that equal things have equal symbols.
///
/// A name has no sigil and keeps its quotes if it needs them: `obj`, `7`, `"a b"`, `"7"`.
/// A string has no quotes and keeps its escapes: `gc-live`, `a\0Ab`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Symbol(u32);

impl Symbol {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

macro_rules! known_symbols {
    ($($constant:ident = $text:literal,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Known { $($constant,)* }
        impl Symbol { $(pub const $constant: Symbol = Symbol(Known::$constant as u32);)* }
        const KNOWN: &[&str] = &[$($text,)*];
    };
}

known_symbols! {
    GC_LIVE = "gc-live",
    DEOPT = "deopt",
    GC_TRANSITION = "gc-transition",
    GC_LEAF_FUNCTION = "gc-leaf-function",
    ELEMENTTYPE = "elementtype",
    RETURNED = "returned",
    NOBUILTIN = "nobuiltin",
    NORETURN = "noreturn",
    NOUNWIND = "nounwind",
    NONNULL = "nonnull",
    NOALIAS = "noalias",
    BYVAL = "byval",
    SRET = "sret",
    ALLOCKIND = "allockind",
    ALLOCSIZE = "allocsize",
    INVARIANT_LOAD = "invariant.load",
    MEMORY = "memory",
    COLDCC = "coldcc",
    DBG = "dbg",
    IS_BASE_VALUE = "is_base_value",
}

/// Short text lies in the table itself, so that a new name costs no allocation of its own.
#[derive(Clone, Debug)]
pub struct Symbols(pub(super) Interner<CompactString>);

impl Default for Symbols {
    fn default() -> Self {
        Symbols(Interner::with(KNOWN.iter().map(|&text| text.into())))
    }
}

impl Symbols {
    pub fn intern(&self, text: &str) -> Symbol {
        Symbol(self.0.intern_with(text, CompactString::new).index() as u32)
    }

    pub fn get(&self, text: &str) -> Option<Symbol> {
        self.0.get(text).map(|id| Symbol(id.index() as u32))
    }

    /// A new symbol that is spelled like `name`, and equal to no other.
    pub fn namesake(&self, name: Symbol) -> Symbol {
        Symbol(self.0.add_unlisted(self[name].into()).index() as u32)
    }

    /// `name` with `suffix` added, inside the quotes if it has any.
    pub fn suffixed(&self, name: Symbol, suffix: &str) -> Symbol {
        let text = match self[name].strip_suffix('"') {
            Some(open) => [open, suffix, "\""].concat(),
            None => [&self[name], suffix].concat(),
        };
        self.intern(&text)
    }
}

impl Index<Symbol> for Symbols {
    type Output = str;

    fn index(&self, symbol: Symbol) -> &str {
        &self.0[DenseId::from_index(symbol.index())]
    }
}

/// What a parameter, block or instruction is called.
///
/// Names need not be unique: the printer numbers later holders of a name, and renumbers the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum LocalName {
    Named(Symbol),
    /// The number that it had in the source, written or implied.
    Numbered(u32),
    #[default]
    Anonymous,
}

impl LocalName {
    pub fn symbol(self) -> Option<Symbol> {
        match self {
            LocalName::Named(symbol) => Some(symbol),
            _ => None,
        }
    }
}
