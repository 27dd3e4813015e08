//! Finds the IR in what people paste. Only text that `opt` would refuse comes here.
//!
//! What is left is IR with two additions that the lenient parser knows: `...` in a function for
//! lines that are missing, and braces that nobody wrote around instructions that have no function.

mod characters;
mod lines;
mod margins;
mod prefixes;
mod quotations;
mod remarks;
mod strings;
mod versions;
mod wraps;

use std::borrow::Cow;

use super::Guess;
use super::assumptions::{Assumption, Assumptions};
use super::lexer::{Kind, Token, tokens};
use super::text::Text;
use crate::source::Span;
use lines::{Class, Line, classify, has_operand, old_label};

/// What to put in place of which parts of a text, in order.
type Edits<'a> = Vec<(Span, Cow<'a, str>)>;
type Repair = (fn(&str) -> Edits, Assumption);

/// Each works on what the one before it leaves.
const REPAIRS: [Repair; 6] = [
    (strings::leave_cell, Assumption::Unquoted),
    (strings::unquote, Assumption::Unquoted),
    (characters::decode, Assumption::Characters),
    (characters::normalize, Assumption::Characters),
    (wraps::join, Assumption::Joined),
    (wraps::mark_chopped, Assumption::Elision),
];

/// A statepoint that relocates nothing.
const SOME_STATEPOINT: &str = "call token (i64, i32, ptr, i32, i32, ...) \
    @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, ptr elementtype(void ()) poison, \
    i32 0, i32 0, i32 0, i32 0)\n";

/// Lets `read` have the IR in `source`. `None` if there is none.
pub fn with_clean_text<T>(source: &str, read: impl FnOnce(&Text, Assumptions) -> T) -> Option<T> {
    repair(&Text::unchanged(source), &REPAIRS, Assumptions::default(), read)
}

fn repair<T>(
    text: &Text,
    repairs: &[Repair],
    mut assumptions: Assumptions,
    read: impl FnOnce(&Text, Assumptions) -> T,
) -> Option<T> {
    let [(find_edits, assumption), later @ ..] = repairs else {
        return extract(text, &mut assumptions).map(|text| read(&text, assumptions));
    };
    let edits = find_edits(&text.content);
    // A byte-order mark is no guess, and a file that is opened has lost it already.
    if let Some((span, _)) =
        edits.iter().find(|(span, _)| &text.content[span.range()] != "\u{feff}")
    {
        assumptions.record(*assumption, text.span(span.start, span.end));
    }
    repair(Text::edited(text, edits).as_ref().unwrap_or(text), later, assumptions, read)
}

fn extract<'a>(plain: &'a Text<'a>, assumptions: &mut Assumptions) -> Option<Text<'a>> {
    let mut lines = Line::split(&plain.content);
    let margins = margins::remove(&mut lines);
    let remarks = remarks::remove(&mut lines).into_iter().map(|at| (Assumption::Remarks, at));
    for (assumption, offset) in margins.into_iter().chain(remarks) {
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
            header: 0,
            end: 0,
            last_kept: Span::default(),
        };
        for (index, line) in lines.iter().enumerate() {
            extractor.take(line, classes[index], &classes[index + 1..]);
        }
        extractor.leave_function(true);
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
    /// Where the last `define` or statement starts in `text`.
    header: usize,
    /// Where the last line that was kept ends.
    end: usize,
    /// The last line of code.
    last_kept: Span,
}

