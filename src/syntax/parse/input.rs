//! The parser's input, a cursor over tokens, and the combinators that the grammar is written in.
//!
//! A rule only reads: it gives what it found, and may intern it or leave a [`Note`]. A rule that
//! fails on its first token gives `Err::Error`, so that `opt` and `alt` may try something else.
//! [`after`] and [`list`] commit, so an error is reported where it is found.
//!
//! Rules that nest call each other directly. Through combinators, a debug build would overflow
//! its stack before the limit on nesting.

use std::str::FromStr;

use nom::combinator::{consumed, cut, opt, recognize};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Input as _, Needed, Offset, Parser};

use super::problem::{Expectation, Problem};
use super::state::{Note, Reader, append};
use crate::diagnostic::{Code, Diagnostic, Role};
use crate::ir::{Module, Symbol, Type, TypeId};
use crate::source::Span;
use crate::syntax::lexer::{Kind, Token, token_at};
use crate::syntax::old_forms::OldForm;
use crate::syntax::{MAX_NESTING, Mode, spelling, type_text};

/// The tokens from `last_end` to `end`.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub reader: &'a Reader<'a>,
    /// The next token.
    pub token: Token,
    /// Where the token before it ends.
    pub last_end: u32,
    pub end: u32,
    pub depth: u16,
    /// Whether metadata may mention a local here.
    pub sees_locals: bool,
}

/// An element is the input at a token. As in `&str`, lengths and indices count bytes.
impl<'a> nom::Input for Input<'a> {
    type Item = Self;
    type Iter = Box<dyn Iterator<Item = Self> + 'a>;
    type IterIndices = Box<dyn Iterator<Item = (usize, Self)> + 'a>;

    fn input_len(&self) -> usize {
        (self.end - self.last_end) as usize
    }

    fn take(&self, index: usize) -> Self {
        Input { end: self.last_end + index as u32, ..*self }.clipped()
    }

    fn take_from(&self, index: usize) -> Self {
        self.at(self.last_end + index as u32)
    }

    fn take_split(&self, index: usize) -> (Self, Self) {
        (self.take_from(index), self.take(index))
    }

    fn position<P: Fn(Self) -> bool>(&self, predicate: P) -> Option<usize> {
        self.iter_indices().find_map(|(index, at)| predicate(at).then_some(index))
    }

    fn iter_elements(&self) -> Self::Iter {
        let all = std::iter::successors(Some(*self), |at| Some(at.advance()));
        Box::new(all.take_while(|at| at.kind() != Kind::End))
    }

    fn iter_indices(&self) -> Self::IterIndices {
        let start = *self;
        Box::new(self.iter_elements().map(move |at| (start.offset(&at), at)))
    }

    fn slice_index(&self, count: usize) -> Result<usize, Needed> {
        let ends = self.iter_elements().map(|at| (at.token.end - self.last_end) as usize);
        std::iter::once(0).chain(ends).nth(count).ok_or(Needed::Unknown)
    }
}

impl Offset for Input<'_> {
    fn offset(&self, later: &Self) -> usize {
        (later.last_end - self.last_end) as usize
    }
}

pub type Failure = nom::Err<Problem>;
/// What a step of the [`Reader`] gives.
pub type Done<T = ()> = Result<T, Failure>;
pub type Parsed<'a, T> = IResult<Input<'a>, T, Problem>;

/// A rule of the grammar that gives a `T`.
pub trait Rule<'a, T>: Parser<Input<'a>, Output = T, Error = Problem> {}

impl<'a, T, P: Parser<Input<'a>, Output = T, Error = Problem>> Rule<'a, T> for P {}

impl<'a> Input<'a> {
    #[inline]
    pub fn at(self, offset: u32) -> Self {
        Input { token: token_at(self.reader.source, offset), last_end: offset, ..self }.clipped()
    }

    #[inline]
    fn clipped(mut self) -> Self {
        if self.token.end > self.end {
            self.token = Token { kind: Kind::End, start: self.end, end: self.end };
        }
        self
    }

    #[inline]
    pub fn advance(self) -> Self {
        self.at(self.token.end)
    }

    pub fn kind(self) -> Kind {
        self.token.kind
    }

