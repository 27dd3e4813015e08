//! Undoes what web pages, word processors and terminals do to single characters.

use std::borrow::Cow;

use anstyle_parse::state::{State, state_change};
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till, take_while, take_while_m_n};
use nom::character::complete::{anychar, char, digit1, line_ending, one_of};
use nom::combinator::{opt, peek, recognize, value};
use nom::sequence::{preceded, terminated};
use nom::{IResult, Parser};
use quick_xml::escape::{resolve_xml_entity, unescape_with};

use super::Edits;
use crate::source::Span;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Within {
    Code,
    Comment,
    /// A string in plain quotes. It is never altered.
    Literal,
    /// A string that a quote in disguise may close.
    Disguised,
}

/// Takes out a terminal's commands, wherever they stand, and undoes the encoding of raw mail.
pub fn decode(source: &str) -> Edits<'_> {
    let is_raw_mail = source.contains(" =3D ");
    let (mut edits, mut at) = (Vec::new(), 0);
    while let Some(skipped) = source[at..].find(['\u{1b}', '␛', '^', '\\', '[', '=']) {
        let start = at + skipped;
        let found = value("", terminal_command).parse(&source[start..]).ok();
        let found = found.or_else(|| is_raw_mail.then(|| mail_escape(&source[start..]).ok())?);
        at = found
            .map_or(source.ceil_char_boundary(start + 1), |(rest, _)| source.len() - rest.len());
        edits.extend(found.map(|(_, plain)| (Span::new(start, at), plain.into())));
    }
    edits
}

/// An escape sequence, also where a log shows its first character in print, or has lost it.
fn terminal_command(input: &str) -> IResult<&str, (), ()> {
    let shown = alt((tag("^["), tag("\\e"), tag("\\033"), tag("\\x1b"), tag("\\u001b")));
    let parameters = take_while(|next: char| next.is_ascii_digit() || next == ';');
    let Ok((rest, _)) =
        alt((recognize(one_of::<_, _, ()>("\u{1b}␛")), terminated(shown, peek(one_of("[(")))))
            .parse(input)
    else {
        return (char('['), digit1, parameters, char('m')).map(drop).parse(input);
    };
    let mut state = State::Escape;
    let is_past = |byte| {
        let is_past = state == State::Ground || matches!(byte, b'\n' | b'\r');
        state = Some(state_change(state, byte).0)
            .filter(|&new| new != State::Anywhere)
            .unwrap_or(state);
        is_past
    };
    let end = rest.bytes().position(is_past).unwrap_or(rest.len());
    Ok((&rest[rest.ceil_char_boundary(end)..], ()))
}

/// What the quoted-printable encoding does to IR.
fn mail_escape(input: &str) -> IResult<&str, &'static str, ()> {
    let space = value(" ", alt((tag("20"), tag("09"), tag("C2=A0"))));
    preceded(char('='), alt((value("=", tag("3D")), space, value("", line_ending)))).parse(input)
}

/// Puts plain characters for those in disguise.
pub fn normalize(source: &str) -> Edits<'_> {
    let (mut edits, mut within, mut at) = (Vec::new(), Within::Code, 0);
    while let Some(&byte) = source.as_bytes().get(at) {
        let may_differ = within != Within::Literal
            && (b"&<\\".contains(&byte) || !matches!(byte, b' '..=b'~' | b'\n'));
        let found = source.get(at..).filter(|_| may_differ).and_then(|rest| disguised(rest).ok());
        match found.filter(|(_, plain)| {
            within == Within::Code
                || within == Within::Disguised && (byte == b'&' || matches!(&**plain, "\"" | ""))
                || within == Within::Comment && byte == b'<'
        }) {
            Some((rest, plain)) => {
                let span = Span::new(at, source.len() - rest.len());
                at = span.end as usize;
                if plain == "\"" {
                    within = if within == Within::Code { Within::Disguised } else { Within::Code };
                }
                edits.push((span, plain));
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
    edits
}

/// Whether a plain quote comes before the end of the line.
fn is_closed(rest: &str) -> bool {
    rest.bytes().find(|byte| matches!(byte, b'"' | b'\n')) == Some(b'"')
}

/// Something that stands for plain text, and that text.
fn disguised(input: &str) -> IResult<&str, Cow<'_, str>, ()> {
    let inside = take_till(|next| matches!(next, '<' | '>' | '\n'));
    let span = recognize((char('<'), opt(char('/')), tag("span"), inside, char('>')));
    let markup = value("", alt((span, tag("<br>"), tag("<br/>"))));
    // As Markdown, or a string of many lines, has them.
    let escaped = preceded(char('\\'), recognize(one_of("\"_*[]{}<>#!$")));
    let name = take_while_m_n(2, 8, |next: char| next.is_ascii_alphanumeric() || next == '#');
    let entity = recognize((tag("&"), name, tag(";"))).map_opt(decoded);
    let single = alt((markup, anychar.map_opt(plain_character))).map(|plain| plain.into());
    alt((entity, escaped.map(Cow::Borrowed), single)).parse(input)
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