impl Extractor<'_, '_> {
    fn take(&mut self, line: &Line, class: Class, ahead: &[Class]) {
        let in_code = matches!(self.place, Place::Function | Place::Loose);
        if line.follows_gap && in_code && !self.text.content.ends_with("...\n") {
            self.omit(self.last_kept);
        }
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
                if self.place != Place::Function || self.is_in_hunk || !self.is_closed {
                    self.leave_function(true);
                }
                (self.is_in_hunk, self.is_adrift) = (false, true);
                return self.skip(line);
            }
            Class::Elision | Class::Hunk => {
                self.is_in_hunk |= class == Class::Hunk;
                self.omit(line.span());
            }
            Class::Header | Class::Statement => {
                self.leave_function(false);
                (self.open_brackets, self.has_gap) = (0, false);
                self.header = self.text.content.len();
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
                if self.place == Place::Function
                    && (self.is_adrift || line.is_aside || self.is_past_end(line, ahead)) =>
            {
                self.is_adrift |= !line.is_aside;
                if has_operand(line.text) {
                    self.guess(Guess::OmittedLines, self.last_kept);
                }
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

    /// Whether `line` is prose that follows a function without a closing brace.
    fn is_past_end(&self, line: &Line, ahead: &[Class]) -> bool {
        let next = || ahead.iter().find(|class| !matches!(class, Class::Blank | Class::Foreign));
        !self.is_closed
            && !has_operand(line.text)
            && (self.previous == Class::Foreign || !next().is_some_and(|class| class.is_ir()))
    }

    /// Lines are left out at the end of `place`.
    fn omit(&mut self, place: Span) {
        self.is_adrift |= !self.is_closed;
        self.has_gap = true;
        self.note(Assumption::Elision, place);
        if self.place != Place::Module {
            self.guess(Guess::OmittedLines, place);
            self.end = self.end.max(place.end as usize);
            self.insert("\n...\n");
        }
    }

    /// Unless the IR ends here, a function that is merely not closed is for the parser to report.
    fn leave_function(&mut self, ir_ends: bool) {
        let is_cut_off = ir_ends && self.open_brackets > 0
            || self.is_in_hunk
            || self.text.content.trim_end().ends_with("...");
        match std::mem::replace(&mut self.place, Place::Module) {
            Place::Loose => self.insert("\n}\n"),
            Place::Function if is_cut_off && has_body(&self.text.content[self.header..]) => {
                self.note(Assumption::Closed, self.last_kept);
                self.guess(Guess::MissingEnd, self.last_kept);
                self.insert("\n...\n}\n");
            }
            _ => {}
        }
    }

    fn note(&mut self, assumption: Assumption, Span { start, end }: Span) {
        self.assumptions.record(assumption, self.plain.span(start, end));
    }

    fn guess(&mut self, guess: Guess, Span { start, end }: Span) {
        self.assumptions.guess(guess, self.plain.span(start, end));
    }

    fn skip(&mut self, line: &Line) {
        self.text.breaks.push(self.plain.span(line.span().start, line.span().end).start);
        if !line.text.trim_start().starts_with(';') {
            self.note(Assumption::Skipped, line.span());
        }
        self.previous = Class::Foreign;
    }

    fn keep(&mut self, line: &Line) {
        if self.place != Place::Module && is_abridged_statepoint(line.text) {
            // All that is certain is that objects may move here.
            self.note(Assumption::Elision, line.span());
            self.guess(Guess::OmittedOperands, line.span());
            (self.end, self.last_kept) = (line.offset, line.span());
            self.insert("...\n");
            self.text.substitute(SOME_STATEPOINT, line.span());
            self.end += line.text.len();
            return;
        }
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

/// Whether `line` is a whole call of `gc.statepoint` with `...` among its operands.
fn is_abridged_statepoint(line: &str) -> bool {
    let code = line.split(';').next().unwrap_or_default().trim_end();
    code.split_once("@llvm.experimental.gc.statepoint").is_some_and(|(before, after)| {
        let is_type = |rest: &str| rest.starts_with(")*") || rest.starts_with("))");
        before.contains("call ")
            && after.split("...").skip(1).any(|rest| !is_type(rest))
            && (code.ends_with("...")
                || code.matches(['(', '[']).count() == code.matches([')', ']']).count())
    })
}

/// `Output:` looks like a label, so a label counts only if an instruction follows it.
fn opens_code(class: Class, ahead: &[Class]) -> bool {
    let mut significant =
        [class].into_iter().chain(ahead.iter().copied()).filter(|&class| class != Class::Blank);
    let next = significant.nth(usize::from(class == Class::Label));
    next == Some(Class::Instruction) || next == Some(Class::Elision)
}

/// Whether the function that `text` starts with gets as far as the brace after its parameters.
fn has_body(text: &str) -> bool {
    let mut depth = 0;
    tokens(text).skip_while(|token| token.kind != Kind::Global).any(|token| {
        let mark = token.text(text);
        depth += isize::from(mark == "(") - isize::from(mark == ")");
        depth == 0 && mark == "{"
    })
}
