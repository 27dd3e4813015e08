//! The text that the parser reads, and the way from its offsets back to the user's.

use std::borrow::Cow;

use crate::source::Span;

#[derive(Default)]
pub struct Text<'a> {
    pub content: Cow<'a, str>,
    /// How each part of `content` came from the text before it. Empty if they are the same.
    runs: Vec<Run>,
    /// The text before it, unless that is the user's own.
    base: Option<&'a Text<'a>>,
    /// Where, in the user's text, one piece of IR ends and another may begin. In order.
    pub breaks: Vec<u32>,
}

struct Run {
    start: u32,
    source: Span,
    is_copy: bool,
}

impl<'a> Text<'a> {
    pub fn unchanged(content: &'a str) -> Self {
        Text { content: content.into(), ..Text::default() }
    }

    /// An empty text, to be built from pieces of `base`.
    pub fn based_on(base: &'a Text<'a>) -> Self {
        Text { base: Some(base), ..Text::default() }
    }

    /// `base` with each of `edits` made, or `None` if there is none. They are in order.
    pub fn edited<'e>(
        base: &'a Text<'a>,
        edits: impl IntoIterator<Item = (Span, Cow<'e, str>)>,
    ) -> Option<Self> {
        let (mut text, mut copied) = (Text::based_on(base), None);
        for (span, replacement) in edits {
            let from = copied.replace(span.end as usize).unwrap_or(0);
            text.copy(&base.content[from..span.start as usize], from);
            text.substitute(&replacement, span);
        }
        text.copy(&base.content[copied?..], copied?);
        Some(text)
    }

    /// Appends `text`, which stands at `offset` in the text before.
    pub fn copy(&mut self, text: &str, offset: usize) {
        let source = Span::new(offset, offset + text.len());
        match self.runs.last_mut() {
            Some(last) if last.is_copy && last.source.end == source.start => {
                last.source.end = source.end;
                self.content.to_mut().push_str(text);
            }
            _ => self.push(text, source, true),
        }
    }

    /// Appends `text` in place of what the text before has at `source`.
    pub fn substitute(&mut self, text: &str, source: Span) {
        self.push(text, source, false);
    }

    fn push(&mut self, text: &str, source: Span, is_copy: bool) {
        if !text.is_empty() {
            self.runs.push(Run { start: self.content.len() as u32, source, is_copy });
            self.content.to_mut().push_str(text);
        }
    }

    /// The place in the user's text of `start..end`.
    #[inline]
    pub fn span(&self, start: u32, end: u32) -> Span {
        if self.runs.is_empty() { Span { start, end } } else { self.traced(start, end) }
    }

    fn traced(&self, start: u32, end: u32) -> Span {
        let run_of = |offset| &self.runs[self.runs.partition_point(|run| run.start <= offset) - 1];
        let (first, last) = (run_of(start), run_of(end.saturating_sub(1)));
        let within = |run: &Run, offset: u32| run.source.start + (offset - run.start);
        let to = if last.is_copy { within(last, end) } else { last.source.end };
        let from = if first.is_copy { within(first, start) } else { first.source.start };
        let from = if start == end { to } else { from };
        self.base.map_or(Span { start: from, end: to }, |base| base.span(from, to))
    }

    /// Whether two places in the user's text lie in different pieces of IR.
    pub fn are_apart(&self, earlier: Span, later: Span) -> bool {
        let piece = |span: Span| self.breaks.partition_point(|&at| at <= span.start);
        piece(earlier) != piece(later)
    }
}
