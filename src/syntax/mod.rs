//! Text to IR, and back.

mod assumptions;
mod attribute_sets;
mod flags;
mod lexer;
mod link;
mod old_forms;
mod parse;
mod print;
mod spelling;
mod text;

pub use print::*;

use crate::diagnostic::Diagnostic;
use crate::ir::Module;
use text::Text;

/// How deep types, constants and metadata may nest.
pub const MAX_NESTING: usize = 256;
/// Reading gives up after this many errors.
const MAX_ERRORS: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// Takes what `opt` takes, and stops at the first error.
    Strict,
    /// Also takes old syntax and pasted snippets, and reads on after an error.
    Lenient,
}

pub struct Reading {
    /// After an error, what could be read. A function whose body could not is `unreadable`.
    pub module: Module,
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

impl Reading {
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

pub fn read(source: &str, mode: Mode) -> Reading {
    let mut state = parse::parse(&Text::unchanged(source), mode);
    if mode == Mode::Lenient || state.errors.is_empty() {
        link::link(&mut state, mode);
    }
    let mut diagnostics = state.errors;
    diagnostics.extend(state.old_forms.notes());
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    Reading { module: state.module, diagnostics }
}
