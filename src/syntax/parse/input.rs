//! The parser's input, a cursor over tokens, and the combinators that the grammar is written in.
//!
//! A rule that fails on its first token gives `Err::Error`, so that `opt` and `alt` may try
//! something else. [`after`] and [`list`] commit, so an error is reported where it is found.

use std::cell::{OnceCell, RefCell, RefMut};
use std::str::FromStr;

use nom::combinator::{cut, opt};
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};

use super::problem::{Expectation, Problem};
use super::state::State;
use crate::diagnostic::{Code, Diagnostic, Role};
use crate::ir::{Symbol, Type, TypeId};
use crate::source::Span;
use crate::syntax::lexer::{Kind, Token, token_at};
use crate::syntax::old_forms::OldForm;
use crate::syntax::text::Text;
use crate::syntax::{MAX_NESTING, Mode, spelling, type_text};

pub struct Context<'a> {
    /// `text.content`, at hand.
    pub source: &'a str,
    pub text: &'a Text<'a>,
    pub mode: Mode,
    pub state: RefCell<State>,
    /// The GC of loose instructions: the first that a comment defines, else LLVM's example.
    pub strategy: OnceCell<String>,
}

#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub context: &'a Context<'a>,
    /// The next token.
    pub token: Token,
    /// Where the token before it ends.
    pub last_end: u32,
}

pub type Failure = nom::Err<Problem>;
pub type Parsed<'a, T> = IResult<Input<'a>, T, Problem>;

/// A rule of the grammar that gives a `T`.
pub trait Rule<'a, T>: Parser<Input<'a>, Output = T, Error = Problem> {}

impl<'a, T, P: Parser<Input<'a>, Output = T, Error = Problem>> Rule<'a, T> for P {}

impl<'a> Input<'a> {
    #[inline]
    pub fn at(context: &'a Context<'a>, offset: u32) -> Self {
        Input { context, token: token_at(context.source, offset), last_end: offset }
    }

    #[inline]
    pub fn advance(self) -> Self {
        Input::at(self.context, self.token.end)
    }

    pub fn kind(self) -> Kind {
        self.token.kind
    }

    #[inline]
    pub fn text(self) -> &'a str {
        self.token.text(self.context.source)
    }

    #[inline(always)]
    pub fn is(self, text: &str) -> bool {
        let Token { start, end, .. } = self.token;
        (end - start) as usize == text.len()
            && self.context.source.as_bytes()[start as usize..].starts_with(text.as_bytes())
    }

    pub fn starts_line(self) -> bool {
        let gap = &self.context.source[self.last_end as usize..self.token.start as usize];
        self.last_end == 0 || gap.contains(['\n', '\r'])
    }

    /// The place of the next token.
    pub fn span(self) -> Span {
        self.context.text.span(self.token.start, self.token.end)
    }

    /// The place of all that was read between here and `rest`.
    pub fn span_to(self, rest: Input) -> Span {
        self.context.text.span(self.token.start.min(rest.last_end), rest.last_end)
    }

    /// The offset in the user's text after the last token that was read.
    pub fn offset(self) -> u32 {
        self.context.text.span(self.last_end, self.last_end).end
    }

    pub fn is_lenient(self) -> bool {
        self.context.mode == Mode::Lenient
    }

    /// Must be let go before another rule runs.
    #[inline]
    pub fn state(self) -> RefMut<'a, State> {
        self.context.state.borrow_mut()
    }

    pub fn intern(self, text: &str) -> Symbol {
        self.state().module.symbols.intern(text)
    }

    pub fn intern_type(self, ty: Type) -> TypeId {
        self.state().module.types.intern(ty)
    }

    /// `ty`, for a message.
    pub fn show(self, ty: TypeId) -> String {
        spelling::excerpt(&type_text(&self.state().module, ty)).into()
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
    pub fn allow_repeat(self, earlier: Option<Span>) -> Result<(), Failure> {
        match earlier {
            Some(earlier) if !self.context.text.are_apart(earlier, self.span()) => {
                Err(defined_twice(&spelling::excerpt(self.text()), self.span(), earlier))
            }
            _ => Ok(()),
        }
    }

    /// Notes an old form that `opt` no longer reads or, when reading strictly, refuses it.
    pub fn upgrade(self, form: OldForm, span: Span) -> Result<(), Failure> {
        if !self.is_lenient() {
            return Err(fail(form.refusal(span)));
        }
        self.state().old_forms.record(form, span);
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
    mut item: impl Rule<'a, T>,
    close: &'static str,
) -> impl Rule<'a, Vec<T>> {
    move |input: Input<'a>| {
        let (mut input, ()) = token(open).parse(input)?;
        let mut items = Vec::new();
        while !input.is(close) {
            if !items.is_empty() {
                if !input.is(",") {
                    let expectation = Expectation::CommaOr(close);
                    return Err(nom::Err::Failure(Problem::Expected(input.last_end, expectation)));
                }
                input = input.advance();
            }
            let (rest, found) = item.parse(input).map_err(commit)?;
            items.push(found);
            input = rest;
        }
        Ok((input.advance(), items))
    }
}

