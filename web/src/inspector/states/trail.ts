import type { StateGraph } from "../../engine";

/**
 * The states that led to the running one, from it outwards. A tail call leaves no frame on the
 * stack, so a gap between two frames is filled with the shortest chain of tail calls across it.
 */
export function trailOf(graph: StateGraph, stack: string[]): string[] {
  return stack.flatMap((inner, index) => {
    const outer = stack[index + 1];
    return outer === undefined ? [inner] : chainBack(graph, inner, outer);
  });
}

/** Searches breadth first from `inner`, against the tail calls, for a state that `outer` calls. */
function chainBack({ edges }: StateGraph, inner: string, outer: string): string[] {
  const chains = new Map([[inner, [inner]]]);
  for (const [state, chain] of chains) {
    for (const { from, to, isTail } of edges) {
      if (to !== state) continue;
      if (from === outer) return chain;
      if (isTail && !chains.has(from)) chains.set(from, [...chain, from]);
    }
  }
  return [inner];
}
