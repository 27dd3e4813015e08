//! What was taken for granted in order to read a snippet, and the one note that says so.

use std::collections::BTreeMap;

use super::Guess;
use super::spelling::excerpt;
use crate::diagnostic::{Code, Diagnostic};
use crate::source::Span;

/// In the order in which the note tells them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Assumption {
    Wrapped,
    Argument,
    Unknown,
    Token,
    Block,
    Declared,
    Type,
    Group,
    Metadata,
    Comdat,
    Renamed,
    Renumbered,
    UnknownWord,
    Closed,
    Diff,
    Elision,
    Unquoted,
    Joined,
    Quotes,
    Margin,
    Remarks,
    Skipped,
    Characters,
}

impl Assumption {
    /// `{}` stands for the names at its places.
    fn wording(self) -> &'static str {
        match self {
            Assumption::Wrapped => "wrapped the loose instructions in a function with a GC",
            Assumption::Argument => "took {} as passed in",
            Assumption::Unknown => "took {} as loaded from somewhere",
            Assumption::Token => "put `poison` for {}",
            Assumption::Block => "made up a block for {}",
            Assumption::Declared => "declared {}",
            Assumption::Type => "made up a type for {}",
            Assumption::Group => "took {} as empty",
            Assumption::Metadata => "did without {}",
            Assumption::Comdat => "added a comdat for {}",
            Assumption::Renamed => "renamed the later copy of {}",
            Assumption::Renumbered => "let {} stand out of order",
            Assumption::UnknownWord => "left out {}, which LLVM 22 does not know",
            Assumption::Closed => "closed the function that breaks off",
            Assumption::Unquoted => "took the IR out of its strings",
            Assumption::Joined => "joined the lines that were cut inside a word",
            Assumption::Diff => "took the new side of the diff",
            Assumption::Elision => "assumed that what was omitted changes nothing",
            Assumption::Quotes => "removed the mail quotes",
            Assumption::Margin => "removed the margin",
            Assumption::Remarks => "ignored remarks and markup",
            Assumption::Skipped => "skipped the text around the IR",
            Assumption::Characters => "put plain characters for typographic or invisible ones",
        }
    }
}

#[derive(Default)]
pub struct Assumptions {
    places: BTreeMap<Assumption, Places>,
    /// Such as "did you mean".
    pub hints: Vec<String>,
    pub guesses: Vec<(Guess, Span)>,
    /// A note on output of LLVM that stands beside the IR.
    pub llvm_error: Option<Diagnostic>,
}

#[derive(Default)]
struct Places {
    first: Vec<Span>,
    others: usize,
}

impl Assumptions {
    /// How many names of each kind the note gives.
    pub const NAMED: usize = 4;

    pub fn record(&mut self, assumption: Assumption, span: Span) {
        let places = self.places.entry(assumption).or_default();
        if places.first.len() < Self::NAMED {
            places.first.push(span);
        } else {
            places.others += 1;
        }
    }

    pub fn guess(&mut self, guess: Guess, span: Span) {
        self.guesses.push((guess, span));
    }

    pub fn note(self, source: &str) -> Option<Diagnostic> {
        let span = self.places.values().next()?.first[0];
        let clause = |(assumption, places): (&Assumption, &Places)| {
            let name = |span: &Span| format!("`{}`", excerpt(&source[span.range()]));
            let others = (places.others > 0).then(|| format!("{} more", places.others));
            let names: Vec<_> = places.first.iter().map(name).chain(others).collect();
            assumption.wording().replace("{}", &enumerate(&names))
        };
        let clauses: Vec<_> = self.places.iter().map(clause).collect();
        let message = format!("read as a snippet: {}", clauses.join("; "));
        let note = Diagnostic::note(Code::SnippetCompleted, span, message);
        Some(self.hints.into_iter().fold(note, Diagnostic::help))
    }
}

fn enumerate(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}
