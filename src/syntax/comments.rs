//! The one kind of comment that means something.

use crate::source::Span;

pub const COMMENT_KEY: &str = "gc-strategy:";
const BREAKS: [char; 2] = ['\n', '\r'];

/// Each `; gc-strategy: …` comment, with the text after the colon.
pub fn strategy_comments(text: &str) -> impl Iterator<Item = (Span, &str)> {
    let mut line_end = 0;
    // Only the first in a line is looked at, so that each line is read once.
    let is_first_in_line = move |&at: &usize| {
        let is_first = at >= line_end;
        if is_first {
            line_end = text[at..].find(BREAKS).map_or(text.len(), |len| at + len);
        }
        is_first
    };
    let keys = memchr::memmem::find_iter(text.as_bytes(), COMMENT_KEY).filter(is_first_in_line);
    keys.filter_map(|at| {
        let semicolon = text[..at].trim_end_matches([' ', '\t', '\u{a0}']).strip_suffix(';')?;
        let before = &semicolon[semicolon.rfind(BREAKS).map_or(0, |newline| newline + 1)..];
        let is_in_string = before.matches('"').count() % 2 == 1;
        let is_removed_by_diff = before.starts_with('-');
        let definition = text[at + COMMENT_KEY.len()..].split(BREAKS).next().unwrap_or_default();
        let span = Span::new(semicolon.len(), at + COMMENT_KEY.len() + definition.len());
        (!is_in_string && !is_removed_by_diff).then_some((span, definition))
    })
}
