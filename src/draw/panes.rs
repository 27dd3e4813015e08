//! One function in the two panes, with its lines level and its marks.

use std::ops::Range;

use super::lines::{Code, Line};
use super::palette::Colour;
use super::svg::{self, Element, MONO, SANS, group, rect, text};
use crate::api::page::{Look, Mark, Size, View};
use crate::source::LineIndex;

pub const LINE: f64 = 21.0;
const HEADING: f64 = 34.0;
const PAD: f64 = 10.0;

struct Column {
    title: String,
    lines: Vec<Line>,
    /// The width of the line numbers.
    gutter: f64,
    /// Indices of the lines that stand level with those of the other column.
    level: Vec<usize>,
}

pub struct PanesDrawing<'a> {
    pub source: &'a str,
    pub view: &'a View,
    /// Besides those of the view, for Before and for After.
    pub marks: [Vec<Mark>; 2],
    /// The family of the value under the cursor.
    pub lit: Option<u32>,
    pub after_title: String,
    pub look: Look,
}

impl PanesDrawing<'_> {
    fn column(&self, is_after: bool) -> Column {
        let PanesDrawing { view, look, .. } = *self;
        let (text, annotations) =
            if is_after { (&*view.text, &view.after) } else { (self.source, &view.before) };
        let index = LineIndex::new(text);
        let line_of = |offset| index.line(index.to_bytes(offset));
        let (first, last) = match is_after {
            true => (1, index.line(text.len() as u32)),
            false => (line_of(view.covers.from), line_of(view.covers.to)),
        };
        let mut marks = [&annotations.marks[..], &self.marks[usize::from(is_after)]].concat();
        marks.retain(|mark| !look.hides_answers || mark.kind.is_position());
        marks.sort_by_cached_key(|mark| mark.kind as u32);
        let lit = annotations.occurrences.iter().filter(|it| Some(it.family) == self.lit);
        let lit = lit.map(|it| it.extent).collect();
        let code = Code { text, index: &index, marks, lit, short_types: look.short_types };
        let level = view.rows.iter().filter(|row| row.level);
        let level = level.map(|row| if is_after { row.output.from } else { row.source.from });
        Column {
            title: if is_after { self.after_title.clone() } else { "Before".into() },
            lines: code.lines(first..=last),
            gutter: if is_after { 0.0 } else { 16.0 + 7.0 * last.to_string().len() as f64 },
            level: level.map(|offset| line_of(offset).saturating_sub(first) as usize).collect(),
        }
    }

    pub fn file(&self, title: &str) -> Element {
        let Look { before, after, hides_answers, .. } = self.look;
        // Beside the question, After would be the answer.
        let shown = [before, after && !(before && hides_answers)];
        let sides = [false, true].into_iter().filter(|&it| shown[usize::from(it)]);
        let columns = Vec::from_iter(sides.map(|is_after| self.column(is_after)));
        let mut lefts = vec![0.0];
        for column in &columns {
            lefts.push(lefts[lefts.len() - 1] + column.width());
        }
        let (mut top, mut lines) = (HEADING + PAD, Vec::new());
        for stretch in stretches(&columns) {
            let start = top;
            for ((column, range), &left) in columns.iter().zip(stretch).zip(&lefts) {
                let mut y = start;
                for line in &column.lines[range] {
                    lines.push(line.draw(column.gutter, column.width()).moved(left, y));
                    y += line.height();
                }
                top = top.max(y);
            }
        }
        let size = Size { width: lefts[columns.len()], height: top + PAD };
        let heading = |(column, &left): (&Column, &f64)| {
            let title = text(left + 16.0, 21.5, &column.title).font(SANS, 12.5).bold();
            let divider = (left > 0.0).then(|| rect(left, 0.0, 1.0, size.height));
            group().child(title).children(divider.map(|it| it.fill(Colour::Line)))
        };
        let drawing = group()
            .fill(Colour::Text)
            .child(rect(0.0, 0.0, size.width, HEADING).fill(Colour::Chrome))
            .child(rect(0.0, HEADING, size.width, 1.0).fill(Colour::Line))
            .children(columns.iter().zip(&lefts).map(heading))
            .child(group().font(MONO, super::lines::FONT).children(lines));
        svg::document(title, size, drawing)
    }
}

impl Column {
    fn width(&self) -> f64 {
        self.lines.iter().map(Line::width).fold(240.0, f64::max).ceil() + self.gutter + PAD
    }
}

/// For each column, its lines from one level line to the next.
fn stretches(columns: &[Column]) -> Vec<Vec<Range<usize>>> {
    let (mut starts, mut all) = (vec![0; columns.len()], Vec::new());
    let levels = columns.first().map_or(0, |column| column.level.len());
    for level in 0..=levels {
        let end =
            |it: &Column| it.level.get(level).map_or(usize::MAX, |&at| at).min(it.lines.len());
        let ranges = Vec::from_iter(columns.iter().zip(&starts).map(|(it, &start)| start..end(it)));
        // A line of the source may hold several instructions.
        if level == levels || ranges.iter().all(|range| !range.is_empty()) {
            starts = ranges.iter().map(|range| range.end).collect();
            all.push(ranges);
        }
    }
    all
}
