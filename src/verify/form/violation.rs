//! A broken rule, in LLVM's words and in ours.

use std::borrow::Cow;

use crate::diagnostic::{Code, Diagnostic, Role};
use crate::ir::{FunctionId, Value};
use crate::source::Span;

#[derive(Clone, Debug)]
pub struct Violation {
    /// What `opt` prints.
    pub message: Cow<'static, str>,
    /// What `opt` prints below that: instructions and blocks of the function that was checked.
    pub subjects: Vec<Value>,
    /// Whether `opt` aborts on it instead of going on to the next instruction.
    pub is_fatal: bool,
    /// An intrinsic that is not simply called. `opt` also complains at its declaration.
    pub misused: Option<FunctionId>,
    /// Violations with one cause share one diagnostic; see [`diagnostics_of`].
    pub diagnostic: Diagnostic,
}

/// The first rule that something breaks.
pub(super) type Check = Result<(), Box<Violation>>;

impl Violation {
    #[track_caller]
    pub(super) fn new(span: Span, llvm: impl Into<Cow<'static, str>>, plain: String) -> Box<Self> {
        Violation::with(llvm, Diagnostic::error(Code::IllFormed, span, plain))
    }

    pub(super) fn with(llvm: impl Into<Cow<'static, str>>, diagnostic: Diagnostic) -> Box<Self> {
        Box::new(Violation {
            message: llvm.into(),
            is_fatal: false,
            misused: None,
            subjects: Vec::new(),
            diagnostic,
        })
    }

    pub(super) fn label(mut self: Box<Self>, role: Role, span: Span, text: &str) -> Box<Self> {
        if !span.is_empty() {
            self.diagnostic = self.diagnostic.label(role, span, text);
        }
        self
    }

    pub(super) fn about(mut self: Box<Self>, subject: Value) -> Box<Self> {
        self.subjects.push(subject);
        self
    }

    pub(super) fn with_code(mut self: Box<Self>, code: Code) -> Box<Self> {
        self.diagnostic.code = code;
        self
    }

    pub(super) fn misusing(mut self: Box<Self>, intrinsic: Option<FunctionId>) -> Box<Self> {
        self.misused = intrinsic;
        self
    }

    pub(super) fn fatal(mut self: Box<Self>) -> Box<Self> {
        self.is_fatal = true;
        self
    }
}

/// One diagnostic for each cause, each quoting LLVM, for those who search by its message.
pub fn diagnostics_of(violations: impl IntoIterator<Item = Violation>) -> Vec<Diagnostic> {
    let mut seen = rustc_hash::FxHashSet::default();
    let is_new =
        |found: &Violation| seen.insert((found.diagnostic.span, found.diagnostic.message.clone()));
    let quote = |found: Violation| match found.diagnostic.code {
        Code::UnknownStrategy => found.diagnostic,
        _ => found.diagnostic.help(format!("LLVM says: {}", found.message)),
    };
    violations.into_iter().filter(is_new).map(quote).collect()
}

/// `require!(condition, span, "LLVM's message", "our {message}")` returns the violation unless the
/// condition holds.
macro_rules! require {
    ($holds:expr, $span:expr, $llvm:expr, $($plain:tt)+) => {
        if !$holds {
            $crate::verify::form::violation::reject!($span, $llvm, $($plain)+);
        }
    };
}

macro_rules! reject {
    ($span:expr, $llvm:expr, $($plain:tt)+) => {
        return Err($crate::verify::form::violation::Violation::new($span, $llvm, format!($($plain)+)))
    };
}

pub(super) use {reject, require};
