//! Places blocks and labels in ranks, and leads the edges round them. An edge crosses each rank in
//! a straight line of its own and turns only between ranks, so it never runs behind anything.

use dugong::graphlib::{Graph, GraphOptions};
use dugong::{EdgeLabel, GraphLabel, NodeLabel};
use rustc_hash::FxHashMap;

use crate::api::page::{Point, Size};

/// Between an edge and its label.
const LANE: f64 = 6.0;
/// How far an edge runs straight outside a block, which leaves room for its arrow.
const BLOCK_STUB: f64 = 14.0;
const LABEL_STUB: f64 = 3.0;

/// The indices of both ends, and the size of the label.
pub type Arc = (usize, usize, Size);

/// Its lists are in the order of the blocks and arcs that were given.
pub struct Layout {
    pub size: Size,
    pub centres: Vec<Point>,
    /// The points that each edge passes, and the centre of its label.
    pub routes: Vec<(Vec<Point>, Point)>,
}

#[derive(Clone, Copy)]
struct Frame {
    centre: Point,
    size: Size,
}

struct Way {
    ends: [usize; 2],
    /// The middle of the edge's place in each rank between its ends. Never empty.
    stops: Vec<Point>,
    label: Frame,
}

/// All is worked out as if edges ran down. What runs `across` is mirrored, there and back.
pub fn lay_out(blocks: &[Size], arcs: &[Arc], across: bool) -> Option<Layout> {
    let point = |it: Point| if across { Point { x: it.y, y: it.x } } else { it };
    let size = |it: Size| if across { Size { width: it.height, height: it.width } } else { it };
    let arcs = Vec::from_iter(arcs.iter().map(|&(from, to, label)| (from, to, size(label))));
    let (whole, blocks, ways) = place(&Vec::from_iter(blocks.iter().map(|&it| size(it))), &arcs)?;
    let router = Router::new(&blocks, &ways);
    let route = |way: &Way| {
        let label = Point { x: way.label.centre.x + LANE / 2.0, ..way.label.centre };
        (router.route(way).into_iter().map(point).collect(), point(label))
    };
    Some(Layout {
        size: size(whole),
        centres: blocks.iter().map(|block| point(block.centre)).collect(),
        routes: ways.iter().map(route).collect(),
    })
}

/// The library cannot route an edge from a node to itself, so such an edge goes out to a turn and back.
fn legs(from: usize, to: usize) -> Vec<(String, String)> {
    let (turn, from, to) = (format!("turn {from}"), from.to_string(), to.to_string());
    if from == to { vec![(from, turn.clone()), (turn, to)] } else { vec![(from, to)] }
}

fn place(blocks: &[Size], arcs: &[Arc]) -> Option<(Size, Vec<Frame>, Vec<Way>)> {
    let options = GraphOptions { multigraph: true, compound: true, ..GraphOptions::default() };
    let mut graph = Graph::<NodeLabel, EdgeLabel, GraphLabel>::new(options);
    let (ranksep, nodesep, edgesep, marginx, marginy) = (64.0, 28.0, 16.0, 12.0, 12.0);
    graph.set_graph(GraphLabel {
        ranksep,
        nodesep,
        edgesep,
        marginx,
        marginy,
        ..Default::default()
    });
    let node = |Size { width, height }| NodeLabel { width, height, ..NodeLabel::default() };
    for (index, &size) in blocks.iter().enumerate() {
        graph.set_node(index.to_string(), node(size));
    }
    for &(from, to, label) in arcs {
        for (index, (tail, head)) in legs(from, to).into_iter().enumerate() {
            if from == to && index == 0 {
                graph.set_node(head.clone(), node(Size { width: 1.0, height: 1.0 }));
            }
            let is_labelled = index == 0 && label.width > 0.0;
            let (width, height) =
                if is_labelled { (label.width + LANE, label.height) } else { (0.0, 0.0) };
            let edge = EdgeLabel { width, height, weight: 1.0, ..EdgeLabel::default() };
            graph.set_edge_with_label(tail, head, edge);
        }
    }
    dugong::layout(&mut graph).ok()?;

    let frame = |x: Option<f64>, y: Option<f64>, width, height| Frame {
        centre: Point { x: x.unwrap_or(0.0), y: y.unwrap_or(0.0) },
        size: Size { width, height },
    };
    let way = |&(from, to, _): &Arc| {
        let (mut stops, mut label) = (Vec::new(), None);
        for (tail, head) in legs(from, to) {
            let edge = graph.edge(&tail, &head, None)?;
            let own = frame(edge.x, edge.y, edge.width, edge.height);
            let beside = |stop: &dugong::Point| match rank(stop.y) == rank(own.centre.y) {
                true => Point { x: own.centre.x - own.size.width / 2.0, y: stop.y },
                false => Point { x: stop.x, y: stop.y },
            };
            stops.extend(edge.points.get(1..edge.points.len().checked_sub(1)?)?.iter().map(beside));
            label.get_or_insert(own);
        }
        (!stops.is_empty()).then_some(Way { ends: [from, to], stops, label: label? })
    };
    let block = |index: usize| {
        graph.node(&index.to_string()).map(|it| frame(it.x, it.y, it.width, it.height))
    };
    Some((
        Size { width: graph.graph().width, height: graph.graph().height },
        (0..blocks.len()).map(block).collect::<Option<_>>()?,
        arcs.iter().map(way).collect::<Option<_>>()?,
    ))
}

