//! One step of a run: its frames and its heap.

mod geometry;
mod spaces;

use super::palette::Colour;
use super::svg::{self, ADVANCE, Element, MONO, columns, group, rect, text};
use crate::api::page::{Moment, Size};
use crate::api::run::{EndingKind, Story};
use geometry::Geometry;
use spaces::Spaces;

const FILE_WIDTH: f64 = 900.0;
const FONT: f64 = 13.0;
const LINE: f64 = 20.0;
const MARGIN: f64 = 16.0;

/// It fills its room, and is as large as the page's text unless a smaller size shows all of it.
#[cfg(feature = "worker")]
pub fn on_page(request: &crate::api::page::DrawHeap) -> crate::api::page::HeapDrawing {
    let crate::api::page::DrawHeap { ref picture, room, scale, moves } = *request;
    let within = |width| Spaces { picture, geometry: Geometry::new(width, picture), moves };
    let least_height = within(room.width).least_height();
    let scale = scale.min((room.height / least_height).max(scale * 0.6).max(1.0));
    let scale = scale.min(room.width / geometry::LEAST_WIDTH).max(0.5);
    let spaces = within(room.width / scale);
    let (width, height) = (spaces.geometry.width, least_height.max(room.height / scale));
    let root = svg::element("svg")
        .class(if moves { "run-picture moving" } else { "run-picture" })
        .number("width", (width * scale).floor())
        .number("height", (height * scale).floor())
        .set("viewBox", format!("0 0 {width:.1} {height:.1}"))
        .set("role", "img")
        .set("aria-label", spaces.description());
    let markup = root.child(spaces.draw(height)).markup(super::palette::Medium::Page);
    crate::api::page::HeapDrawing { markup, focus: spaces.focus() * scale }
}

/// The picture under the sentence that tells the step.
pub fn file(story: &Story, Moment { step, picture, .. }: &Moment) -> Element {
    let form = if story.rewritten { "rewritten" } else { "as written" };
    let title = format!(
        "@{}, {form}: step {} of {}, line {}",
        story.function, step.number, story.step_count, step.place.line
    );
    let ending = (step.number == story.step_count).then_some(story.outcome.kind);
    let (colour, sentence) = match ending {
        Some(EndingKind::Fault) => (Colour::Error, &step.sentence),
        Some(EndingKind::OutOfSteps) => (Colour::Muted, &story.outcome.message),
        _ if step.collected => (Colour::Accent, &step.sentence),
        _ => (Colour::Muted, &step.sentence),
    };
    let heading = wrapped(&title).into_iter().map(|line| (line, true));
    let told = wrapped(&sentence.replace('`', "")).into_iter().map(|line| (line, false));
    let lines = Vec::from_iter(heading.chain(told).zip(1..).map(|((line, is_heading), row)| {
        let line = text(MARGIN, 3.0 + LINE * f64::from(row), &line);
        if is_heading { line.fill(colour).bold() } else { line.fill(Colour::Text) }
    }));
    let top = LINE * lines.len() as f64 + MARGIN;
    let spaces = Spaces { picture, geometry: Geometry::new(FILE_WIDTH, picture), moves: false };
    let height = spaces.least_height();
    let drawing = group()
        .child(rect(0.0, 0.0, FILE_WIDTH, top).tint(colour, 0.07))
        .child(group().font(MONO, FONT).children(lines))
        .child(spaces.draw(height).moved(0.0, top))
        .child(svg::element("desc").words(&spaces.description()));
    svg::document(&title, Size { width: FILE_WIDTH, height: top + height }, drawing)
}

fn wrapped(sentence: &str) -> Vec<String> {
    let room = (FILE_WIDTH - 2.0 * MARGIN) / (FONT * ADVANCE) - 1.0;
    let mut lines = vec![String::new()];
    for word in sentence.split_inclusive(' ') {
        for piece in Vec::from_iter(word.chars()).chunks(room as usize / 2).map(String::from_iter) {
            match lines.last_mut().filter(|line| columns(line) + columns(&piece) <= room) {
                Some(line) => line.push_str(&piece),
                None => lines.push(piece),
            }
        }
    }
    lines
}
