//! Cuts text into tokens. It never fails: what is no token is one of kind [`Kind::Invalid`].

use memchr::memchr2;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_until, take_while, take_while1};
use nom::character::complete::{char, digit0, digit1, one_of};
use nom::combinator::{opt, recognize, value};
use nom::sequence::delimited;
use nom::{IResult, Parser};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// `define`, `i32`, `DW_TAG_member`
    Word,
    /// `entry:`, `"a b":`, `7:`
    Label,
    /// `%name`, `%"a b"`, `%7`
    Local,
    /// `@name`
    Global,
    /// `$name`
    Comdat,
    /// `!dbg`
    MetadataName,
    /// `!7`
    MetadataNumber,
    /// `#7`
    Group,
    /// `#dbg_value`
    Record,
    /// `^7`
    Summary,
    String,
    /// `7`, `-7`
    Integer,
    /// `1.5`, `0x3FF8000000000000`
    Float,
    /// `addrspace(1)`. A third of the tokens of a rewritten function would be its parts.
    AddressSpace,
    /// Punctuation, `...` included.
    Mark,
    Invalid,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub start: u32,
    pub end: u32,
}

impl Token {
    pub fn text(self, source: &str) -> &str {
        &source[self.start as usize..self.end as usize]
    }
}

type Lexed<'a, T> = IResult<&'a [u8], T, ()>;

const NAME_BYTES: [bool; 256] = {
    let mut table = [false; 256];
    let mut byte = 0u8;
    while byte < 128 {
        table[byte as usize] =
            byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'$' | b'.' | b'_');
        byte += 1;
    }
    table
};

pub fn is_name_byte(byte: u8) -> bool {
    NAME_BYTES[byte as usize]
}

/// The first token at or after `offset`.
pub fn token_at(text: &str, offset: u32) -> Token {
    let input = skip_trivia(&text.as_bytes()[offset as usize..]);
    let start = text.len() - input.len();
    let (end, kind) = match token(input) {
        Ok((rest, kind)) => (text.len() - rest.len(), kind),
        Err(_) => (text.ceil_char_boundary(start + 1), Kind::Invalid),
    };
    Token { kind, start: start as u32, end: end as u32 }
}

/// All the tokens of `text`, without the last, [`Kind::End`].
pub fn tokens(text: &str) -> impl Iterator<Item = Token> {
    std::iter::successors(Some(token_at(text, 0)), |last| Some(token_at(text, last.end)))
        .take_while(|token| token.kind != Kind::End)
}

fn skip_trivia(mut input: &[u8]) -> &[u8] {
    loop {
        input = match input {
            [b' ' | b'\t' | b'\n' | b'\r' | 0, rest @ ..] => rest,
            [b';' | b'/', ..] => match comment(input) {
                Ok((rest, _)) => rest,
                Err(_) => return input,
            },
            _ => return input,
        }
    }
}

fn comment(input: &[u8]) -> Lexed<'_, ()> {
    match input {
        [b';', ..] => Ok((&input[memchr2(b'\n', b'\r', input).unwrap_or(input.len())..], ())),
        _ => (tag("/*"), take_until("*/"), tag("*/")).map(drop).parse(input),
    }
}

#[inline(always)]
fn token(input: &[u8]) -> Lexed<'_, Kind> {
    let Some((&first, rest)) = input.split_first() else { return Ok((input, Kind::End)) };
    match first {
        b',' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'<' | b'>' => Ok((rest, Kind::Mark)),
        b'=' | b'*' | b'|' | b':' => Ok((rest, Kind::Mark)),
        b'%' => value(Kind::Local, name).parse(rest),
        b'@' => value(Kind::Global, name).parse(rest),
        b'^' => value(Kind::Summary, digit1).parse(rest),
        b'#' => alt((value(Kind::Group, digit1), value(Kind::Record, bare_name))).parse(rest),
        b'!' => metadata(rest),
        b'"' => (string, opt(char(':')))
            .map(|(_, colon)| if colon.is_some() { Kind::Label } else { Kind::String })
            .parse(input),
        b'+' => value(Kind::Float, decimal_float).parse(input),
        // A block comment that is never closed takes all the rest, so it is searched only once.
        b'/' if rest.starts_with(b"*") => Ok((&[], Kind::Invalid)),
        _ => word(input),
    }
}

#[inline(always)]
fn bare_name(input: &[u8]) -> Lexed<'_, &[u8]> {
    take_while1(is_name_byte).parse(input)
}

fn string(input: &[u8]) -> Lexed<'_, &[u8]> {
    delimited(char('"'), take_till(|byte| byte == b'"'), char('"')).parse(input)
}

#[inline(always)]
fn name(input: &[u8]) -> Lexed<'_, &[u8]> {
    alt((bare_name, string)).parse(input)
}

fn metadata(input: &[u8]) -> Lexed<'_, Kind> {
    let name = take_while(|byte| is_name_byte(byte) || byte == b'\\')
        .map(|name: &[u8]| if name.is_empty() { Kind::Mark } else { Kind::MetadataName });
    alt((value(Kind::MetadataNumber, digit1), name)).parse(input)
}

/// Whatever begins with a character that a name may hold.
#[inline(always)]
fn word(input: &[u8]) -> Lexed<'_, Kind> {
    let (rest, word) = bare_name(input)?;
    if let [b':', rest @ ..] = rest {
        return Ok((rest, Kind::Label));
    }
    match word {
        [b'0', b'x', _, ..] => Ok((rest, Kind::Float)),
        [b'0'..=b'9' | b'-', ..] if is_integer(word) => Ok((rest, Kind::Integer)),
        [b'0'..=b'9' | b'-', ..] => Ok(match decimal_float(input) {
            Ok((after, ())) if after.len() <= rest.len() => (after, Kind::Float),
            // The `x` of `[4x i8]` is a token of its own.
            _ if word.strip_suffix(b"x").is_some_and(is_integer) => {
                (&input[word.len() - 1..], Kind::Integer)
            }
            _ => (rest, Kind::Invalid),
        }),
        [b'i', b'0'..=b'9', _, _, ..] => {
            // `i32-1` is a type and a value.
            let len = word.iter().position(|&byte| byte == b'-').unwrap_or(word.len());
            Ok((&input[len..], Kind::Word))
        }
        [b'$', ..] => value(Kind::Comdat, name).parse(&input[1..]),
        b"..." => Ok((rest, Kind::Mark)),
        b"addrspace" => {
            Ok(address_space(rest)
                .map_or((rest, Kind::Word), |(rest, _)| (rest, Kind::AddressSpace)))
        }
        _ => Ok((rest, Kind::Word)),
    }
}

/// What follows `addrspace`. It gives the digits, or the name in its quotes.
#[inline(always)]
pub fn address_space(input: &[u8]) -> Lexed<'_, &[u8]> {
    let spaces = || take_while(|byte: u8| byte.is_ascii_whitespace());
    let space = alt((take_while1(|byte: u8| byte.is_ascii_digit()), recognize(string)));
    delimited((spaces(), tag("("), spaces()), space, (spaces(), tag(")"))).parse(input)
}

fn is_integer(word: &[u8]) -> bool {
    let digits = word.strip_prefix(b"-").unwrap_or(word);
    !digits.is_empty() && digits.iter().all(u8::is_ascii_digit)
}

fn decimal_float(input: &[u8]) -> Lexed<'_, ()> {
    let sign = || opt(one_of("+-"));
    let exponent = opt((one_of("eE"), sign(), digit1));
    (sign(), digit1, char('.'), digit0, exponent).map(drop).parse(input)
}
