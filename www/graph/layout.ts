// Places blocks and labels in ranks, and leads the edges round them. An edge crosses each rank in a
// straight line of its own and turns only between ranks, so it never runs behind anything.
import { Graph, layout } from "@dagrejs/dagre";
import type { Boxes, Layout, Point, Size } from "./wire.ts";

/** Between an edge and its label. */
const LANE = 6;
/** How far an edge runs straight outside a block, which leaves room for its arrow, and outside a label. */
const STUB = { block: 14, label: 3 };

/** All is worked out as if edges ran down. This mirrors what runs across, there and back. */
function mirror(across: boolean): { point: (it: Point) => Point; size: (it: Size) => Size } {
  return {
    point: ({ x, y }) => (across ? { x: y, y: x } : { x, y }),
    size: ({ width, height }) => (across ? { width: height, height: width } : { width, height }),
  };
}

type Box = Point & Size;
/** The blocks at both ends, and the middle of the edge's place in each rank between them. */
type Way = { from: Box; to: Box; stops: Point[]; label: Box };

function place(nodes: Size[], edges: Boxes["edges"]): { size: Size; blocks: Box[]; ways: Way[] } {
  const graph = new Graph();
  graph.setGraph({ ranksep: 64, nodesep: 28, edgesep: 16, marginx: 12, marginy: 12 });
  for (const [index, size] of nodes.entries()) graph.setNode(`${index}`, { ...size });
  // dagre cannot route an edge from a node to itself, so such an edge goes out to a turn and back.
  const legs = (from: number, to: number): [string, string][] => {
    const ends = from === to ? [from, `turn ${from}`, to] : [from, to];
    return ends.slice(1).map((end, index) => [`${ends[index]}`, `${end}`]);
  };
  for (const [from, to, { width, height }] of edges) {
    if (from === to) graph.setNode(`turn ${from}`, { width: 1, height: 1 });
    for (const [index, leg] of legs(from, to).entries()) {
      graph.setEdge(...leg, index === 0 && width > 0 ? { width: width + LANE, height, labelpos: "c" } : {});
    }
  }
  layout(graph);

  const box = ({ x = 0, y = 0, width = 0, height = 0 }: Partial<Box>): Box => ({ x, y, width, height });
  const ways = edges.map(([from, to]): Way => {
    const [out, back] = legs(from, to).map((leg) => graph.edge(...leg));
    const label = box(out);
    const beside = (stop: Point): Point => (stop.y === label.y ? { ...stop, x: label.x - label.width / 2 } : stop);
    const stops = [...out.points.slice(1, -1).map(beside), ...(back?.points.slice(1, -1) ?? [])];
    return { from: box(graph.node(`${from}`)), to: box(graph.node(`${to}`)), stops, label };
  });
  return { size: box(graph.graph()), blocks: nodes.map((_, index) => box(graph.node(`${index}`))), ways };
}

/** Gives the point at which an edge meets its block, from `stop`. Those on one side are spread out in order. */
function ports(ways: Way[]): (block: Box, stop: Point) => Point {
  const side = (block: Box, stop: Point): string => `${block.x} ${block.y} ${stop.y > block.y}`;
  const sides = new Map<string, Point[]>();
  for (const { from, to, stops } of ways) {
    for (const [block, stop] of [[from, stops[0]] as const, [to, stops.at(-1)] as const]) {
      if (stop) sides.set(side(block, stop), [...(sides.get(side(block, stop)) ?? []), stop]);
    }
  }
  return (block, stop) => {
    const all = sides.get(side(block, stop)) ?? [];
    const share = (all.filter((other) => other.x < stop.x).length + 1) / (all.length + 1);
    const isAbreast = all.length === 1 && Math.abs(stop.x - block.x) < block.width / 2 - STUB.block;
    return {
      x: isAbreast ? stop.x : block.x + (share - 0.5) * block.width,
      y: block.y + (Math.sign(stop.y - block.y) * block.height) / 2,
    };
  };
}

export function layOut({ nodes, edges, across }: Boxes): Layout {
  const { point, size } = mirror(across);
  const placed = place(
    nodes.map(size),
    edges.map(([from, to, label]) => [from, to, size(label)]),
  );
  // By the middle of each rank, how far from there an edge may turn.
  const reaches = new Map<number, number>();
  const widen = ({ y, height }: Box, stub: number): unknown =>
    reaches.set(y, Math.max(reaches.get(y) ?? 0, height / 2 + stub));
  for (const block of placed.blocks) widen(block, STUB.block);
  for (const { label } of placed.ways) widen(label, STUB.label);
  const leave = (x: number, rank: number, towards: number): Point => ({
    x,
    y: rank + Math.sign(towards - rank) * (reaches.get(rank) ?? STUB.label),
  });

  const port = ports(placed.ways);
  const route = ({ from, to, stops }: Way): Point[] => {
    const end = (block: Box, stop: Point = block): Point[] => {
      const at = port(block, stop);
      return [at, leave(at.x, block.y, stop.y)];
    };
    // Only a loop has two stops in one rank. It turns on the side away from its block.
    const crossing = ({ x, y }: Point, index: number): Point[] =>
      [stops[index - 1] ?? from, stops[index + 1] ?? to].map((next) =>
        leave(x, y, next.y === y ? 2 * y - from.y : next.y),
      );
    return [...end(from, stops[0]), ...stops.flatMap(crossing), ...end(to, stops.at(-1)).reverse()];
  };
  return {
    size: size(placed.size),
    centres: placed.blocks.map(point),
    routes: placed.ways.map((way) => [route(way).map(point), point({ ...way.label, x: way.label.x + LANE / 2 })]),
  };
}
