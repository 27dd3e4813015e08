//! Blocks and edges as SVG. Names only ever become text nodes and attribute values.

use std::fmt::Write;
use std::rc::Rc;

use by_address::ByAddress;
use yew::prelude::*;

use crate::api::page::inspect::{Badge, Boxes, Edge, Graph, Layout, Node, Point, Size};
use crate::ui::widgets::hue_class;

/// Of the monospaced font at the size that graph.css sets.
const CHARACTER: f64 = 7.3;
const LINE: f64 = 17.0;
const BLOCK_PADDING: Point = Point { x: 10.0, y: 7.0 };
const LABEL_PADDING: Point = Point { x: 5.0, y: 2.0 };
const ARROW: f64 = 8.0;
/// How far from a corner an edge begins to turn. Much more, and it would cut across a label.
const BEND: f64 = 10.0;

pub fn boxes(graph: &Graph, across: bool) -> Boxes {
    let edges = graph.edges.iter().map(|edge| (edge.from, edge.to, label_size(edge)));
    Boxes { nodes: graph.nodes.iter().map(block_size).collect(), edges: edges.collect(), across }
}

fn text_size(lengths: impl Iterator<Item = usize>, padding: Point) -> Size {
    let (lines, longest) =
        lengths.fold((0, 0), |(lines, most), length| (lines + 1, length.max(most)));
    let width = (longest as f64 * CHARACTER + 2.0 * padding.x).ceil();
    let height = f64::from(lines) * LINE + 2.0 * padding.y;
    if lines == 0 { Size::default() } else { Size { width, height } }
}

fn lengths(notes: &[Badge]) -> impl Iterator<Item = usize> {
    notes.iter().map(|note| note.text.chars().count())
}

fn block_size(node: &Node) -> Size {
    let heading = format!("{}  line {}", node.name, node.line).chars().count();
    text_size(lengths(&node.notes).chain([heading]), BLOCK_PADDING)
}

fn label_size(edge: &Edge) -> Size {
    text_size(lengths(&edge.notes), LABEL_PADDING)
}

#[derive(Clone, PartialEq)]
pub struct LaidOutGraph {
    pub graph: ByAddress<Rc<Graph>>,
    pub layout: ByAddress<Rc<Layout>>,
}

#[derive(PartialEq, Properties)]
pub struct GraphDrawingProps {
    pub laid_out: LaidOutGraph,
    /// The block that Tab goes to.
    pub tab_stop: usize,
}

/// Each block has its index in `data-block`, for the canvas that handles its events.
#[component]
pub fn GraphDrawing(GraphDrawingProps { laid_out, tab_stop }: &GraphDrawingProps) -> Html {
    let LaidOutGraph { graph, layout } = laid_out;
    let block = |(index, (node, &centre)): (usize, (&Node, &Point))| {
        let size = block_size(node);
        let y = baseline(0, BLOCK_PADDING);
        html! {
            <g class={classes!("block", <&str>::from(node.standing), node.is_current.then_some("current"))}
                transform={corner(centre, size)} data-block={index.to_string()} role="button"
                tabindex={if index == *tab_stop { "0" } else { "-1" }} aria-description={ways_out(graph, index)}>
                { frame(size, "6") }
                <text class="name" x={BLOCK_PADDING.x.to_string()} y={y.clone()}>{ &node.name }</text>
                <text class="line" x={(size.width - BLOCK_PADDING.x).to_string()} {y} text-anchor="end">
                    { format!("line {}", node.line) }
                </text>
                { notes(&node.notes, 1, BLOCK_PADDING) }
            </g>
        }
    };
    let edges = || graph.edges.iter().zip(&layout.routes);
    html! {
        <g class="drawing">
            for (edge, (points, _)) in edges() {
                <g class={classes!("edge", <&str>::from(edge.standing), edge.unwinds.then_some("unwind"))}>
                    <path d={curve(points)} />
                    <path class="arrow" d={arrow(points)} />
                </g>
            }
            for (edge, &(_, centre)) in edges().filter(|(edge, _)| !edge.notes.is_empty()) {
                <g class="edge-label" transform={corner(centre, label_size(edge))} aria-hidden="true">
                    { frame(label_size(edge), "3") }
                    { notes(&edge.notes, 0, LABEL_PADDING) }
                </g>
            }
            { for graph.nodes.iter().zip(&layout.centres).enumerate().map(block) }
        </g>
    }
}

fn corner(centre: Point, size: Size) -> String {
    format!("translate({:.0} {:.0})", centre.x - size.width / 2.0, centre.y - size.height / 2.0)
}

fn frame(size: Size, radius: &'static str) -> Html {
    html! { <rect width={size.width.to_string()} height={size.height.to_string()} rx={radius} /> }
}

fn baseline(line: usize, padding: Point) -> String {
    (padding.y + (line as f64 + 0.75) * LINE).to_string()
}

fn notes(notes: &[Badge], first_line: usize, padding: Point) -> Html {
    html! {
        for (line, note) in (first_line..).zip(notes) {
            <text class={hue_class(note)} x={padding.x.to_string()} y={baseline(line, padding)}>{ &note.text }</text>
        }
    }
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
