//! Text to IR, and back.

mod anchor;
mod assumptions;
mod attribute_sets;
mod comments;
mod flags;
mod guess;
pub mod lexer;
mod link;
mod llvm_errors;
mod not_ir;
mod old_forms;
mod old_statepoints;
mod parse;
mod paste;
mod print;
#[cfg(feature = "worker")]
mod reread;
mod sections;
mod spelling;
mod text;

pub use comments::{COMMENT_KEY, strategy_comments};
pub use guess::Guess;
pub use llvm_errors::llvm_error_example;
#[cfg(any(feature = "cli", feature = "worker"))]
pub use parse::keywords::{convention_number, convention_numbered};
pub use print::*;
#[cfg(feature = "worker")]
pub use reread::{Change, reread};
pub use sections::{Section, section_header, sections};
pub use spelling::unescape;

use crate::diagnostic::{Diagnostic, Severity};
use crate::ir::{Attribute, Function, Module, Symbol};
use crate::parallel;
use crate::source::Span;
use assumptions::Assumptions;
use parse::State;
use text::Text;

/// How deep types, constants and metadata may nest.
pub const MAX_NESTING: usize = 256;
/// Reading gives up after this many errors.
const MAX_ERRORS: usize = 50;

/// From this many bytes on, the bodies of a module are read apart from the rest.
const LONG_TEXT: usize = 16 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Takes what `opt` takes, and stops at the first error.
    Strict,
    /// Also takes old syntax and pasted snippets, and reads on after an error.
    Lenient,
}

#[derive(Default)]
pub struct Reading {
    /// After an error, what could be read. A function whose body could not is `unreadable`.
    pub module: Module,
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// In the order of the text. Each lies in the function whose faults it could hide.
    pub guesses: Vec<(Guess, Span)>,
    /// The `; gc-strategy:` comments, each with the plain text after its colon.
    pub strategies: Vec<(Span, String)>,
    pub surroundings: Option<Surroundings>,
}

/// What it takes to read one body again, besides the module.
#[cfg_attr(not(feature = "worker"), expect(dead_code))]
pub struct Surroundings {
    bodies: Vec<(Symbol, Span)>,
    aliases: parse::apart::Aliases,
    groups: rustc_hash::FxHashMap<Symbol, Vec<(Span, Vec<Attribute>)>>,
}

#[cfg(any(feature = "cli", feature = "worker", test))]
impl Reading {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

pub fn read(source: &str, mode: Mode) -> Reading {
    let is_long = source.len() >= LONG_TEXT && not_ir::binary(source).is_none();
    match is_long.then(|| parse::apart::parse(&Text::unchanged(source), mode)).flatten() {
        Some(state) if state.module.functions.values().any(Function::has_written_body) => {
            finish(source, mode, state)
        }
        _ => read_whole(source, mode),
    }
}

fn read_whole(source: &str, mode: Mode) -> Reading {
    match not_ir::binary(source).map_or_else(|| parse_any(source, mode), Err) {
        Ok(state) => finish(source, mode, state),
        Err(refusal) => Reading { diagnostics: vec![refusal], ..Reading::default() },
    }
}

fn finish(source: &str, mode: Mode, mut state: State) -> Reading {
    if mode == Mode::Lenient {
        old_statepoints::upgrade(&mut state);
    }
    if mode == Mode::Lenient || state.errors.is_empty() {
        link::link(&mut state, mode);
    }
    parallel::map(state.module.functions.values_mut().collect(), anchor::anchor);
    state.module.settle();
    let mut guesses = std::mem::take(&mut state.assumptions.guesses);
    guesses.sort_by_key(|&(guess, span)| (span, guess));
    guesses.dedup();
    let mut diagnostics = state.errors;
    diagnostics.truncate(MAX_ERRORS);
    diagnostics.extend(state.assumptions.llvm_error.take());
    diagnostics.extend(state.old_forms.notes().chain(state.assumptions.note(source)));
    diagnostics.sort_by_cached_key(|diagnostic| diagnostic.span.start);
    let State { module, strategies, bodies, aliases, groups, .. } = state;
    let surroundings = bodies.map(|bodies| Surroundings { bodies, aliases, groups });
    Reading { module, diagnostics, guesses, strategies, surroundings }
}

/// Text that parses as it stands is never cleaned up. The error says why the text is no IR at all.
fn parse_any(source: &str, mode: Mode) -> Result<State, Diagnostic> {
    let mut state = parse::parse(&Text::unchanged(source), Mode::Strict, Assumptions::default());
    let is_empty = || lexer::tokens(source).next().is_none();
    if mode == Mode::Lenient && (!state.errors.is_empty() || is_empty()) {
        drop(state);
        let parse = |text: &Text, assumptions| parse::parse(text, mode, assumptions);
        if let Some(failure) = llvm_errors::recognise(source) {
            let rest = paste::with_clean_text(failure.rest.as_deref().unwrap_or(source), parse);
            let has_code =
                |state: &State| state.module.functions.values().any(Function::has_written_body);
            let Some(mut state) = rest.filter(has_code) else { return Err(failure.diagnostic) };
            let note = Diagnostic { severity: Severity::Note, ..failure.diagnostic };
            state.assumptions.llvm_error = (!failure.is_vague).then_some(note);
            return Ok(state);
        }
        state = paste::with_clean_text(source, parse)
            .ok_or_else(|| not_ir::language(source).unwrap_or_else(|| not_ir::nothing(source)))?;
    }
    let is_readable = |function: &Function| !function.unreadable || !function.name_span.is_empty();
    let is_foreign = !state.errors.is_empty() && !state.module.functions.values().any(is_readable);
    match is_foreign.then(|| not_ir::language(source)).flatten() {
        Some(refusal) => Err(refusal),
        None => Ok(state),
    }
}

#[cfg(test)]
mod tests;
