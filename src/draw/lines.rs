//! Lines of IR as the editors show them: coloured, marked, labelled and wrapped.

use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthChar;

use super::palette::Colour;
use super::panes::LINE;
use super::svg::{ADVANCE, Element, columns, element, group, path, rect, text};
use crate::api::page::{Extent, Mark, MarkKind};
use crate::source::LineIndex;
use crate::syntax::lexer::{Kind, tokens};

pub const FONT: f64 = 13.0;
const CHARACTER: f64 = FONT * ADVANCE;
const LABEL_FONT: f64 = 11.0;
/// A longer line wraps, and hangs under its start.
const MOST_COLUMNS: usize = 76;
const HANG: usize = 6;
const INSET: f64 = 10.0;
const BASELINE: f64 = 15.0;

pub struct Code<'a> {
    pub text: &'a str,
    pub index: &'a LineIndex<'a>,
    /// In the order of their kinds.
    pub marks: Vec<Mark>,
    pub lit: Vec<Extent>,
    pub short_types: bool,
}

#[derive(Clone, Copy, PartialEq)]
struct Ink {
    colour: Colour,
    is_bold: bool,
    /// A box around it, and a line under it.
    state: Option<MarkKind>,
    problem: Option<MarkKind>,
    is_lit: bool,
}

type Letter = (char, Ink);

pub struct Line {
    number: u32,
    /// Never empty. The label may have the last to itself.
    rows: Vec<Vec<Letter>>,
    kind: Option<MarkKind>,
    is_current: bool,
    label: String,
}

fn colour_of(kind: MarkKind) -> Colour {
    use MarkKind::*;
    match kind {
        LeftAlone | NoPoll | Cursor | Related => Colour::Muted,
        Changed | Inserted => Colour::Inserted,
        Poll | Safepoint | Statepoint | Current => Colour::Accent,
        Relocate => Colour::Relocated,
        Unrelocated | Unsure | Warning => Colour::Unrelocated,
        Poisoned => Colour::Poisoned,
        Removed | Error => Colour::Error,
    }
}

fn is_problem(kind: MarkKind) -> bool {
    matches!(kind, MarkKind::Error | MarkKind::Warning | MarkKind::Unsure)
}

fn width(letters: &[Letter]) -> usize {
    letters.iter().map(|(letter, _)| letter.width().unwrap_or(1)).sum()
}

/// `addrspace(1)` as `¹`.
fn raised(address_space: &str) -> Option<String> {
    let digits = address_space.strip_prefix("addrspace(")?.strip_suffix(')')?;
    digits.chars().map(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit.to_digit(10)? as usize)).collect()
}