    #[inline]
    pub fn text(self) -> &'a str {
        self.token.text(self.reader.source)
    }

    #[inline(always)]
    pub fn is(self, text: &str) -> bool {
        let Token { start, end, .. } = self.token;
        (end - start) as usize == text.len()
            && self.reader.source.as_bytes()[start as usize..].starts_with(text.as_bytes())
    }

    pub fn starts_line(self) -> bool {
        let gap = &self.reader.source[self.last_end as usize..self.token.start as usize];
        self.last_end == 0 || gap.contains(['\n', '\r'])
    }

    /// The place of the next token.
    pub fn span(self) -> Span {
        self.reader.text.span(self.token.start, self.token.end)
    }

    /// The place of all that was read between here and `rest`.
    pub fn span_to(self, rest: Input) -> Span {
        self.reader.text.span(self.token.start.min(rest.last_end), rest.last_end)
    }

    /// The offset in the user's text after the last token that was read.
    pub fn read_so_far(self) -> u32 {
        self.reader.text.span(self.last_end, self.last_end).end
    }

    pub fn is_lenient(self) -> bool {
        self.reader.mode == Mode::Lenient
    }

    pub fn module(self) -> &'a Module {
        self.reader.shared.unwrap_or(&self.reader.state.module)
    }

    pub fn note(self, note: Note, span: Span) {
        append(&self.reader.state.notes, (note, span));
    }

    pub fn intern(self, text: &str) -> Symbol {
        self.module().symbols.intern(text)
    }

    /// All the tokens, as text on one line.
    pub fn intern_all(self) -> Symbol {
        if self.token.end == self.end {
            return self.intern(self.text());
        }
        let mut text = String::new();
        for at in self.iter_elements() {
            let is_spaced = !text.is_empty() && at.last_end < at.token.start;
            text.extend([if is_spaced { " " } else { "" }, at.text()]);
        }
        self.intern(&text)
    }

    pub fn intern_type(self, ty: Type) -> TypeId {
        self.module().types.intern(ty)
    }

    /// `ty`, for a message.
    pub fn show(self, ty: TypeId) -> String {
        spelling::excerpt(&type_text(self.module(), ty)).into()
    }

    /// The next token as a name, without its sigil.
    pub fn name(self) -> Symbol {
        self.intern(&spelling::name(&self.text()[1..]))
    }

    pub fn expected(self, what: &'static str) -> Failure {
        nom::Err::Error(Problem::Expected(self.last_end, Expectation::Described(what)))
    }

    /// Refuses the name that is defined here if it has an `earlier` definition in the same piece
    /// of IR. A report may well show a module twice.
    pub fn allow_repeat(self, earlier: Option<Span>) -> Done {
        match earlier {
            Some(earlier) if !self.reader.text.are_apart(earlier, self.span()) => {
                Err(defined_twice(&spelling::excerpt(self.text()), self.span(), earlier))
            }
            _ => Ok(()),
        }
    }

    /// Notes an old form that `opt` no longer reads or, when reading strictly, refuses it.
    pub fn upgrade(self, form: OldForm, span: Span) -> Done {
        if !self.is_lenient() {
            return Err(fail(form.refusal(span)));
        }
        self.note(Note::OldForm(form), span);
        Ok(())
    }
}

pub fn fail(diagnostic: Diagnostic) -> Failure {
    nom::Err::Failure(Problem::Other(Box::new(diagnostic)))
}

pub fn invalid(span: Span, message: impl Into<String>) -> Failure {
    fail(Diagnostic::error(Code::Syntax, span, message))
}

pub fn defined_twice(name: &str, span: Span, earlier: Span) -> Failure {
    let error = Diagnostic::error(Code::Syntax, span, format!("`{name}` is defined twice"));
    fail(error.label(Role::Definition, earlier, "first defined here"))
}

/// A keyword or a punctuation mark.
#[inline(always)]
pub fn token<'a>(text: &'static str) -> impl Rule<'a, ()> {
    move |input: Input<'a>| match input.is(text) {
        true => Ok((input.advance(), ())),
        false => Err(nom::Err::Error(Problem::Expected(input.last_end, Expectation::Token(text)))),
    }
}

/// Whether the optional token `text` is there.
#[inline(always)]
pub fn present<'a>(text: &'static str) -> impl Rule<'a, bool> {
    opt(token(text)).map(|found| found.is_some())
}

/// `rule`, if the token `text` comes first.
#[inline(always)]
pub fn after<'a, T>(text: &'static str, rule: impl Rule<'a, T>) -> impl Rule<'a, Option<T>> {
    opt(preceded(token(text), cut(rule)))
}

/// `rule`, if a comma and the token `text` come first.
pub fn after_comma<'a, T>(text: &'static str, rule: impl Rule<'a, T>) -> impl Rule<'a, Option<T>> {
    opt(preceded((token(","), token(text)), cut(rule)))
}

pub fn parenthesized<'a, T>(rule: impl Rule<'a, T>) -> impl Rule<'a, T> {
    delimited(token("("), rule, token(")"))
}

