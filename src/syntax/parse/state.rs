//! What the parser has built so far, and what is left to be resolved at the end of the text.

use std::cell::{Cell, OnceCell};

use rustc_hash::{FxHashMap, FxHashSet};

use super::input::{Done, Input, Parsed};
use super::locals::Locals;
use crate::diagnostic::Diagnostic;
use crate::ir::{Attribute, ConstId, IndexMap, Module, Symbol, TypeId};
use crate::source::Span;
use crate::syntax::assumptions::{Assumption, Assumptions};
use crate::syntax::lexer::{Token, token_at};
use crate::syntax::old_forms::{OldForm, OldForms};
use crate::syntax::text::Text;
use crate::syntax::{Guess, Mode};

/// Runs one rule after another, and between them adds what they found to the state.
pub struct Reader<'a> {
    /// `text.content`, at hand.
    pub source: &'a str,
    pub text: &'a Text<'a>,
    pub mode: Mode,
    pub state: State,
    /// Stands in for the module of `state`, while several readers are at work on its bodies.
    pub shared: Option<&'a Module>,
    pub token: Token,
    pub last_end: u32,
}

impl<'a> Reader<'a> {
    pub fn new(text: &'a Text<'a>, mode: Mode, state: State) -> Self {
        let source = &*text.content;
        Reader { source, text, mode, state, shared: None, token: token_at(source, 0), last_end: 0 }
    }

    pub fn input(&self) -> Input<'_> {
        let (token, last_end, end) = (self.token, self.last_end, self.source.len() as u32);
        Input { reader: self, token, last_end, end, depth: 0, sees_locals: false }
    }

    pub fn seek(&mut self, offset: u32) {
        (self.token, self.last_end) = (token_at(self.source, offset), offset);
    }

    /// The place of all that was read since `start` was the next token.
    pub fn since(&self, start: Token) -> Span {
        self.text.span(start.start.min(self.last_end), self.last_end)
    }

    #[inline]
    pub fn read<T>(&mut self, rule: impl FnOnce(Input) -> Parsed<T>) -> Done<T> {
        let result = rule(self.input()).map(|(rest, found)| (rest.token, rest.last_end, found));
        if !self.state.notes.get_mut().is_empty() {
            self.state.file_notes();
        }
        let found;
        (self.token, self.last_end, found) = result?;
        Ok(found)
    }
}

/// What a rule met on its way, and is no part of its result.
pub enum Note {
    Global(ConstId),
    BlockAddress(ConstId),
    Type(Symbol),
    Metadata(u32),
    Group(Symbol),
    Comdat(Symbol),
    OldForm(OldForm),
    Elision,
    UnknownWord,
    FunctionPointee(TypeId),
    DebugCall,
}

/// Gives the index of `item`.
pub fn append<T>(list: &Cell<Vec<T>>, item: T) -> usize {
    let mut all = list.take();
    let index = all.len();
    all.push(item);
    list.set(all);
    index
}

impl State {
    fn file_notes(&mut self) {
        let mentions = &mut self.mentions;
        for (note, span) in self.notes.get_mut().drain(..) {
            match note {
                Note::Global(id) => _ = mentions.globals.entry(id).or_insert(span),
                Note::BlockAddress(id) => _ = mentions.block_addresses.entry(id).or_insert(span),
                Note::Type(name) => _ = mentions.types.entry(name).or_insert(span),
                Note::Metadata(number) => _ = mentions.metadata.entry(number).or_insert(span),
                Note::Group(name) => _ = mentions.groups.entry(name).or_insert(span),
                Note::Comdat(name) => _ = mentions.comdats.entry(name).or_insert(span),
                Note::OldForm(form) => _ = self.old_forms.record(form, span),
                Note::Elision => {
                    self.assumptions.record(Assumption::Elision, span);
                    self.assumptions.guess(Guess::OmittedOperands, span);
                }
                Note::UnknownWord => self.assumptions.record(Assumption::UnknownWord, span),
                Note::FunctionPointee(ty) => _ = self.function_pointees.insert(span.start, ty),
                Note::DebugCall => self.has_debug_calls = true,
            }
        }
    }
}

#[derive(Default)]
pub struct State {
    pub module: Module,
    pub errors: Vec<Diagnostic>,
    pub old_forms: OldForms,
    pub assumptions: Assumptions,
    /// The `; gc-strategy:` comments.
    pub strategies: Vec<(Span, String)>,
    /// How many names were found to have no definition.
    pub missing_names: usize,
    pub has_debug_calls: bool,
    /// If the bodies are read apart from the rest: each, from after its `{` to after its `}`.
    pub bodies: Option<Vec<(Symbol, Span)>>,

    /// The function that is being read.
    pub(super) locals: Locals,
    /// `ptr addrspace(1)`, which is too common to look up each time.
    pub(super) gc_pointer: OnceCell<TypeId>,
    pub(super) notes: Cell<Vec<(Note, Span)>>,
    /// The GC of loose instructions: the first that a comment defines, else LLVM's example.
    pub(super) strategy: Option<Symbol>,
    /// Where the search begins for a number to give `@""`.
    pub(super) next_global: u32,
    /// `%name = type …` for a type that is not a struct, with its pointee if it is a typed pointer.
    pub aliases: super::apart::Aliases,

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