impl Code<'_> {
    pub fn lines(&self, numbers: RangeInclusive<u32>) -> Vec<Line> {
        let first = *numbers.start();
        let mut marks = vec![Vec::new(); numbers.clone().count()];
        for mark in &self.marks {
            let [from, to] = [mark.extent.from, mark.extent.to]
                .map(|offset| self.index.line(self.index.to_bytes(offset)));
            for number in from.max(first)..=to.min(*numbers.end()) {
                marks[(number - first) as usize].push((mark, number == to));
            }
        }
        numbers.zip(marks).map(|(number, marks)| self.line(number, &marks)).collect()
    }

    /// Each of `marks` comes with whether it ends on this line.
    fn line(&self, number: u32, marks: &[(&Mark, bool)]) -> Line {
        let mut labels = Vec::new();
        for label in marks.iter().rev().filter(|it| it.1).filter_map(|it| it.0.label.as_deref()) {
            if !labels.contains(&label) {
                labels.push(label);
            }
        }
        let label = labels.join(" · ");
        let mut rows = wrapped(self.letters(number, marks));
        let last = width(&rows[rows.len() - 1]);
        if !label.is_empty() && last + columns(&label) as usize > MOST_COLUMNS + 2 * HANG {
            rows.push(Vec::new());
        }
        let kinds = || marks.iter().rev().map(|(mark, _)| mark.kind);
        let kind = kinds().find(|&kind| !is_problem(kind) && !kind.is_position());
        let kind = kind.or(kinds().find(|&kind| is_problem(kind)));
        Line { number, rows, kind, is_current: kinds().any(|it| it == MarkKind::Current), label }
    }

    fn letters(&self, number: u32, marks: &[(&Mark, bool)]) -> Vec<Letter> {
        let span = self.index.line_span(number);
        let line = self.text[span.range()].trim_end();
        let ink = |at: usize, colour, is_bold| {
            let offset = self.index.to_utf16(span.start + at as u32);
            let holds = |extent: &Extent| (extent.from..extent.to).contains(&offset);
            let kinds = || marks.iter().rev().filter(|it| holds(&it.0.extent)).map(|it| it.0.kind);
            let state = kinds().find(|it| matches!(it, MarkKind::Unrelocated | MarkKind::Poisoned));
            let problem = kinds().find(|&it| is_problem(it) || it == MarkKind::Removed);
            let (colour, is_lit) = (state.map_or(colour, colour_of), self.lit.iter().any(holds));
            Ink { colour, is_bold, state, problem, is_lit }
        };
        let plain = |from: usize, to: usize, colour, is_bold| {
            line[from..to].char_indices().flat_map(move |(at, letter)| {
                let (letter, times) = if letter == '\t' { (' ', 4) } else { (letter, 1) };
                std::iter::repeat_n((letter, ink(from + at, colour, is_bold)), times)
            })
        };
        let (mut letters, mut done, mut awaits_opcode) = (Vec::new(), 0, true);
        for token in tokens(line) {
            let (start, end, word) = (token.start as usize, token.end as usize, token.text(line));
            let is_type = word == "ptr" || word.strip_prefix('i').is_some_and(is_number);
            let is_opcode = token.kind == Kind::Word && awaits_opcode && !is_type;
            awaits_opcode = word == "=";
            let colour = match token.kind {
                Kind::Local => Colour::Inserted,
                Kind::Global | Kind::String | Kind::Integer | Kind::Float => Colour::Accent,
                Kind::Word if is_type => Colour::Muted,
                Kind::Word | Kind::Label | Kind::Mark | Kind::Invalid => Colour::Text,
                _ => Colour::Muted,
            };
            if let Some(short) = raised(word).filter(|_| self.short_types) {
                letters.extend(short.chars().map(|letter| (letter, ink(start, colour, false))));
            } else {
                letters.extend(plain(done, start, Colour::Muted, false));
                letters.extend(plain(start, end, colour, is_opcode || token.kind == Kind::Label));
            }
            done = end;
        }
        letters.extend(plain(done, line.len(), Colour::Muted, false));
        letters
    }
}

fn is_number(digits: &str) -> bool {
    digits.parse::<u32>().is_ok()
}

/// Breaks after a space, where there is one.
fn wrapped(letters: Vec<Letter>) -> Vec<Vec<Letter>> {
    let (mut rows, mut rest) = (Vec::new(), &letters[..]);
    loop {
        let room = if rows.is_empty() { MOST_COLUMNS } else { MOST_COLUMNS - HANG };
        if rest.len() <= room {
            rows.push(rest.to_vec());
            return rows;
        }
        let space = rest[..room].iter().rposition(|it| it.0 == ' ').filter(|&at| at > 2 * HANG);
        let (row, later) = rest.split_at(space.map_or(room, |at| at + 1));
        rows.push(row.to_vec());
        rest = later;
    }
}

fn left_of(row: usize) -> f64 {
    INSET + if row > 0 { HANG as f64 * CHARACTER } else { 0.0 }
}

impl Line {
    pub fn height(&self) -> f64 {
        self.rows.len() as f64 * LINE
    }

    fn right_of(&self, row: usize) -> f64 {
        left_of(row) + width(&self.rows[row]) as f64 * CHARACTER
    }

    /// The left edge and the width of the label.
    fn label_place(&self) -> (f64, f64) {
        let width = columns(&self.label) * LABEL_FONT * ADVANCE + 14.0;
        (self.right_of(self.rows.len() - 1) + 12.0, width)
    }

    pub fn width(&self) -> f64 {
        let (left, width) = self.label_place();
        let label = if self.label.is_empty() { 0.0 } else { left + width };
        (0..self.rows.len()).map(|row| self.right_of(row)).fold(label, f64::max)
    }