/// Items between brackets, with commas between them.
pub fn list<'a, T>(
    open: &'static str,
    mut item: impl FnMut(Input<'a>) -> Parsed<'a, T>,
    close: &'static str,
) -> impl FnMut(Input<'a>) -> Parsed<'a, Vec<T>> {
    move |input: Input<'a>| {
        let ((mut input, ()), mut items) = (token(open).parse(input)?, Vec::new());
        while !input.is(close) {
            if !items.is_empty() {
                let problem = Problem::Expected(input.last_end, Expectation::CommaOr(close));
                input = input.is(",").then(|| input.advance()).ok_or(nom::Err::Failure(problem))?;
            }
            let (rest, found) = item(input).map_err(commit)?;
            items.push(found);
            input = rest;
        }
        Ok((input.advance(), items))
    }
}

/// What `cut` does to an error.
fn commit(failure: Failure) -> Failure {
    if let nom::Err::Error(problem) = failure { nom::Err::Failure(problem) } else { failure }
}

/// One token, if `read` makes something of it.
pub fn one<'a, T>(what: &'static str, read: impl Fn(Input<'a>) -> Option<T>) -> impl Rule<'a, T> {
    move |input: Input<'a>| {
        read(input).map(|found| (input.advance(), found)).ok_or_else(|| input.expected(what))
    }
}

/// A token of the given kind. It gives the input at that token.
pub fn of_kind<'a>(kind: Kind, what: &'static str) -> impl Rule<'a, Input<'a>> {
    one(what, move |at| (at.kind() == kind).then_some(at))
}

/// A word that `accepts` takes.
pub fn word_where<'a>(accepts: fn(&str) -> bool, what: &'static str) -> impl Rule<'a, &'a str> {
    one(what, move |at| (at.kind() == Kind::Word && accepts(at.text())).then(|| at.text()))
}

/// The token of the given kind as a `T`: a number, or a keyword as its enum.
pub fn parsed<'a, T: FromStr>(kind: Kind, what: &'static str) -> impl Rule<'a, T> {
    one(what, move |at| (at.kind() == kind).then(|| at.text().parse().ok())?)
}

pub fn number<T: FromStr>(input: Input) -> Parsed<T> {
    parsed(Kind::Integer, "a number that is in range").parse(input)
}

pub fn string(input: Input) -> Parsed<Symbol> {
    of_kind(Kind::String, "a string in double quotes")
        .map(|found| input.intern(&spelling::string(found.text())))
        .parse(input)
}

pub fn spanned<'a, T>(rule: impl Rule<'a, T>) -> impl Rule<'a, (T, Span)> {
    consumed(rule).map(|(read, found)| (found, read.reader.text.span(read.token.start, read.end)))
}

/// What `rule` reads, as text on one line, and what it gives.
pub fn with_text<'a, T>(rule: impl Rule<'a, T>) -> impl Rule<'a, (Symbol, T)> {
    consumed(rule).map(|(read, found)| (read.intern_all(), found))
}

pub fn written<'a, T>(rule: impl Rule<'a, T>) -> impl Rule<'a, Symbol> {
    recognize(rule).map(Input::intern_all)
}

/// Like [`written`], for a rule that may read nothing.
pub fn written_if_any<'a, T>(rule: impl Rule<'a, T>) -> impl Rule<'a, Option<Symbol>> {
    recognize(rule).map(|read| (read.input_len() > 0).then(|| read.intern_all()))
}

/// Any tokens, up to the bracket that closes the one that they begin with.
pub fn balanced<'a>(open: &'static str, close: &'static str) -> impl Rule<'a, ()> {
    move |input: Input<'a>| {
        let (mut input, ()) = token(open).parse(input)?;
        let mut depth = 1usize;
        while depth > 0 {
            if matches!(input.kind(), Kind::End | Kind::Invalid) {
                return cut(token(close)).parse(input);
            }
            depth = depth + usize::from(input.is(open)) - usize::from(input.is(close));
            input = input.advance();
        }
        Ok((input, ()))
    }
}

/// Runs `rule` one level deeper. Every cycle in the grammar passes here, which bounds the stack.
pub fn nested<'a, T>(input: Input<'a>, rule: impl Fn(Input<'a>) -> Parsed<'a, T>) -> Parsed<'a, T> {
    let depth = input.depth;
    if usize::from(depth) == MAX_NESTING {
        return Err(fail(too_deep(input.span())));
    }
    let result = rule(Input { depth: depth + 1, ..input }).map_err(commit);
    result.map(|(rest, found)| (Input { depth, ..rest }, found))
}

pub fn too_deep(span: Span) -> Diagnostic {
    let message = format!("this is nested more than {MAX_NESTING} levels deep, which is the limit");
    Diagnostic::error(Code::LimitExceeded, span, message)
}
