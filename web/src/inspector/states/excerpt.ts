// Chooses the part of the graph of states that is drawn.
//
// A small graph is drawn whole. A game has hundreds of states, and no drawing of them all can be
// read. So it is drawn around one state: the calls that led there, and the states that it calls.

import type { StateGraph } from "../../engine";

const SMALL_GRAPH = 16;
const MOST_CALLERS = 4;
const MOST_CALLEES = 24;
/** How many states of the trail are drawn in front of the centre. */
const LONGEST_TRAIL = 3;

/**
 * Most programs start in a state that the number of their arguments picks. That makes two boxes
 * which are joined to no state, and which tell nothing about the program.
 */
export function withoutComputedStart(graph: StateGraph): StateGraph {
  const edges = graph.edges.filter(({ from, to }) => from !== "start" || to !== "computed");
  const joined = new Set(edges.flatMap(({ from, to }) => [from, to]));
  const nodes = graph.nodes.filter(
    ({ id }) => joined.has(id) || !["start", "computed"].includes(id),
  );
  return { nodes, edges };
}

export function isSmall(graph: StateGraph): boolean {
  return graph.nodes.length <= SMALL_GRAPH;
}

export function excerptAround(graph: StateGraph, centre: string, trail: string[]): StateGraph {
  const callers = new Set(graph.edges.filter(({ to }) => to === centre).map(({ from }) => from));
  const callees = new Set(graph.edges.filter(({ from }) => from === centre).map(({ to }) => to));

  const fromCentre = trail.includes(centre) ? trail.slice(trail.indexOf(centre)) : [];
  const before = [...new Set(fromCentre)].slice(1, 1 + LONGEST_TRAIL);
  const shownCallers = before.length > 0 ? before : [...callers].slice(0, MOST_CALLERS);
  const ids = new Set([...shownCallers, centre, ...[...callees].slice(0, MOST_CALLEES)]);

  return {
    nodes: graph.nodes.filter(({ id }) => ids.has(id)),
    edges: graph.edges.filter(({ from, to }) => ids.has(from) && ids.has(to)),
  };
}
