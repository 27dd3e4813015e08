//! Draws the frame at one safepoint.

use std::cmp::Reverse;
use std::fmt::Write;

use quick_xml::escape::escape;

use super::describe::{Described, Role, Row};
use super::read::{Arch, Kind, Location};
use crate::ir::{IndexMap, Value};
use crate::wording::count;

const WIDTH: usize = 372;
/// The left and right edges of the boxes. Addresses stand before them, and ties after.
const LEFT: usize = 96;
const RIGHT: usize = 326;
const CELL: usize = 28;
const GAP: usize = 20;
const HEADING: usize = 26;
const MAX_CELLS: usize = 48;
/// How many characters fit into a box, beside the role.
const MAX_NAME: usize = 20;
const TIE_LANES: usize = 4;

/// A class, for the page's themes, and the colours that hold without a style sheet.
struct Paint {
    class: &'static str,
    ink: &'static str,
    tint: &'static str,
}

const BASE: Paint = Paint { class: "base", ink: "#096b53", tint: "#e9f4f1" };
const DERIVED: Paint = Paint { class: "derived", ink: "#1b5fb0", tint: "#ebf1f9" };
const OTHER: Paint = Paint { class: "other", ink: "#59616f", tint: "#f6f7f9" };

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Known(Location),
    /// Wherever code generation puts this value.
    Of(Option<Value>),
}

/// One place, however many of the record's locations name it.
struct Cell<'a> {
    /// The location that says most of it, with its position.
    row: (usize, Row<'a>),
    /// The place of its base, if it is a derived pointer.
    base: Option<Place>,
    is_root: bool,
    top: Option<usize>,
}

/// A standalone SVG. Each box has the class `cell`, and in `data-row` the position of its location.
pub fn picture(record: Described) -> String {
    let mut cells = cells(record);
    let unshown = cells.len().saturating_sub(MAX_CELLS);
    cells.truncate(MAX_CELLS);
    let group = |place: &Place| match place {
        Place::Of(_) => (0, 0, Reverse(0)),
        Place::Known(at) if at.offset().is_some() => (1, at.register, Reverse(at.number)),
        Place::Known(at) if at.kind == Kind::Register => (2, 0, Reverse(0)),
        Place::Known(_) => (3, 0, Reverse(0)),
    };
    cells.sort_by(|a, _, b, _| group(a).cmp(&group(b)));

    let mut canvas = Canvas { record, body: String::new(), y: 4 };
    let mut cells_in_order = Vec::from_iter(cells.iter_mut());
    for run in cells_in_order
        .chunk_by_mut(|a, b| (group(a.0).0, group(a.0).1) == (group(b.0).0, group(b.0).1))
    {
        canvas.group(run);
    }
    if cells.is_empty() {
        canvas.heading("No pointer lives across this call.");
    }
    if unshown > 0 {
        canvas.heading(&format!("{} not drawn", count(unshown, "more place")));
    }
    let ties = cells.values().filter_map(|cell| Some((cell.top?, cells.get(&cell.base?)?.top?)));
    ties.enumerate().for_each(|(index, (from, to))| canvas.tie(index, from, to));

    let (height, body) = (canvas.y + 8, canvas.body);
    let title =
        text(&record.function.map_or("The frame".into(), |name| format!("The frame of @{name}")));
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" class=\"frame-picture\" viewBox=\"0 0 {WIDTH} {height}\" \
         width=\"{WIDTH}\" height=\"{height}\" role=\"img\" font-size=\"12\" \
         font-family=\"ui-monospace, Menlo, Consolas, monospace\"><title>{title}</title>\
         <rect class=\"paper\" width=\"{WIDTH}\" height=\"{height}\" fill=\"#ffffff\"/>{body}</svg>\n"
    )
}

fn cells(record: Described) -> IndexMap<Place, Cell> {
    let (mut cells, mut previous) = (IndexMap::default(), None);
    for (index, row) in record.rows().enumerate() {
        // A constant takes no room, and matters here only as the base of another pointer.
        let place = row.location.map_or(Place::Of(row.entry.and_then(|it| it.value)), Place::Known);
        let before = previous.replace((place, index, row));
        let is_head = matches!(row.role, Some(Role::Convention | Role::Flags | Role::DeoptCount));
        if is_head || row.location.is_some_and(|it| it.kind == Kind::Constant) {
            continue;
        }
        let new = |index, row| Cell { row: (index, row), base: None, is_root: false, top: None };
        let base = before.filter(|&(base, ..)| row.role == Some(Role::Derived) && base != place);
        if let Some((base, index, row)) = base {
            cells.entry(base).or_insert(new(index, row)).is_root = true;
        }
        let cell = cells.entry(place).or_insert(new(index, row));
        cell.is_root |= row.is_root();
        if row.role == Some(Role::Derived) {
            (cell.row, cell.base) = ((index, row), base.map(|(base, ..)| base));
        }
    }
    cells
}

/// XML has no way to write a control character.
fn text(raw: &str) -> String {
    escape(
        raw.replace(
            |it: char| it.is_control() || matches!(it, '\u{fffe}' | '\u{ffff}'),
            "\u{fffd}",
        ),
    )
    .into()
}

struct Canvas<'a> {
    record: Described<'a>,
    body: String,
    y: usize,
}

