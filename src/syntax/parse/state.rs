//! What the parser has built so far, and what is left to be resolved at the end of the text.

use rustc_hash::{FxHashMap, FxHashSet};

use super::locals::Locals;
use crate::diagnostic::Diagnostic;
use crate::ir::{Attribute, ConstId, IndexMap, Module, Symbol, TypeId};
use crate::source::Span;
use crate::syntax::assumptions::Assumptions;
use crate::syntax::old_forms::OldForms;

#[derive(Default)]
pub struct State {
    pub module: Module,
    pub errors: Vec<Diagnostic>,
    pub old_forms: OldForms,
    pub assumptions: Assumptions,
    /// How many names were found to have no definition.
    pub missing_names: usize,
    pub has_debug_calls: bool,

    /// The function that is being read.
    pub(super) locals: Locals,
    pub(super) depth: usize,
    /// Where the search begins for a number to give `@""`.
    pub(super) next_global: u32,
    /// `%name = type …` for a type that is not a struct, with its pointee if it is a typed pointer.
    pub(super) aliases: FxHashMap<Symbol, super::types::WrittenType>,

    /// Attribute groups by their name, `#0`, with a definition for each piece of IR that has one.
    /// Until they are expanded, the name stands in a set as a flag.
    pub groups: FxHashMap<Symbol, Vec<(Span, Vec<Attribute>)>>,
    /// The first mention of each thing that may be defined later.
    pub mentions: Mentions,
    pub comdats: FxHashMap<Symbol, Span>,
    /// The latest definition of each global that has several.
    pub(super) repeats: FxHashMap<Symbol, Span>,
    /// How many functions were defined under each name, where that is more than one.
    pub(super) copies: FxHashMap<Symbol, usize>,
    pub(super) node_spans: FxHashMap<u32, Span>,
    /// Where each named type is defined.
    pub type_spans: FxHashMap<Symbol, Span>,
    /// The functions whose unnamed values do not count up one by one.
    pub oddly_numbered: FxHashSet<Symbol>,
    /// For each argument written as a pointer to a function, by its offset, the function's type.
    pub function_pointees: FxHashMap<u32, TypeId>,
}

#[derive(Default)]
pub struct Mentions {
    /// A global is mentioned once for each pointer type that it is used with.
    pub globals: IndexMap<ConstId, Span>,
    pub block_addresses: IndexMap<ConstId, Span>,
    pub types: IndexMap<Symbol, Span>,
    pub metadata: IndexMap<u32, Span>,
    pub groups: IndexMap<Symbol, Span>,
    pub comdats: IndexMap<Symbol, Span>,
}
