// Chooses the part of the graph of states that is drawn.
//
// A small graph is drawn whole. A game has hundreds of states, and no drawing of them all can be
// read. So it is drawn around one state: the calls that led there, and the states that it calls.

import type { StateGraph, StateNode } from "../../engine";

const SMALL_GRAPH = 16;
const MOST_CALLERS = 4;
const MOST_CALLEES = 24;
/** How many states of the trail are drawn in front of the centre. */
const LONGEST_TRAIL = 3;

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

/** A state's name in two short lines, such as `for` above `in draw`. */
export function captionOf({ id, name }: StateNode): { title: string; detail: string } {
  if (id === "others") return { title: "any other", detail: "state" };
  if (id === "computed") return { title: "a computed", detail: "state" };
  if (name === null) return { title: id, detail: "" };
  const [, loop, owner] = /^(.+?) (in .*)$/.exec(name) ?? [];
  if (loop && owner) return { title: loop, detail: owner };
  const dot = name.lastIndexOf(".");
  return { title: name.slice(dot + 1), detail: dot < 0 ? id : name.slice(0, dot) };
}
