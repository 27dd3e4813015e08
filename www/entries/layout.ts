// The graph's layout, in a worker: it is fetched on first use and never holds up typing.
import { Graph, layout } from "@dagrejs/dagre";
import type { Boxes, Layout, Point } from "../graph/wire.ts";

function layOut({ nodes, edges, across }: Boxes): Layout {
  const graph = new Graph();
  graph.setGraph({ rankdir: across ? "LR" : "TB", ranksep: 48, nodesep: 28, edgesep: 16, marginx: 12, marginy: 12 });
  for (const [index, size] of nodes.entries()) graph.setNode(`${index}`, { ...size });
  // dagre cannot route an edge from a node to itself, so such an edge goes out to its label and back.
  const turn = (node: number): string => `turn ${node}`;
  for (const [from, to, label] of edges) {
    if (from === to) {
      graph.setNode(turn(from), { width: Math.max(label.width, 20), height: Math.max(label.height, 20) });
      graph.setEdge(`${from}`, turn(from), {}).setEdge(turn(from), `${from}`, {});
    } else {
      graph.setEdge(`${from}`, `${to}`, { ...label, labelpos: "c" });
    }
  }
  layout(graph);

  const centre = ({ x = 0, y = 0 }: Partial<Point>): Point => ({ x, y });
  const points = (from: string, to: string): Point[] => graph.edge(from, to).points;
  const { width = 0, height = 0 } = graph.graph();
  return {
    size: { width, height },
    centres: nodes.map((_, index) => centre(graph.node(`${index}`))),
    routes: edges.map(([from, to]) =>
      from === to
        ? [[...points(`${from}`, turn(from)), ...points(turn(from), `${from}`)], centre(graph.node(turn(from)))]
        : [points(`${from}`, `${to}`), centre(graph.edge(`${from}`, `${to}`))],
    ),
  };
}

self.onmessage = (event: MessageEvent<Boxes>): void => self.postMessage(layOut(event.data));
