//! Finds the IR in what people paste. Only text that `opt` would refuse comes here.
//!
//! What is left is IR with two additions that the lenient parser knows: `...` in a function for
//! lines that are missing, and braces that nobody wrote around instructions that have no function.

mod characters;
mod lines;
mod margins;
mod quotations;
mod versions;

pub use characters::normalize;

use super::Guess;
use super::assumptions::{Assumption, Assumptions};
use super::lexer::{Kind, Token, tokens};
use super::text::Text;
use crate::source::Span;
use lines::{Class, Line, classify, has_operand, old_label};

/// `None` if there is no IR in it.
pub fn extract<'a>(plain: &'a Text<'a>, assumptions: &mut Assumptions) -> Option<Text<'a>> {
    let mut lines = Line::split(&plain.content);
    for (assumption, offset) in margins::remove(&mut lines) {
        let first = plain.content.ceil_char_boundary(offset + 1);
        assumptions.record(assumption, plain.span(offset as u32, first as u32));
    }
    let mut classes: Vec<_> =
        lines.iter().map(|line| line.class.unwrap_or_else(|| classify(line.text))).collect();
    quotations::dismiss(&lines, &mut classes);
    versions::separate(&lines, &mut classes);
    classes.iter().any(|class| class.is_ir()).then(|| {
        let mut extractor = Extractor {
            plain,
            assumptions,
            text: Text::based_on(plain),
            place: Place::Module,
            previous: Class::Blank,
            open_brackets: 0,
            is_closed: false,
            is_adrift: false,
            is_in_hunk: false,
            has_gap: false,
            end: 0,
            last_kept: Span::default(),
        };
        for (index, line) in lines.iter().enumerate() {
            extractor.take(line, classes[index], &classes[index + 1..]);
        }
        extractor.leave_function();
        extractor.text
    })
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Module,
    /// After `define`, until the closing brace.
    Function,
    /// Among instructions that have no `define`.
    Loose,
}

struct Extractor<'a, 'b> {
    plain: &'a Text<'a>,
    assumptions: &'b mut Assumptions,
    text: Text<'a>,
    place: Place,
    /// The line before, or `Foreign` if it was skipped.
    previous: Class,
    open_brackets: isize,
    /// The function has a closing brace further on.
    is_closed: bool,
    /// The function was broken off, so what follows may be anything.
    is_adrift: bool,
    is_in_hunk: bool,
    /// Lines of the function were left out, so counting no longer gives a block its number.
    has_gap: bool,
    /// Where the last line that was kept ends.
    end: usize,
    /// The last line of code.
    last_kept: Span,
}

impl Extractor<'_, '_> {
    fn take(&mut self, line: &Line, class: Class, ahead: &[Class]) {
        let in_code = matches!(self.place, Place::Function | Place::Loose);
        let goes_on = self.previous.is_ir() || self.previous == Class::Continuation;
        match class {
            Class::Blank if line.class.is_some() => return,
            Class::Blank => match old_label(line.text) {
                Some(number) if self.place == Place::Loose || (in_code && self.has_gap) => {
                    self.text.substitute(&format!("{number}:\n"), line.span());
                }
                _ => self.copy(line),
            },
            Class::Caret => return self.skip(line),
            Class::Divider => {
                if self.place != Place::Function || self.is_in_hunk {
                    self.leave_function();
                }
                (self.is_in_hunk, self.is_adrift) = (false, true);
                return self.skip(line);
            }
            Class::Elision | Class::Hunk => {
                self.is_in_hunk |= class == Class::Hunk;
                self.is_adrift |= !self.is_closed;
                self.has_gap = true;
                self.note(Assumption::Elision, line);
                if in_code {
                    self.guess(Guess::OmittedLines, line.span());
                    self.end = line.offset + line.text.len();
                    self.insert("\n...\n");
                }
            }
            Class::Header | Class::Statement => {
                self.leave_function();
                (self.open_brackets, self.has_gap) = (0, false);
                self.keep(line);
                if class == Class::Header && !self.closes_function(line) {
                    let ends_function = |class: &&Class| {
                        matches!(class, Class::Close | Class::Header | Class::Statement)
                    };
                    self.is_closed = ahead.iter().find(ends_function) == Some(&Class::Close);
                    self.place = Place::Function;
                }
            }
            Class::Close if in_code => {
                self.keep(line);
                self.place = Place::Module;
            }
            Class::Foreign
                if self.place == Place::Function && (self.is_adrift || line.is_aside) =>
            {
                return self.skip(line);
            }
            _ if self.place == Place::Function => {
                self.keep(line);
                if self.closes_function(line) {
                    self.place = Place::Module;
                }
            }
            Class::Label | Class::Instruction if opens_code(class, ahead) => {
                if self.place == Place::Module {
                    self.end = line.offset;
                    self.insert("{\n");
                    (self.place, self.open_brackets) = (Place::Loose, 0);
                }
                self.keep(line);
            }
            // Between two instructions, with IR's words in it, it is a mistake and no remark.
            Class::Foreign
                if goes_on
                    && ahead.first() == Some(&Class::Instruction)
                    && has_operand(line.text) =>
            {
                self.keep(line)
            }
            _ if goes_on && (self.open_brackets > 0 || class == Class::Continuation) => {
                self.keep(line);
                self.previous = Class::Continuation;
                return;
            }
            _ => return self.skip(line),
        }
        self.previous = class;
    }

