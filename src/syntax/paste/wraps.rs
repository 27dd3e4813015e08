//! Mends the lines that a terminal, a pager or a log has cut at a fixed width.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use super::lines::{Class, Line, classify};
use super::prefixes::ir_start;
use super::{Edits, margins};
use crate::source::Span;
use crate::syntax::lexer::{Kind, is_name_byte, token_at, tokens};
use crate::syntax::parse::keywords::{is_type, is_vocabulary};

/// No terminal is narrower.
const MIN_WIDTH: usize = 40;

/// The lines without their margins, each with whether it is as wide as the widest with IR, and
/// that width. `None` if none of those looks cut, which spares most texts the rest.
fn measure(source: &str) -> Option<(Vec<Line<'_>>, Vec<bool>, usize)> {
    let mut lines = Line::split(source);
    let widths: Vec<_> = lines.iter().map(|line| line.text.chars().count()).collect();
    let mut widest = Vec::from_iter((0..lines.len()).filter(|&index| widths[index] >= MIN_WIDTH));
    widest.sort_by_cached_key(|&index| u32::MAX - widths[index] as u32);
    let width = widths[widest.into_iter().find(|&index| ir_start(lines[index].text).is_some())?];
    let is_full: Vec<_> = widths.iter().map(|&other| other == width).collect();
    let may_be_cut = |index: usize| {
        let goes_on = |next: &Line| {
            matches!(classify(next.text), Class::Continuation | Class::Foreign | Class::Elision)
        };
        is_full[index] && (is_open(lines[index].text) || lines.get(index + 1).is_some_and(goes_on))
    };
    (0..lines.len()).any(may_be_cut).then_some(())?;
    margins::remove(&mut lines);
    Some((lines, is_full, width))
}

/// Whether it leaves a bracket open, or ends in the `>` with which a pager shows that there is more.
fn is_open(line: &str) -> bool {
    let count = |marks: &[char]| line.split(';').next().unwrap_or(line).matches(marks).count();
    count(&['(', '[']) > count(&[')', ']']) || line.ends_with('>') && count(&['>']) > count(&['<'])
}

/// Puts `...` at the end of each instruction whose rest is gone.
pub fn mark_chopped(source: &str) -> Edits<'_> {
    let Some((lines, is_full, width)) = measure(source) else { return Vec::new() };
    let chopped = lines.array_windows().zip(is_full).filter(|([line, next], is_full)| {
        *is_full
            && classify(line.text.trim_end_matches('>')) == Class::Instruction
            && is_open(line.text)
            && matches!(classify(next.text), Class::Instruction | Class::Label | Class::Close)
    });
    let chopped: Vec<_> = chopped.map(|([line, _], _)| line).collect();
    // One such line may as well lack its bracket by a slip of the hand.
    let is_by_a_tool =
        |line: &&Line| chopped.len() > 1 || width % 20 == 0 || line.text.ends_with('>');
    let at_end = |line: &Line| (Span { start: line.span().end, ..line.span() }, " ...".into());
    chopped.iter().copied().filter(is_by_a_tool).map(at_end).collect()
}

/// A cut between two tokens does no harm, so only those in a word, a string or a comment are undone.
pub fn join(source: &str) -> Edits<'_> {
    let Some((lines, is_full, _)) = measure(source) else { return Vec::new() };
    let words = LazyCell::new(|| {
        let words = lines.iter().flat_map(|line| tokens(line.text).map(|it| it.text(line.text)));
        FxHashSet::from_iter(words)
    });
    let (mut edits, mut end) = (Vec::new(), End::default());
    for (index, [line, next]) in lines.array_windows().enumerate() {
        // Some editors mark the cut with a backslash.
        let (text, is_marked) =
            line.text.strip_suffix('\\').map_or((line.text, false), |it| (it, true));
        let is_cut = is_full[index] && line.class.is_none() && next.class.is_none() && {
            end.pass(text);
            is_marked && !classify(next.text).is_ir()
                || end.goes_on_in(next.text, |word| words.contains(word))
        };
        match is_cut {
            true => edits.push((Span::new(line.offset + text.len(), next.offset), "".into())),
            false => end = End::default(),
        }
    }
    edits
}

/// What a line, with those that were joined to it, ends in.
#[derive(Default)]
struct End {
    in_string: bool,
    in_comment: bool,
    /// With its sigil.
    word: String,
}

impl End {
    fn pass(&mut self, text: &str) {
        for character in text.chars() {
            self.in_comment |= character == ';' && !self.in_string;
            self.in_string ^= character == '"' && !self.in_comment;
            let is_sigil = "%@#!".contains(character);
            if !is_in_name(character) {
                self.word.clear();
            }
            self.word.extend((is_sigil || is_in_name(character)).then_some(character));
        }
    }

    fn goes_on_in(&self, next: &str, is_in_text: impl Fn(&str) -> bool) -> bool {
        let class = classify(next);
        if self.in_string {
            return !next.is_empty() && !class.is_ir();
        }
        let is_dots = self.word.ends_with('.') && class == Class::Elision && next.contains(')');
        if !is_dots && !matches!(class, Class::Continuation | Class::Foreign) {
            return false;
        } else if self.in_comment {
            return !next.starts_with("  ");
        }
        let (left, (right, rest)) =
            (&*self.word, next.split_at(next.find(|next| !is_in_name(next)).unwrap_or(next.len())));
        let joined = format!("{left}{right}");
        let token = token_at(&joined, 0);
        if matches!(left, "%" | "@" | "#" | "!") {
            return true;
        } else if left.is_empty() || right.is_empty() || token.end as usize != joined.len() {
            return false;
        }
        match token.kind {
            // Mail drops the space at which it wraps, so `i32` and `0` are two words.
            Kind::Word => is_vocabulary(&joined) && (!is_type(left) || is_type(&joined)),
            Kind::Integer | Kind::Float | Kind::Mark => true,
            Kind::Invalid => false,
            _ => {
                let leads_on =
                    rest.starts_with([',', ')', '(', ']', ':']) || rest.contains(['%', '@']);
                is_in_text(&joined) || leads_on && !is_vocabulary(right) || rest.starts_with('(')
            }
        }
    }
}

fn is_in_name(character: char) -> bool {
    u8::try_from(character).is_ok_and(is_name_byte)
}
