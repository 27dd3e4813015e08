//! Undoes what web pages, word processors and terminals do to single characters.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while_m_n};
use nom::character::complete::{anychar, satisfy};
use nom::combinator::{recognize, value};
use nom::{IResult, Parser};
use quick_xml::escape::{resolve_xml_entity, unescape_with};

use crate::source::Span;
use crate::syntax::assumptions::{Assumption, Assumptions};
use crate::syntax::text::Text;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    Code,
    Comment,
    /// A string in plain quotes. It is never altered.
    Literal,
    /// A string that a quote in disguise may close.
    Disguised,
}

pub fn normalize<'a>(source: &str, assumptions: &mut Assumptions) -> Text<'a> {
    let (mut text, mut within) = (Text::default(), Within::Code);
    let (mut copied, mut at) = (0, 0);
    while let Some(&byte) = source.as_bytes().get(at) {
        let may_differ =
            within != Within::Literal && (byte == b'&' || !matches!(byte, b' '..=b'~' | b'\n'));
        let found = source.get(at..).filter(|_| may_differ).and_then(|rest| disguised(rest).ok());
        match found.filter(|(_, plain)| {
            within == Within::Code
                || within == Within::Disguised && (byte == b'&' || matches!(&**plain, "\"" | ""))
        }) {
            Some((rest, plain)) => {
                let span = Span::new(at, source.len() - rest.len());
                text.copy(&source[copied..at], copied);
                text.substitute(&plain, span);
                assumptions.record(Assumption::Characters, span);
                (copied, at) = (span.end as usize, span.end as usize);
                if plain == "\"" {
                    within = if within == Within::Code { Within::Disguised } else { Within::Code };
                }
            }
            None => {
                within = match (within, byte) {
                    (_, b'\n' | b'\r') | (Within::Literal | Within::Disguised, b'"') => {
                        Within::Code
                    }
                    (Within::Code, b'"') if is_closed(&source[at + 1..]) => Within::Literal,
                    (Within::Code, b'"') => Within::Disguised,
                    (Within::Code, b';') => Within::Comment,
                    _ => within,
                };
                at += 1;
            }
        }
    }
    text.copy(&source[copied..], copied);
    text
}

/// Whether a plain quote comes before the end of the line.
fn is_closed(rest: &str) -> bool {
    rest.bytes().find(|byte| matches!(byte, b'"' | b'\n')) == Some(b'"')
}

/// Something that stands for plain text, and that text.
fn disguised(input: &str) -> IResult<&str, Cow<'_, str>, ()> {
    let parameters = take_while(|next: char| next.is_ascii_digit() || next == ';');
    let colour = (tag("\u{1b}["), parameters, satisfy(|last| last.is_ascii_alphabetic()));
    let markup = value("", alt((recognize(colour), tag("<br>"), tag("<br/>"))));
    let name = take_while_m_n(2, 8, |next: char| next.is_ascii_alphanumeric() || next == '#');
    let entity = recognize((tag("&"), name, tag(";"))).map_opt(decoded);
    let single = alt((markup, anychar.map_opt(plain_character))).map(|plain| plain.into());
    alt((entity, single)).parse(input)
}

/// Pages that show code escape no more than XML does, and spaces.
fn decoded(entity: &str) -> Option<Cow<'_, str>> {
    let named = |name: &str| resolve_xml_entity(name).or((name == "nbsp").then_some(" "));
    let text = unescape_with(entity, named).ok()?;
    Some(text.chars().next().and_then(plain_character).map_or(text, |plain| plain.into()))
}

fn plain_character(character: char) -> Option<&'static str> {
    Some(match character {
        '\t' | '\r' => return None,
        '\u{85}' | '\u{2028}' | '\u{2029}' => "\n",
        _ if character.is_whitespace() => " ",
        // Characters of no width, marks of direction, the byte-order mark, DOS's end of file.
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' => {
            ""
        }
        '\u{feff}' | '\u{1a}' => "",
        '“' | '”' | '‘' | '’' | '„' | '‟' | '″' | '«' | '»' | '＂' => "\"",
        '‐' | '‑' | '‒' | '–' | '−' => "-",
        '×' => "x",
        '…' | '⋯' | '⋮' => "...",
        _ => return None,
    })
}
