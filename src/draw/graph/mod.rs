//! The control-flow graph.

mod layout;

use std::fmt::Write;

use super::palette::Colour;
use super::svg::{self, Element, MONO, columns, group, path, rect, text};
use crate::api::page::inspect::{Badge, Edge, Graph, Hue, Node, Standing};
use crate::api::page::{Point, Size};
use layout::Layout;

const FONT: f64 = 12.0;
/// A little more than that of any monospaced font at that size.
const CHARACTER: f64 = 7.3;
const LINE: f64 = 17.0;
const BLOCK_PADDING: Point = Point { x: 10.0, y: 7.0 };
const LABEL_PADDING: Point = Point { x: 5.0, y: 2.0 };
const ARROW: f64 = 8.0;
/// How far from a corner an edge begins to turn. Much more, and it would cut across a label.
const BEND: f64 = 10.0;

#[cfg(feature = "worker")]
pub fn on_page(request: &crate::api::page::DrawGraph) -> Option<crate::api::page::GraphDrawing> {
    let (drawing, Layout { size, centres, .. }) =
        draw(request.graph.clone(), request.across, request.hides_answers)?;
    let markup = drawing.markup(super::palette::Medium::Page);
    Some(crate::api::page::GraphDrawing { markup, size, centres })
}

pub fn file(graph: Graph, across: bool, hides_answers: bool) -> Option<Element> {
    let title = format!("Control-flow graph of @{}", graph.function);
    draw(graph, across, hides_answers).map(|(drawing, it)| svg::document(&title, it.size, drawing))
}

/// Leaves the blocks, and when each edge is taken.
fn hide_answers(Graph { nodes, edges, .. }: &mut Graph) {
    let nodes = nodes.iter_mut().map(|it| (&mut it.notes, &mut it.standing));
    for (notes, standing) in
        nodes.chain(edges.iter_mut().map(|it| (&mut it.notes, &mut it.standing)))
    {
        notes.retain(|note| note.hue == Hue::Plain);
        if *standing == Standing::OnPath {
            *standing = Standing::Ordinary;
        }
    }
}

fn draw(mut graph: Graph, across: bool, hides_answers: bool) -> Option<(Element, Layout)> {
    if hides_answers {
        hide_answers(&mut graph);
    }
    let blocks = Vec::from_iter(graph.nodes.iter().map(block_size));
    let arcs = Vec::from_iter(graph.edges.iter().map(|it| (it.from, it.to, label_size(it))));
    let layout = layout::lay_out(&blocks, &arcs, across)?;
    let edges = || graph.edges.iter().zip(&layout.routes);
    let labelled = edges().filter(|(edge, _)| !edge.notes.is_empty());
    let drawing = group()
        .class("drawing")
        .font(MONO, FONT)
        .children(edges().map(|(it, (points, _))| edge(it, points)))
        .children(labelled.map(|(it, &(_, centre))| label(it, centre)))
        .children(layout.centres.iter().enumerate().map(|(index, &at)| block(&graph, index, at)));
    Some((drawing, layout))
}

fn text_size(notes: &[Badge], heading: Option<&str>, padding: Point) -> Size {
    let lines = Vec::from_iter(notes.iter().map(|note| &*note.text).chain(heading).map(columns));
    let width = (lines.iter().copied().fold(0.0, f64::max) * CHARACTER + 2.0 * padding.x).ceil();
    let height = lines.len() as f64 * LINE + 2.0 * padding.y;
    if lines.is_empty() { Size::default() } else { Size { width, height } }
}

fn block_size(node: &Node) -> Size {
    text_size(&node.notes, Some(&format!("{}  line {}", node.name, node.line)), BLOCK_PADDING)
}

fn label_size(edge: &Edge) -> Size {
    text_size(&edge.notes, None, LABEL_PADDING)
}

fn block(graph: &Graph, index: usize, centre: Point) -> Element {
    let node = &graph.nodes[index];
    let (size, y) = (block_size(node), baseline(0, BLOCK_PADDING));
    let frame = frame(size).set("rx", 6).fill(Colour::Chrome).stroke(Colour::LineStrong);
    let frame = match node.standing {
        Standing::Ordinary => frame,
        Standing::Dead => frame.fill(Colour::Surface).dashed("2 3"),
        Standing::OnPath => frame.stroke(Colour::Error).set("stroke-width", 2),
    };
    let line = text(size.width - BLOCK_PADDING.x, y, &format!("line {}", node.line));
    around(centre, size)
        .class(format!("block {}", <&str>::from(node.standing)))
        .on_page("data-block", index)
        .on_page("role", "button")
        .on_page("tabindex", -1)
        .on_page("aria-description", ways_out(graph, index))
        .child(frame)
        .child(text(BLOCK_PADDING.x, y, &node.name).fill(Colour::Text).bold())
        .child(line.fill(Colour::Muted).set("font-size", 11).anchor("end"))
        .children(notes(&node.notes, 1, BLOCK_PADDING))
}

