//! The one spelling of each name and string: the one that LLVM prints.

use std::borrow::Cow;
use std::fmt::Write;

use super::lexer::is_name_byte;

/// The bytes that the inside of a string literal stands for.
pub fn unescape(text: &str) -> Vec<u8> {
    let hex = |digit: u8| char::from(digit).to_digit(16);
    let mut bytes = Vec::with_capacity(text.len());
    let mut rest = text.as_bytes();
    loop {
        let (byte, after) = match rest {
            [] => return bytes,
            [b'\\', b'\\', after @ ..] => (b'\\', after),
            [b'\\', high, low, after @ ..] => match hex(*high).zip(hex(*low)) {
                Some((high, low)) => ((high * 16 + low) as u8, after),
                None => (b'\\', &rest[1..]),
            },
            [byte, after @ ..] => (*byte, after),
        };
        bytes.push(byte);
        rest = after;
    }
}

fn is_plain(byte: u8) -> bool {
    matches!(byte, b' '..=b'~') && byte != b'"' && byte != b'\\'
}

/// The inside of the string literal `quoted`.
pub fn string(quoted: &str) -> Cow<'_, str> {
    let inside = &quoted[1..quoted.len() - 1];
    if inside.bytes().all(is_plain) {
        return inside.into();
    }
    let mut text = String::with_capacity(inside.len());
    for byte in unescape(inside) {
        match byte {
            b'\\' => text.push_str("\\\\"),
            _ if is_plain(byte) => text.push(byte.into()),
            _ => write!(text, "\\{byte:02X}").expect("a string takes any text"),
        }
    }
    text.into()
}

/// A name or number without its sigil, in quotes only if it needs them.
pub fn name(written: &str) -> Cow<'_, str> {
    let inside = match written.as_bytes() {
        [b'"', ..] => string(written),
        // Names are short, so a loop without a branch beats a search.
        bytes if bytes.iter().fold(false, |found, &byte| found | (byte == b'$')) => written.into(),
        _ => return written.into(),
    };
    let is_bare = inside.bytes().all(|byte| is_name_byte(byte) && byte != b'$')
        && inside.starts_with(|first: char| !first.is_ascii_digit());
    if is_bare { inside } else { format!("\"{inside}\"").into() }
}

/// `text` for a message: one line, and not too long.
pub fn excerpt(text: &str) -> Cow<'_, str> {
    const LONGEST: usize = 60;
    let line = text.lines().next().unwrap_or_default();
    let end = line.floor_char_boundary(LONGEST);
    if end == text.len() { text.into() } else { format!("{}…", &line[..end]).into() }
}

/// The candidate that `word` is most likely a slip for.
pub fn closest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const LONGEST: usize = 100;
    let allowed = (word.len() / 3).clamp(1, 3);
    let is_near =
        |other: &&str| word.len() <= LONGEST && other.len().abs_diff(word.len()) <= allowed;
    (candidates.into_iter().filter(is_near))
        .map(|other| (strsim::osa_distance(word, other), other))
        .filter(|&(distance, _)| (1..=allowed).contains(&distance))
        .min()
        .map(|(_, other)| other)
}
