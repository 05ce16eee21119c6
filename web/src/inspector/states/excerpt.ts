// Chooses the part of the graph of states that is drawn.
//
// A small graph is drawn whole. A game has hundreds of states, and no drawing of them all can be
// read. So it is drawn around one state: the calls that led there, and the states that it calls.

import type { StateGraph, StateNode } from "../../engine";

const SMALL_GRAPH = 16;
const MOST_CALLERS = 4;
const MOST_CALLEES = 24;
/** How many frames of the stack are drawn in front of the centre. */
const LONGEST_TRAIL = 2;

export function isSmall(graph: StateGraph): boolean {
  return graph.nodes.length <= SMALL_GRAPH;
}

/** The `stack` has the ids of the frames' states, from the running one outwards. */
export function excerptAround(graph: StateGraph, centre: string, stack: string[]): StateGraph {
  const callers = new Set(graph.edges.filter(({ to }) => to === centre).map(({ from }) => from));
  const callees = new Set(graph.edges.filter(({ from }) => from === centre).map(({ to }) => to));

  const outerFrames = stack.includes(centre) ? stack.slice(stack.indexOf(centre)) : [];
  const trail = [...new Set(outerFrames)].slice(1, 1 + LONGEST_TRAIL);
  const shownCallers = trail.length > 0 ? trail : [...callers].slice(0, MOST_CALLERS);
  const ids = new Set([...shownCallers, centre, ...[...callees].slice(0, MOST_CALLEES)]);

  return {
    nodes: graph.nodes.filter(({ id }) => ids.has(id)),
    edges: graph.edges.filter(({ from, to }) => ids.has(from) && ids.has(to)),
  };
}

/** A state's name in two short lines, such as `for` above `in draw`. */
export function captionOf({ id, name }: StateNode): { title: string; detail: string } {
  if (name === null) return { title: id, detail: "" };
  const [, loop, owner] = /^(\w+) (in .*)$/.exec(name) ?? [];
  if (loop && owner) return { title: loop, detail: owner };
  const dot = name.lastIndexOf(".");
  return { title: name.slice(dot + 1), detail: dot < 0 ? id : name.slice(0, dot) };
}