impl Canvas<'_> {
    fn label(&mut self, x: usize, y: usize, anchor: &str, words: &str) {
        let (ink, words) = (OTHER.ink, text(words));
        _ = write!(
            self.body,
            "<text class=\"label\" x=\"{x}\" y=\"{y}\" text-anchor=\"{anchor}\" font-size=\"11\" fill=\"{ink}\">{words}</text>"
        );
    }

    fn heading(&mut self, words: &str) {
        self.label(8, self.y + 16, "start", words);
        self.y += HEADING;
    }

    /// A part of the frame of which the record says nothing.
    fn gap(&mut self, words: &str) {
        let (y, width) = (self.y, RIGHT - LEFT);
        _ = write!(
            self.body,
            "<rect class=\"gap\" x=\"{LEFT}\" y=\"{y}\" width=\"{width}\" height=\"{GAP}\" fill=\"none\" stroke=\"#c3c8d1\"/>"
        );
        self.label((LEFT + RIGHT) / 2, y + 14, "middle", words);
        self.y += GAP;
    }

    fn other_bytes(&mut self, bytes: i64) {
        if bytes > 0 {
            self.gap(&count(bytes, "other byte"));
        }
    }

    fn group(&mut self, cells: &mut [(&Place, &mut Cell)]) {
        let first = match *cells[0].0 {
            Place::Known(first) if first.offset().is_some() => first,
            other => {
                self.heading(match other {
                    Place::Of(_) => "Code generation decides where these go",
                    Place::Known(at) if at.kind == Kind::Register => "In registers",
                    Place::Known(_) => "Constants",
                });
                return cells.iter_mut().for_each(|(_, cell)| self.cell(cell));
            }
        };
        let (arch, frame) = (self.record.arch, self.record.real.map(|real| real.frame));
        let size = frame.and_then(|frame| frame.fixed_size());
        self.heading(&match size {
            Some(size) => format!("Frame of {}, high addresses first", count(size, "byte")),
            None if frame.is_some_and(|it| it.is_dynamic()) => {
                "Frame of dynamic size, high addresses first".into()
            }
            None => "Frame, high addresses first".into(),
        });
        // Only from the stack pointer is it known where the frame begins and ends.
        let is_from_bottom = arch.is_some_and(|arch| arch.stack_pointer() == first.register);
        let mut above = size
            .and_then(|size| i64::try_from(size).ok())
            .filter(|&size| is_from_bottom && first.number < size);
        if above.is_some() && arch == Some(Arch::X86_64) {
            self.gap("return address");
        }
        for (place, cell) in cells {
            let Place::Known(at) = **place else { continue };
            // A direct location's size is that of its address. That of the slot is not recorded.
            if let Some(above) = above.filter(|_| at.kind == Kind::Indirect) {
                self.other_bytes(above.saturating_sub(at.number + i64::from(at.size)));
            }
            self.cell(cell);
            above = Some(at.number);
        }
        self.other_bytes(above.filter(|_| is_from_bottom).unwrap_or(0));
    }

    fn cell(&mut self, cell: &mut Cell) {
        let ((index, row), y, width) = (cell.row, self.y, RIGHT - LEFT);
        let (Paint { class, ink, tint }, role) = match row.role {
            _ if cell.base.is_some() => (DERIVED, "derived"),
            _ if cell.is_root => (BASE, "base"),
            Some(Role::Slot) => (BASE, "slot"),
            role => (OTHER, role.map_or("", Into::into)),
        };
        let whole = row.name().map_or_else(|| format!("#{}", index + 1), str::to_owned);
        let name = match whole.char_indices().nth(MAX_NAME) {
            Some(_) => whole.chars().take(MAX_NAME - 1).chain(['…']).collect(),
            None => whole.clone(),
        };
        let dashes = if row.location.is_none() { " stroke-dasharray=\"4 3\"" } else { "" };
        _ = write!(
            self.body,
            "<g class=\"cell {class}\" data-row=\"{index}\"><title>{}</title>\
             <rect x=\"{LEFT}\" y=\"{y}\" width=\"{width}\" height=\"{CELL}\" fill=\"{tint}\" stroke=\"{ink}\"{dashes}/>\
             <text class=\"name\" x=\"{}\" y=\"{}\" fill=\"#1c2028\">{}</text>\
             <text class=\"role\" x=\"{}\" y=\"{2}\" text-anchor=\"end\" font-size=\"11\" fill=\"{ink}\">{role}</text>",
            text(&whole),
            LEFT + 10,
            y + 18,
            text(&name),
            RIGHT - 10,
        );
        self.label(LEFT - 8, y + 18, "end", row.place(self.record.arch).trim_matches(['[', ']']));
        self.body.push_str("</g>");
        cell.top = Some(y);
        // Boxes touch only where they are neighbours in memory.
        self.y += CELL + if row.location.and_then(Location::offset).is_some() { 0 } else { 4 };
    }

    /// An arrow from a derived pointer to its base.
    fn tie(&mut self, index: usize, from: usize, to: usize) {
        let (x, ink) = (RIGHT + 16 + 7 * (index % TIE_LANES), DERIVED.ink);
        let (from, to, tip) = (from + CELL / 2, to + CELL / 2, RIGHT + 2);
        _ = write!(
            self.body,
            "<path class=\"tie\" d=\"M{RIGHT} {from}H{x}V{to}H{tip}m6 -4l-6 4l6 4\" fill=\"none\" stroke=\"{ink}\" \
             stroke-width=\"1.3\" stroke-linejoin=\"round\"/>"
        );
    }
}
