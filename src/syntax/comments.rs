//! The one kind of comment that means something.

use crate::source::Span;

pub const COMMENT_KEY: &str = "gc-strategy:";

/// Each `; gc-strategy: …` comment, with the text after the colon.
pub fn strategy_comments(text: &str) -> impl Iterator<Item = (Span, &str)> {
    memchr::memmem::find_iter(text.as_bytes(), COMMENT_KEY).filter_map(|at| {
        let semicolon = text[..at].trim_end_matches([' ', '\t', '\u{a0}']).strip_suffix(';')?;
        let before = &semicolon[semicolon.rfind('\n').map_or(0, |newline| newline + 1)..];
        let is_in_string = before.matches('"').count() % 2 == 1;
        let is_removed_by_diff = before.starts_with('-');
        let definition = text[at + COMMENT_KEY.len()..].lines().next().unwrap_or_default();
        let span = Span::new(semicolon.len(), at + COMMENT_KEY.len() + definition.len());
        (!is_in_string && !is_removed_by_diff).then_some((span, definition))
    })
}
