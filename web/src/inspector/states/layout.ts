// Places the states from left to right, in the order of their calls.

import {
  type EdgeLabel,
  Graph,
  type GraphLabel,
  layout,
  type NodeLabel,
  type Point,
} from "@dagrejs/dagre";
import type { StateEdge, StateGraph, StateNode } from "../../engine";
import { captionOf } from "./caption";

export interface Box extends Point {
  node: StateNode;
  width: number;
  height: number;
}

export interface Drawing {
  width: number;
  height: number;
  /** `x` and `y` are the middle of a box. */
  boxes: Box[];
  arrows: { edge: StateEdge; path: string }[];
}

// These go with the fonts in `states.css`.
const TITLE_CHARACTER = 7.3;
const DETAIL_CHARACTER = 6.1;
const BOX_PADDING = 16;
const BOX_HEIGHT = 32;
/** How far the arrow of a state that calls itself rises above the box. */
const LOOP_HEIGHT = 14;

export function draw({ nodes, edges }: StateGraph): Drawing {
  const graph = new Graph<GraphLabel, NodeLabel, EdgeLabel>();
  graph.setGraph({
    rankdir: "LR",
    nodesep: LOOP_HEIGHT,
    ranksep: 34,
    edgesep: 6,
    marginx: 12,
    marginy: 16,
  });
  for (const node of nodes) graph.setNode(node.id, { width: widthOf(node), height: BOX_HEIGHT });
  for (const { from, to } of edges) if (from !== to) graph.setEdge(from, to, {});
  layout(graph);

  const boxes = nodes.map((node) => {
    const { x = 0, y = 0, width, height } = graph.node(node.id);
    return { node, x, y, width, height };
  });
  const arrows = edges.map((edge) => {
    const isLoop = edge.from === edge.to;
    const path = isLoop
      ? loopAbove(graph.node(edge.from))
      : curveAlong(graph.edge(edge.from, edge.to).points ?? []);
    return { edge, path };
  });
  const { width = 0, height = 0 } = graph.graph();
  return { width, height, boxes, arrows };
}

function widthOf(node: StateNode): number {
  const { title, detail } = captionOf(node);
  const text = Math.max(title.length * TITLE_CHARACTER, detail.length * DETAIL_CHARACTER);
  return Math.max(BOX_HEIGHT + BOX_PADDING, text + BOX_PADDING);
}

function loopAbove({ x = 0, y = 0 }: NodeLabel): string {
  return `M${x + 10} ${y - BOX_HEIGHT / 2}c4 ${-LOOP_HEIGHT} -24 ${-LOOP_HEIGHT} -20 0`;
}

/** Runs from the first point to the last, and bends towards each of those between. */
function curveAlong(points: Point[]): string {
  const parts = points.map((point, index) => {
    const next = points[index + 1];
    if (index === 0 || !next) return `${index === 0 ? "M" : "L"}${point.x} ${point.y}`;
    return `Q${point.x} ${point.y} ${(point.x + next.x) / 2} ${(point.y + next.y) / 2}`;
  });
  return parts.join("");
}