fn edge(edge: &Edge, points: &[Point]) -> Element {
    let (colour, width) =
        if edge.standing == Standing::OnPath { (Colour::Error, 3.0) } else { (Colour::Muted, 1.2) };
    let line = path(&curve(points)).outline(colour, width);
    let line = line.when(edge.unwinds, |it| it.dashed("7 4"));
    let unwind = if edge.unwinds { " unwind" } else { "" };
    group()
        .class(format!("edge {}{unwind}", <&str>::from(edge.standing)))
        .child(line.when(edge.standing == Standing::Dead, |it| it.dashed("1 4")))
        .child(path(&arrow(points)).fill(colour))
}

fn label(edge: &Edge, centre: Point) -> Element {
    let size = label_size(edge);
    around(centre, size)
        .class("edge-label")
        .on_page("aria-hidden", true)
        .child(frame(size).set("rx", 3).fill(Colour::Surface).stroke(Colour::Line))
        .children(notes(&edge.notes, 0, LABEL_PADDING))
}

fn around(centre: Point, size: Size) -> Element {
    group().moved((centre.x - size.width / 2.0).round(), (centre.y - size.height / 2.0).round())
}

fn frame(size: Size) -> Element {
    rect(0.0, 0.0, size.width, size.height)
}

fn baseline(line: usize, padding: Point) -> f64 {
    padding.y + (line as f64 + 0.75) * LINE
}

fn notes(notes: &[Badge], first_line: usize, padding: Point) -> impl Iterator<Item = Element> {
    (first_line..).zip(notes).map(move |(line, note)| {
        text(padding.x, baseline(line, padding), &note.text)
            .class(format!("hue-{}", <&str>::from(note.hue)))
            .fill(note.hue.into())
            .when(note.hue == Hue::Error, Element::bold)
    })
}

/// The edges out of a block, for a screen reader.
fn ways_out(graph: &Graph, index: usize) -> String {
    let spoken = |edge: &Edge| {
        let notes: String = edge.notes.iter().flat_map(|note| [", ", &note.text]).collect();
        format!("To {}{notes}.", graph.nodes[edge.to].name)
    };
    let edges = graph.edges.iter().filter(|edge| edge.from == index);
    edges.map(spoken).collect::<Vec<_>>().join(" ")
}

/// The last stretch of a route: where the arrow's tip is, and one step back from it.
fn approach(points: &[Point]) -> Option<(Point, Point)> {
    let tip = *points.last()?;
    let from = points.iter().rfind(|&&point| point != tip)?;
    let scale = ARROW / (from.x - tip.x).hypot(from.y - tip.y);
    Some((tip, Point { x: (from.x - tip.x) * scale, y: (from.y - tip.y) * scale }))
}

/// Rounds each corner of the route, and stops where the arrow begins.
fn curve(points: &[Point]) -> String {
    let Some((tip, back)) = approach(points) else { return String::new() };
    let base = Point { x: tip.x + back.x, y: tip.y + back.y };
    let points = [&points[..points.len() - 1], &[base]].concat();
    let mut path = format!("M{:.1} {:.1}", points[0].x, points[0].y);
    for corner in points.windows(3) {
        let Point { x, y } = corner[1];
        let toward = |other: Point| {
            let share = (BEND / (other.x - x).hypot(other.y - y)).min(0.5);
            format!("{:.1} {:.1}", x + (other.x - x) * share, y + (other.y - y) * share)
        };
        write!(path, "L{}Q{x:.1} {y:.1} {}", toward(corner[0]), toward(corner[2])).ok();
    }
    format!("{path}L{:.1} {:.1}", base.x, base.y)
}

fn arrow(points: &[Point]) -> String {
    let Some((tip, back)) = approach(points) else { return String::new() };
    let barb = |side: f64| {
        format!("L{:.1} {:.1}", tip.x + back.x + side * back.y, tip.y + back.y - side * back.x)
    };
    format!("M{:.1} {:.1}{}{}Z", tip.x, tip.y, barb(0.5), barb(-0.5))
}