    /// Whether `line`, which was just kept, ends with the brace that matches the function's first.
    fn closes_function(&self, line: &Line) -> bool {
        let is_brace = |last: Token| last.text(line.text) == "}";
        self.open_brackets == 0 && tokens(line.text).last().is_some_and(is_brace)
    }

    /// A function that the user has merely not closed stays open, for the parser to report.
    fn leave_function(&mut self) {
        let is_cut_off = || self.is_in_hunk || self.text.content.trim_end().ends_with("...");
        match std::mem::replace(&mut self.place, Place::Module) {
            Place::Loose => self.insert("\n}\n"),
            Place::Function if is_cut_off() => {
                self.guess(Guess::MissingEnd, self.last_kept);
                self.insert("\n...\n}\n");
            }
            _ => {}
        }
    }

    fn note(&mut self, assumption: Assumption, line: &Line) {
        let Span { start, end } = line.span();
        self.assumptions.record(assumption, self.plain.span(start, end));
    }

    fn guess(&mut self, guess: Guess, Span { start, end }: Span) {
        self.assumptions.guess(guess, self.plain.span(start, end));
    }

    fn skip(&mut self, line: &Line) {
        self.text.breaks.push(self.plain.span(line.span().start, line.span().end).start);
        if !line.text.trim_start().starts_with(';') {
            self.note(Assumption::Skipped, line);
        }
        self.previous = Class::Foreign;
    }

    fn keep(&mut self, line: &Line) {
        let marks = tokens(line.text).filter(|token| token.kind == Kind::Mark);
        for mark in marks.map(|mark| mark.text(line.text)) {
            self.open_brackets +=
                isize::from("([{".contains(mark)) - isize::from(")]}".contains(mark));
        }
        (self.is_adrift, self.last_kept) = (false, line.span());
        self.copy(line);
    }

    fn copy(&mut self, line: &Line) {
        self.text.copy(line.text, line.offset);
        self.end = line.offset + line.text.len();
        match self.plain.content.as_bytes().get(self.end) {
            Some(b'\n') => {
                self.text.copy("\n", self.end);
                self.end += 1;
            }
            _ => self.insert("\n"),
        }
    }

    fn insert(&mut self, text: &str) {
        self.text.substitute(text, Span::new(self.end, self.end));
    }
}

/// `Output:` looks like a label, so a label counts only if an instruction follows it.
fn opens_code(class: Class, ahead: &[Class]) -> bool {
    let mut significant =
        [class].into_iter().chain(ahead.iter().copied()).filter(|&class| class != Class::Blank);
    let next = significant.nth(usize::from(class == Class::Label));
    next == Some(Class::Instruction) || next == Some(Class::Elision)
}