    /// With its number in `gutter`, if that has a width.
    pub fn draw(&self, gutter: f64, width: f64) -> Element {
        let colour = self.kind.map_or(Colour::Muted, colour_of);
        let band = |colour, opacity, edge| {
            let tint = rect(gutter, 0.0, width - gutter, self.height()).tint(colour, opacity);
            [tint, rect(gutter, 0.0, edge, self.height()).fill(colour)]
        };
        let number = text(gutter - 8.0, BASELINE, &self.number.to_string());
        let number = number.set("font-size", 11).anchor("end").fill(Colour::Muted);
        let rows = self.rows.iter().enumerate().filter(|(_, letters)| !letters.is_empty());
        let rows =
            rows.map(|(row, it)| draw_row(it).moved(gutter + left_of(row), row as f64 * LINE));
        let label = (!self.label.is_empty()).then(|| {
            let (left, width) = self.label_place();
            let pill = rect(0.0, 2.5, width, LINE - 5.0).set("rx", 4).tint(colour, 0.09);
            let words = text(width / 2.0, BASELINE - 0.5, &self.label).set("font-size", LABEL_FONT);
            group()
                .child(pill.stroke(colour).set("stroke-opacity", 0.3))
                .child(words.anchor("middle").fill(colour))
                .moved(gutter + left, self.height() - LINE)
        });
        group()
            .children(self.kind.into_iter().flat_map(|_| band(colour, 0.07, 2.0)))
            .children(
                self.is_current.then(|| band(Colour::Accent, 0.16, 4.0)).into_iter().flatten(),
            )
            .children((gutter > 0.0).then_some(number))
            .children(rows.chain(label))
    }
}

/// Each run of `letters` that has one `key`, with its left edge and its width.
fn runs<K: PartialEq>(
    letters: &[Letter],
    key: fn(Ink) -> K,
) -> impl Iterator<Item = (&[Letter], f64, f64)> {
    letters.chunk_by(move |a, b| key(a.1) == key(b.1)).scan(0.0, |left, run| {
        let width = width(run) as f64 * CHARACTER;
        Some((run, std::mem::replace(left, *left + width), width))
    })
}

fn draw_row(letters: &[Letter]) -> Element {
    let frame = |left: f64, width: f64| rect(left - 1.5, 2.0, width + 3.0, LINE - 4.0).set("rx", 3);
    let lit = runs(letters, |ink| ink.is_lit).filter(|(run, ..)| run[0].1.is_lit);
    let boxes = runs(letters, |ink| ink.state).filter_map(|(run, left, width)| {
        Some(match run[0].1.state? {
            MarkKind::Poisoned => frame(left, width).outline(Colour::Poisoned, 2.0),
            _ => frame(left, width).outline(Colour::Unrelocated, 1.0).dashed("3 2"),
        })
    });
    let underlines = runs(letters, |ink| ink.problem).filter_map(|(run, left, width)| {
        let (kind, below) = (run[0].1.problem?, LINE - 1.0);
        let line = |data: String| path(&format!("M{left:.1} {data}")).outline(colour_of(kind), 1.0);
        Some(match kind {
            MarkKind::Error => {
                line(format!("{below}{}", "q1-2 2 0t2 0".repeat(width as usize / 4)))
            }
            MarkKind::Removed => line(format!("11h{width:.1}")),
            _ => line(format!("{below}h{width:.1}")).dashed("2 2"),
        })
    });
    // Each word has its own x, so that the marks fit it in any monospaced font.
    let words = runs(letters, |ink| (ink.colour, ink.is_bold)).map(|(run, left, _)| {
        let Ink { colour, is_bold, .. } = run[0].1;
        let word = element("tspan").number("x", left).fill(colour).when(is_bold, Element::bold);
        word.words(&String::from_iter(run.iter().map(|it| it.0)))
    });
    group()
        .children(lit.map(|(_, left, width)| frame(left, width).fill(Colour::Lit)))
        .children(boxes.chain(underlines))
        .child(element("text").number("y", BASELINE).set("xml:space", "preserve").children(words))
}
