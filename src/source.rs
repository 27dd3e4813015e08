//! Places in the user's text.

#[cfg(feature = "cli")]
use std::borrow::Cow;
use std::ops::Range;

/// A byte range of the text as the user gave it. Empty for what was never written. Inside a function,
/// and in what passes and judges find there, it counts from the function's start.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// Offsets fit because the input limit is far below 4 GiB.
    pub fn new(start: usize, end: usize) -> Span {
        Span { start: start as u32, end: end as u32 }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// The end counts, so that a cursor just after a word is still on it.
    pub fn touches(self, offset: u32) -> bool {
        self.start <= offset && offset <= self.end
    }

    /// What lies before `origin` is cut off.
    pub fn counting_from(self, origin: u32) -> Span {
        Span { start: self.start.saturating_sub(origin), end: self.end.saturating_sub(origin) }
    }

    /// Where it lies in a text that has `bytes` more before it.
    pub fn shifted(self, bytes: u32) -> Span {
        Span { start: self.start + bytes, end: self.end + bytes }
    }

    pub fn or(self, fallback: Span) -> Span {
        if self.is_empty() { fallback } else { self }
    }
}

/// A line and a column in characters, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineColumn {
    pub line: u32,
    pub column: u32,
}

/// Converts byte offsets to lines and columns, and to the UTF-16 offsets that editors use.
pub struct LineIndex<'a> {
    text: &'a str,
    line_starts: Vec<u32>,
    /// The byte, UTF-16 and character offsets just after each non-ASCII character.
    wide_ends: Vec<(u32, u32, u32)>,
    /// The offset in `text` from which the byte offsets that it takes and gives count.
    pub origin: u32,
}

impl<'a> LineIndex<'a> {
    pub fn new(text: &'a str) -> Self {
        let after_newlines =
            memchr::memchr_iter(line_break(text), text.as_bytes()).map(|at| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(after_newlines).collect();
        let mut wide_ends = Vec::new();
        if !text.is_ascii() {
            let mut units = 0;
            for ((at, character), count) in text.char_indices().zip(1..) {
                units += character.len_utf16() as u32;
                if !character.is_ascii() {
                    wide_ends.push(((at + character.len_utf8()) as u32, units, count));
                }
            }
        }
        LineIndex { text, line_starts, wide_ends, origin: 0 }
    }

    /// The line that holds `offset`, from 1.
    pub fn line(&self, offset: u32) -> u32 {
        self.line_starts.partition_point(|&start| start <= self.origin + offset) as u32
    }

    /// The text of `line`, with its line break.
    #[cfg(any(feature = "cli", feature = "worker"))]
    pub fn line_span(&self, line: u32) -> Span {
        let start_of = |index| self.line_starts.get(index).map_or(self.text.len() as u32, |&at| at);
        Span { start: start_of(line as usize - 1), end: start_of(line as usize) }
            .counting_from(self.origin)
    }

    pub fn line_column(&self, offset: u32) -> LineColumn {
        let line = self.line(offset);
        let end = self.text.floor_char_boundary((self.origin + offset) as usize) as u32;
        let [start, end] = [self.line_starts[line as usize - 1], end].map(|offset| {
            let (bytes, _, characters) = self.wide_end_before(offset);
            characters + (offset - bytes)
        });
        LineColumn { line, column: end - start + 1 }
    }

    /// The text at `span`, with `\n` for each line break.
    #[cfg(feature = "cli")]
    pub fn with_newlines(&self, span: Span) -> Cow<'a, str> {
        let part = &self.text[self.origin as usize..][span.range()];
        let first_break = self.line_starts.get(1).map(|&at| self.text.as_bytes()[at as usize - 1]);
        if first_break == Some(b'\r') { part.replace('\r', "\n").into() } else { part.into() }
    }

    fn wide_end_before(&self, offset: u32) -> (u32, u32, u32) {
        let passed = self.wide_ends.partition_point(|&(bytes, ..)| bytes <= offset);
        self.wide_ends[..passed].last().copied().unwrap_or_default()
    }

    pub fn to_utf16(&self, offset: u32) -> u32 {
        let offset = self.origin + offset;
        let (bytes, units, _) = self.wide_end_before(offset);
        units + (offset - bytes)
    }

    #[cfg(any(feature = "cli", feature = "worker", test))]
    pub fn to_bytes(&self, utf16: u32) -> u32 {
        let passed = self.wide_ends.partition_point(|&(_, units, _)| units <= utf16);
        let (bytes, units, _) = self.wide_ends[..passed].last().copied().unwrap_or_default();
        (self.text.floor_char_boundary((bytes + (utf16 - units)) as usize) as u32)
            .saturating_sub(self.origin)
    }
}

/// A lone `\r` ends a line only in a text that has no other kind of break.
fn line_break(text: &str) -> u8 {
    if text.contains('\n') { b'\n' } else { b'\r' }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn offsets_agree_with_counting_from_the_start() {
        let text = "a\u{e9}\n\u{1f600}b\r\n\nc";
        let index = LineIndex::new(text);
        for (at, _) in text.char_indices() {
            let units = text[..at].encode_utf16().count() as u32;
            assert_eq!(index.to_utf16(at as u32), units);
            assert_eq!(index.to_bytes(units), at as u32);
        }
        let b = text.find('b').unwrap() as u32;
        assert_eq!(index.line_column(b), LineColumn { line: 2, column: 2 });
        assert_eq!(index.line_column(text.len() as u32), LineColumn { line: 4, column: 2 });
        assert_eq!(LineIndex::new("a\rbc").line_column(3), LineColumn { line: 2, column: 2 });
    }
}
