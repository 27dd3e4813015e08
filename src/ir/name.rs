//! Interned text, and the names of locals.

use std::hash::Hasher;
use std::ops::{Index, Range};

use hashbrown::HashTable;
use rustc_hash::FxHasher;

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
    MEMORY = "memory",
    COLDCC = "coldcc",
    DBG = "dbg",
    IS_BASE_VALUE = "is_base_value",
}

/// All the text in one string, so that a new name costs no allocation of its own.
#[derive(Clone, Debug)]
pub struct Symbols {
    text: String,
    /// Where each symbol begins, and last where the text ends.
    starts: Vec<u32>,
    /// Each symbol with its hash, which spares a look at the text on most misses and on growing.
    table: HashTable<(u32, Symbol)>,
}

impl Default for Symbols {
    fn default() -> Self {
        let mut symbols = Symbols { text: String::new(), starts: vec![0], table: HashTable::new() };
        for text in KNOWN {
            symbols.intern(text);
        }
        symbols
    }
}

fn short_hash(text: &str) -> u32 {
    let mut hasher = FxHasher::default();
    hasher.write(text.as_bytes());
    hasher.finish() as u32
}

/// The table wants good bits at both ends.
fn widened(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl Symbols {
    pub fn intern(&mut self, text: &str) -> Symbol {
        let hash = short_hash(text);
        self.find(hash, text).unwrap_or_else(|| {
            let symbol = Symbol(self.table.len() as u32);
            self.text.push_str(text);
            self.starts.push(self.text.len() as u32);
            self.table.insert_unique(widened(hash), (hash, symbol), |&(hash, _)| widened(hash));
            symbol
        })
    }

    pub fn get(&self, text: &str) -> Option<Symbol> {
        self.find(short_hash(text), text)
    }

    fn range(&self, symbol: Symbol) -> Range<usize> {
        self.starts[symbol.index()] as usize..self.starts[symbol.index() + 1] as usize
    }

    #[inline]
    fn find(&self, hash: u32, text: &str) -> Option<Symbol> {
        let is_it = |&(other, symbol): &(u32, Symbol)| {
            other == hash && self.text.as_bytes()[self.range(symbol)] == *text.as_bytes()
        };
        self.table.find(widened(hash), is_it).map(|&(_, symbol)| symbol)
    }

    /// `name` with `suffix` added, inside the quotes if it has any.
    pub fn suffixed(&mut self, name: Symbol, suffix: &str) -> Symbol {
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
        &self.text[self.range(symbol)]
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
