//! What we tell the user about a place in their text.

mod code;
mod explanation;

pub use code::Code;

use crate::source::Span;

pub const MARK_AS_LEAF: &str = "Mark the call as a leaf, promising that it never collects";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Note,
}

/// The part that a labelled place plays in a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Use,
    Definition,
    Safepoint,
    Other,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub role: Role,
    /// Its place on the trail of an address, from 1.
    pub step: Option<u32>,
    pub span: Span,
    pub message: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    pub span: Span,
    pub replacement: String,
}

/// Edits that do not overlap and that together remove a finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
}

/// The place in our code that raised a finding. It tells apart findings that share a code, without
/// a look at their wording. A helper that raises findings for its callers is `#[track_caller]`.
pub type Rule = &'static std::panic::Location<'static>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: Code,
    pub rule: Rule,
    pub severity: Severity,
    /// A note that says what could not be checked, so that its function is not called safe.
    pub is_unsure: bool,
    /// One sentence that a newcomer understands, with IR in backticks.
    pub message: String,
    pub span: Span,
    pub labels: Vec<Label>,
    /// The way out, and how LLVM answers where it differs.
    pub help: Vec<String>,
    pub fixes: Vec<Fix>,
    /// The entry of the table of LLVM's errors whose example shows the same thing.
    pub example: Option<u8>,
}

impl Diagnostic {
    #[track_caller]
    pub fn new(severity: Severity, code: Code, span: Span, message: impl Into<String>) -> Self {
        let (rule, message) = (std::panic::Location::caller(), message.into());
        let (labels, help, fixes, example) = Default::default();
        Diagnostic {
            code,
            rule,
            severity,
            is_unsure: false,
            message,
            span,
            labels,
            help,
            fixes,
            example,
        }
    }

    #[track_caller]
    pub fn error(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, code, span, message)
    }

    #[track_caller]
    pub fn warning(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, code, span, message)
    }

    #[track_caller]
    pub fn note(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Note, code, span, message)
    }

    #[track_caller]
    pub fn unsure(code: Code, span: Span, message: impl Into<String>) -> Self {
        Diagnostic { is_unsure: true, ..Self::note(code, span, message) }
    }

    /// A warning if the code shows the bug, and otherwise a reason to be unsure.
    #[track_caller]
    pub fn suspicion(is_shown: bool, code: Code, span: Span, message: impl Into<String>) -> Self {
        if is_shown {
            Self::warning(code, span, message)
        } else {
            Self::unsure(code, span, message)
        }
    }

    pub fn label(mut self, role: Role, span: Span, message: impl Into<String>) -> Self {
        self.labels.push(Label { role, step: None, span, message: message.into() });
        self
    }

    pub fn help(mut self, text: impl Into<String>) -> Self {
        self.help.push(text.into());
        self
    }

    pub fn fix(mut self, title: impl Into<String>, edits: Vec<Edit>) -> Self {
        self.fixes.push(Fix { title: title.into(), edits });
        self
    }

    /// Moves its span and its labels. Edits are in the whole text from the start.
    pub fn placed(mut self, place: impl Fn(Span) -> Span) -> Self {
        self.span = place(self.span);
        self.labels.iter_mut().for_each(|label| label.span = place(label.span));
        self
    }

    /// For a text that has `bytes` more before it.
    pub fn shifted(mut self, bytes: u32) -> Self {
        let edits = self.fixes.iter_mut().flat_map(|fix| &mut fix.edits);
        edits.for_each(|edit| edit.span = edit.span.shifted(bytes));
        self.placed(|span| span.shifted(bytes))
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
