//! Finds the names, strings and comments in a text, whether or not the text can be read.

use std::fmt;
use std::ops::Range;

use crate::strategy::Strategy;
use crate::syntax::{lexer, strategy_comments};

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

/// Each token, and where its `text` stands. A stray quote spoils no more than its own line.
pub fn tokens(text: &str) -> impl Iterator<Item = (Token<'_>, Range<usize>)> {
    let mut next_line = 0;
    text.split_inclusive('\n').flat_map(move |line| {
        let start = next_line;
        next_line += line.len();
        in_line(line.trim_end()).into_iter().map(move |(kind, place)| {
            (Token { kind, text: &line[place.clone()] }, start + place.start..start + place.end)
        })
    })
}

fn in_line(line: &str) -> Vec<(Kind, Range<usize>)> {
    use lexer::Kind::*;
    let (mut found, mut code_end, mut previous) = (Vec::new(), 0, "");
    let (mut is_assembly, mut is_assumption) = (false, false);
    for token in lexer::tokens(line) {
        let (start, end, text) = (token.start as usize, token.end as usize, token.text(line));
        is_assembly |= text == "asm";
        is_assumption |= text == "@llvm.assume";
        match token.kind {
            // The constraints of assembly and the tags of an assumption are syntax that LLVM reads.
            String if previous == "," && std::mem::take(&mut is_assembly) => {}
            String if is_assumption && line[end..].starts_with('(') => {}
            Local | Global | Comdat | MetadataName | MetadataNumber | Group | Record | Summary => {
                found.push((Kind::Name(line.as_bytes()[start].into()), start + 1..end));
            }
            // Further along a line, it names a field of metadata.
            Label if start == 0 => found.push((Kind::Name('%'), 0..end - 1)),
            Label if text.starts_with('"') => found.push((Kind::String, start + 1..end - 2)),
            String if previous == "c" => found.push((Kind::Bytes, start + 1..end - 1)),
            String => found.push((Kind::String, start + 1..end - 1)),
            Invalid if text == "\"" => {
                return [found, vec![(Kind::String, end..line.len())]].concat();
            }
            _ => {}
        }
        (code_end, previous) = (end, text);
    }
    let comment = line[code_end..].trim_start();
    let strategy = strategy_comments(comment).next().and_then(|(_, definition)| {
        let name = Strategy::parse(definition).ok()?.name;
        let start = line.rfind(definition)? + definition.find(&name)?;
        Some((Kind::String, start..start + name.len()))
    });
    let plain =
        (!comment.is_empty()).then(|| (Kind::Comment, line.len() - comment.len()..line.len()));
    found.extend(strategy.or(plain));
    found
}