/// Names the rank whose middle is at `y`.
fn rank(y: f64) -> i64 {
    (y * 8.0).round() as i64
}

struct Router<'a> {
    blocks: &'a [Frame],
    /// By rank, how far from its middle an edge may turn.
    reaches: FxHashMap<i64, f64>,
    /// By block and whether they are below it, the x of the stops from which edges meet it.
    sides: FxHashMap<(usize, bool), Vec<f64>>,
}

impl<'a> Router<'a> {
    fn new(blocks: &'a [Frame], ways: &[Way]) -> Self {
        let mut router = Router { blocks, reaches: Default::default(), sides: Default::default() };
        let labels = ways.iter().map(|way| (way.label, LABEL_STUB));
        for (frame, stub) in blocks.iter().map(|&block| (block, BLOCK_STUB)).chain(labels) {
            let reach = router.reaches.entry(rank(frame.centre.y)).or_default();
            *reach = reach.max(frame.size.height / 2.0 + stub);
        }
        for Way { ends, stops, .. } in ways {
            for (&block, stop) in ends.iter().zip([stops[0], stops[stops.len() - 1]]) {
                let is_below = stop.y > blocks[block].centre.y;
                router.sides.entry((block, is_below)).or_default().push(stop.x);
            }
        }
        router
    }

    fn leave(&self, x: f64, middle: f64, towards: f64) -> Point {
        let reach = self.reaches.get(&rank(middle)).unwrap_or(&LABEL_STUB);
        Point { x, y: middle + reach.copysign(towards - middle) }
    }

    /// Where an edge from `stop` meets its block, and where it may first turn. Those on one side
    /// are spread out in order.
    fn end(&self, block: usize, stop: Point) -> [Point; 2] {
        let Frame { centre, size } = self.blocks[block];
        let all = &self.sides[&(block, stop.y > centre.y)];
        let earlier = all.iter().filter(|&&other| other < stop.x).count();
        let share = (earlier + 1) as f64 / (all.len() + 1) as f64;
        let is_abreast =
            all.len() == 1 && (stop.x - centre.x).abs() < size.width / 2.0 - BLOCK_STUB;
        let x = if is_abreast { stop.x } else { centre.x + (share - 0.5) * size.width };
        let y = centre.y + (size.height / 2.0).copysign(stop.y - centre.y);
        [Point { x, y }, self.leave(x, centre.y, stop.y)]
    }

    fn route(&self, Way { ends: [from, to], stops, .. }: &Way) -> Vec<Point> {
        let (start, finish) = (self.blocks[*from].centre, self.blocks[*to].centre);
        let mut points = Vec::from(self.end(*from, stops[0]));
        for around in [&[start], &stops[..], &[finish]].concat().windows(3) {
            let Point { x, y } = around[1];
            // Only a loop has two stops in one rank. It turns on the side away from its block.
            let towards = |next: f64| if rank(next) == rank(y) { 2.0 * y - start.y } else { next };
            points.extend([around[0], around[2]].map(|next| self.leave(x, y, towards(next.y))));
        }
        points.extend(self.end(*to, stops[stops.len() - 1]).into_iter().rev());
        points
    }
}
