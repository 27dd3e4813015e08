//! Takes IR out of the string literals of a program, a JSON file, a structured log or a spreadsheet.

use std::ops::Range;

use super::Edits;
use super::lines::{Class, Line, classify};
use super::prefixes::ir_start;
use crate::source::Span;

/// Leaves only what the strings with IR hold, if that is where most of the IR is.
pub fn unquote(source: &str) -> Edits<'_> {
    let (lines, mut kept, mut quoted) = (Line::split(source), Vec::new(), 0);
    let has_strings = |line: &&Line| memchr::memchr2(b'"', b'\'', line.text.as_bytes()).is_some();
    for line in lines.iter().filter(has_strings).filter(|line| ir_start(line.text).is_none()) {
        let holding_code = literals(line.text).filter(|range| {
            let text = unescaped(&line.text[range.clone()]);
            quoted += text.lines().filter(|line| ir_start(line).is_some()).count();
            may_be_code(&text)
        });
        let placed = holding_code.map(|range| line.offset + range.start..line.offset + range.end);
        kept.extend(placed);
    }
    let bare = lines.iter().filter(|line| ir_start(line.text).is_some());
    if bare.take(quoted).count() == quoted {
        return Vec::new();
    }
    let (mut edits, mut end) = (Vec::new(), 0);
    for literal in kept {
        let is_new_line = source[end..literal.start].contains(['\n', '\r', ',']);
        let has_break = source[..end].ends_with("\\n");
        let between = if is_new_line && !has_break { "\n" } else { "" };
        edits.push((Span::new(end, literal.start), between.into()));
        let escapes = escapes(&source[literal.clone()]).map(|(range, plain)| {
            (
                Span::new(literal.start + range.start, literal.start + range.end),
                plain.to_string().into(),
            )
        });
        edits.extend(escapes);
        end = literal.end;
    }
    edits.push((Span::new(end, source.len()), "".into()));
    edits
}

/// A spreadsheet puts a cell in quotes, and doubles the quotes within it.
pub fn leave_cell(source: &str) -> Edits<'_> {
    let is_cell = ["gc \"\"", "\"\"gc-", "\"\"deopt"].iter().any(|sign| {
        let mut rests = source.match_indices(sign).map(|(at, _)| &source[at + sign.len()..]);
        rests.any(|rest| rest.starts_with(|next: char| next.is_alphabetic() || next == '"'))
    });
    let mut quotes = source.match_indices('"').map(|(at, _)| at).filter(|_| is_cell).peekable();
    let edits = std::iter::from_fn(|| {
        let at = quotes.next()?;
        let is_doubled = quotes.next_if_eq(&(at + 1)).is_some();
        Some((Span::new(at, at + 1), if is_doubled { "" } else { "\n" }.into()))
    });
    edits.collect()
}

/// Keys, file names and messages are strings too.
fn may_be_code(text: &str) -> bool {
    text.contains(['\n', '%', '@'])
        || match classify(text) {
            Class::Continuation => text.contains([' ', '{', ']']),
            class => class != Class::Foreign,
        }
}

/// What stands between the quotes of each string in `line`. One that is cut short ends with it.
fn literals(line: &str) -> impl Iterator<Item = Range<usize>> {
    let (bytes, mut at) = (line.as_bytes(), 0);
    let opens = |&at: &usize| match bytes[at] {
        b'\'' => at == 0 || !bytes[at - 1].is_ascii_alphabetic() || b"bf".contains(&bytes[at - 1]),
        byte => byte == b'"',
    };
    std::iter::from_fn(move || {
        let open = (at..bytes.len()).find(opens)?;
        at = open + 1;
        while at < bytes.len() && bytes[at] != bytes[open] {
            at += 1 + usize::from(bytes[at] == b'\\');
        }
        let range = open + 1..at.min(bytes.len());
        at += 1;
        (at <= bytes.len() || line[range.clone()].trim_end_matches("\\n\\").contains("\\n"))
            .then_some(range)
    })
}

/// The place of each escape in a string, and the character that it stands for.
fn escapes(text: &str) -> impl Iterator<Item = (Range<usize>, char)> {
    let mut end = 0;
    text.match_indices('\\').filter_map(move |(start, _)| {
        let rest = text.get(start + 1..).filter(|_| start >= end)?;
        let hex = |digits| char::from_u32(u32::from_str_radix(rest.get(1..=digits)?, 16).ok()?);
        let (len, plain) = match rest.chars().next()? {
            'n' => (2, '\n'),
            'r' => (2, '\r'),
            't' => (2, '\t'),
            'x' => (4, hex(2)?),
            'u' => (6, hex(4)?),
            same @ ('"' | '\'' | '\\' | '/') => (2, same),
            _ => return None,
        };
        end = start + len;
        Some((start..end, plain))
    })
}

fn unescaped(text: &str) -> String {
    let (mut plain, mut copied) = (String::new(), 0);
    for (range, character) in escapes(text) {
        plain.push_str(&text[copied..range.start]);
        plain.push(character);
        copied = range.end;
    }
    plain + &text[copied..]
}