fn commit(failure: Failure) -> Failure {
    match failure {
        nom::Err::Error(problem) => nom::Err::Failure(problem),
        other => other,
    }
}

/// `rule` for as long as it matches.
pub fn repeated<'a, T>(rule: impl Rule<'a, T>) -> impl Rule<'a, Vec<T>> {
    let mut rule = opt(rule);
    move |mut input: Input<'a>| {
        let mut items = Vec::new();
        while let (rest, Some(item)) = rule.parse(input)? {
            items.push(item);
            input = rest;
        }
        Ok((input, items))
    }
}

/// A token of the given kind. It gives the input at that token.
pub fn of_kind<'a>(kind: Kind, what: &'static str) -> impl Rule<'a, Input<'a>> {
    move |input: Input<'a>| match input.kind() == kind {
        true => Ok((input.advance(), input)),
        false => Err(input.expected(what)),
    }
}

/// A word that `accepts` takes.
pub fn word_where<'a>(
    accepts: impl Fn(&str) -> bool,
    what: &'static str,
) -> impl Rule<'a, &'a str> {
    move |input: Input<'a>| match input.kind() == Kind::Word && accepts(input.text()) {
        true => Ok((input.advance(), input.text())),
        false => Err(input.expected(what)),
    }
}

/// The token of the given kind as a `T`: a number, or a keyword as its enum.
pub fn parsed<'a, T: FromStr>(kind: Kind, what: &'static str) -> impl Rule<'a, T> {
    move |input: Input<'a>| match (input.kind() == kind).then(|| input.text().parse()) {
        Some(Ok(found)) => Ok((input.advance(), found)),
        _ => Err(input.expected(what)),
    }
}

pub fn number<T: FromStr>(input: Input) -> Parsed<T> {
    parsed(Kind::Integer, "a number that is in range").parse(input)
}

pub fn string(input: Input) -> Parsed<Symbol> {
    of_kind(Kind::String, "a string in double quotes")
        .map(|found| input.intern(&spelling::string(found.text())))
        .parse(input)
}

pub fn spanned<'a, T>(mut rule: impl Rule<'a, T>) -> impl Rule<'a, (T, Span)> {
    move |input: Input<'a>| {
        rule.parse(input).map(|(rest, found)| (rest, (found, input.span_to(rest))))
    }
}

/// What `rule` reads, as text on one line, and what it gives.
pub fn with_text<'a, T>(mut rule: impl Rule<'a, T>) -> impl Rule<'a, (Symbol, T)> {
    move |input: Input<'a>| {
        rule.parse(input).map(|(rest, found)| (rest, (text_between(input, rest), found)))
    }
}

pub fn written<'a, T>(rule: impl Rule<'a, T>) -> impl Rule<'a, Symbol> {
    with_text(rule).map(|(text, _)| text)
}

/// Like [`written`], for a rule that may read nothing.
pub fn written_if_any<'a, T>(mut rule: impl Rule<'a, T>) -> impl Rule<'a, Option<Symbol>> {
    move |input: Input<'a>| {
        let (rest, _) = rule.parse(input)?;
        Ok((rest, (rest.last_end > input.last_end).then(|| text_between(input, rest))))
    }
}

pub fn text_between(mut input: Input, rest: Input) -> Symbol {
    if input.token.end == rest.last_end {
        return input.intern(input.text());
    }
    let mut text = String::new();
    while input.last_end < rest.last_end {
        if !text.is_empty() && input.last_end < input.token.start {
            text.push(' ');
        }
        text.push_str(input.text());
        input = input.advance();
    }
    input.intern(&text)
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
pub fn nested<'a, T>(
    input: Input<'a>,
    rule: impl FnOnce(Input<'a>) -> Parsed<'a, T>,
) -> Parsed<'a, T> {
    if input.state().depth == MAX_NESTING {
        return Err(fail(too_deep(input.span())));
    }
    input.state().depth += 1;
    let result = rule(input);
    input.state().depth -= 1;
    result.map_err(commit)
}

pub fn too_deep(span: Span) -> Diagnostic {
    let message = format!("this is nested more than {MAX_NESTING} levels deep, which is the limit");
    Diagnostic::error(Code::LimitExceeded, span, message)
}
