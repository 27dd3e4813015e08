//! Why a rule failed. Rules fail all the time, so the words are found only for the last failure.

use nom::error::{ContextError, ErrorKind, ParseError};

use super::input::{Failure, Input};
use super::keywords;
use crate::diagnostic::{Code, Diagnostic, Edit, Role};
use crate::source::Span;
use crate::syntax::lexer::Kind;
use crate::syntax::spelling::{closest, excerpt};

#[derive(Debug)]
pub enum Problem {
    /// What should have come after the given offset.
    Expected(u32, Expectation),
    Other(Box<Diagnostic>),
}

#[derive(Clone, Copy, Debug)]
pub enum Expectation {
    Token(&'static str),
    CommaOr(&'static str),
    Described(&'static str),
}

impl ParseError<Input<'_>> for Problem {
    fn from_error_kind(input: Input, _: ErrorKind) -> Self {
        Problem::Expected(input.last_end, Expectation::Described("something else"))
    }

    fn append(_: Input, _: ErrorKind, other: Self) -> Self {
        other
    }
}

/// With `context`, a rule that fails on its first token says `what` it reads.
impl ContextError<Input<'_>> for Problem {
    fn add_context(input: Input, what: &'static str, other: Self) -> Self {
        match other {
            Problem::Expected(at, _) if at == input.last_end => {
                Problem::Expected(at, Expectation::Described(what))
            }
            other => other,
        }
    }
}

pub fn explain(input: Input, failure: Failure) -> Diagnostic {
    match failure {
        nom::Err::Error(problem) | nom::Err::Failure(problem) => match problem {
            Problem::Expected(offset, wanted) => unexpected(input.at(offset), wanted),
            Problem::Other(diagnostic) => *diagnostic,
        },
        nom::Err::Incomplete(_) => unreachable!("no rule is a streaming one"),
    }
}

fn unexpected(input: Input, expectation: Expectation) -> Diagnostic {
    let wanted = match expectation {
        Expectation::Token(text) => format!("`{text}`"),
        Expectation::CommaOr(text) => format!("`,` or `{text}`"),
        Expectation::Described(what) => what.to_owned(),
    };
    let source = input.reader.source;
    let last_start = source.floor_char_boundary((input.last_end as usize).saturating_sub(1));
    let last = input.reader.text.span(last_start as u32, input.last_end);
    let (found, span) = match (input.kind(), input.text()) {
        (Kind::End, _) => ("the end of the text".to_owned(), last),
        (Kind::Invalid, "\"") => ("a string that is never closed".to_owned(), input.span()),
        (Kind::Invalid, "\u{fffd}") => {
            ("bytes that are not UTF-8; save the file as UTF-8".to_owned(), input.span())
        }
        (Kind::Invalid, text) if !text.starts_with(|first: char| first.is_ascii_graphic()) => (
            format!("the character U+{:04X}", text.chars().next().map_or(0, u32::from)),
            input.span(),
        ),
        (_, text) => (format!("`{}`", excerpt(text)), input.span()),
    };
    let error = Diagnostic::error(Code::Syntax, span, format!("expected {wanted}, found {found}"));
    let meant = match expectation {
        _ if input.kind() != Kind::Word || input.text().len() < 3 => None,
        Expectation::Token(text) => closest(input.text(), [text]),
        _ if keywords::all().any(|word| word == input.text()) => None,
        _ => closest(input.text(), keywords::all()),
    };
    let is_cut_short = !matches!(expectation, Expectation::Described(STATEMENT | INSTRUCTION));
    match meant {
        Some(word) => suggest(error, span, word),
        None if is_cut_short && input.starts_line() && span != last && !last.is_empty() => {
            error.label(Role::Other, last, format!("{wanted} should follow this"))
        }
        None => error,
    }
}

pub const STATEMENT: &str = "a definition or a declaration";
pub const INSTRUCTION: &str = "an instruction";

/// Adds "did you mean", with the fix that writes `meant` at `span`.
pub fn suggest(error: Diagnostic, span: Span, meant: &str) -> Diagnostic {
    let edit = Edit { span, replacement: meant.to_owned() };
    error.help(format!("did you mean `{meant}`?")).fix(format!("Write `{meant}`"), vec![edit])
}
