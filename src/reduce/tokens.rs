//! Finds the names, strings and comments in a text, whether or not the text can be read.

use std::fmt;
use std::ops::Range;

const STRATEGY_COMMENT: &str = "; gc-strategy: ";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// With its sigil. A label counts as `%`.
    Name(char),
    /// Also the name in a strategy's comment.
    String,
    /// `c"…"`, whose length is part of its type.
    Bytes,
    Comment,
}

/// Equal wherever the same thing is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token<'a> {
    pub kind: Kind,
    /// Without a sigil. Only names keep their quotes.
    pub text: &'a str,
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.kind {
            Kind::Name(sigil) => write!(out, "{sigil}{}", self.text),
            Kind::String | Kind::Bytes => write!(out, "\"{}\"", self.text),
            Kind::Comment => out.write_str(self.text),
        }
    }
}

/// Each token, and where its `text` stands.
pub fn tokens(text: &str) -> impl Iterator<Item = (Token<'_>, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        loop {
            let (start, rest) = (at, &text[at..]);
            let first = rest.chars().next()?;
            let starts_line = text[..start].ends_with('\n');
            let (found, length) = token(rest, first, starts_line);
            at += length;
            if let Some((kind, within)) = found {
                let place = start + within.start..start + within.end;
                return Some((Token { kind, text: &text[place.clone()] }, place));
            }
        }
    })
}

/// The token that `rest` begins with, if any, and how far to go on.
fn token(rest: &str, first: char, starts_line: bool) -> (Option<(Kind, Range<usize>)>, usize) {
    let length = word(rest);
    match first {
        ';' if rest.starts_with(STRATEGY_COMMENT) => {
            let start = STRATEGY_COMMENT.len();
            let end = start + word(&rest[start..]);
            (Some((Kind::String, unquoted(rest, start..end))), end)
        }
        ';' => {
            let end = rest.find('\n').unwrap_or(rest.len());
            (Some((Kind::Comment, 0..end)), end)
        }
        '!' if rest.starts_with("!\"") => (None, 1),
        '@' | '%' | '$' | '!' | '#' | '^' => {
            let end = 1 + word(&rest[1..]);
            ((end > 1).then_some((Kind::Name(first), 1..end)), end)
        }
        _ if length > 0 && starts_line && rest[length..].starts_with(':') => {
            (Some((Kind::Name('%'), 0..length)), length)
        }
        '"' => (Some((Kind::String, unquoted(rest, 0..length))), length),
        'c' if rest.starts_with("c\"") => {
            let end = 1 + word(&rest[1..]);
            (Some((Kind::Bytes, unquoted(rest, 1..end))), end)
        }
        _ => (None, length.max(first.len_utf8())),
    }
}

/// The length of the bare or quoted word that `text` begins with.
fn word(text: &str) -> usize {
    let end = match text.strip_prefix('"') {
        Some(inside) => inside.find(['"', '\n']).map(|close| close + 2),
        None => text.find(|it: char| !it.is_alphanumeric() && !"-$._\\".contains(it)),
    };
    end.unwrap_or(text.len())
}

fn unquoted(text: &str, word: Range<usize>) -> Range<usize> {
    match text[word.clone()].strip_prefix('"') {
        Some(inside) => word.start + 1..word.start + 1 + inside.trim_end_matches(['"', '\n']).len(),
        None => word,
    }
}
