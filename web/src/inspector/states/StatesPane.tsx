import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import type { StateGraph, StateNode } from "../../engine";
import { session } from "../../shell/services";
import type { Observation } from "../observation";
import type { PaneProps } from "../pane";
import { visitedPlace } from "../selection";
import { useAnswer } from "../use-answer";
import { excerptAround, isSmall, withoutComputedStart } from "./excerpt";
import { draw } from "./layout";
import { StateDiagram } from "./StateDiagram";
import { trailOf } from "./trail";
import "./states.css";

/** The layout of a larger graph would hold the page up, and could not be read. */
const MOST_EDGES_DRAWN = 200;

/** The states and the calls between them, with the running one lit. */
export function StatesPane({ run, seen }: PaneProps): VNode {
  const graph = useAnswer(run, () => run.states().then(withoutComputedStart), []);
  return graph ? <Graph graph={graph} seen={seen} /> : <div class="pane-body" />;
}

function Graph({ graph, seen }: { graph: StateGraph; seen: Observation }): VNode {
  const [showsAll, setShowsAll] = useState(isSmall(graph));
  const [chosen, setChosen] = useState<string | null>(null);
  useEffect(() => setChosen(null), [session.lastStop.value]);

  // A state that has no part of the expression to itself is one of the `others`.
  const ids = useMemo(() => new Set(graph.nodes.map(({ id }) => id)), [graph]);
  const stack = seen.frames.map(({ state }) => (ids.has(state) ? state : "others"));
  const trail = useMemo(() => trailOf(graph, stack), [graph, stack.join()]);
  const centre = chosen ?? trail[0] ?? graph.nodes[0]?.id ?? "";
  const part = useMemo(
    () => (showsAll ? graph : excerptAround(graph, centre, trail)),
    [graph, showsAll, centre, trail],
  );
  const drawing = useMemo(() => draw(part), [part]);

  function choose(node: StateNode | undefined): void {
    setChosen(node?.id ?? null);
    visitedPlace.value = node?.place ?? null;
  }

  const tailKey = graph.edges.some(({ isTail }) => isTail) && "⇢ tail call";
  const options = useMemo(() => optionsFor(graph), [graph]);
  return (
    <>
      <div class="pane-tools">
        <span class="states-key" title="A solid arrow is a call, and a dashed one is a tail call.">
          {showsAll ? tailKey : `${part.nodes.length} of ${graph.nodes.length}`}
        </span>
        {!isSmall(graph) && (
          <select
            aria-label="State in the centre"
            value={chosen ?? ""}
            onChange={({ currentTarget }) =>
              choose(graph.nodes.find(({ id }) => id === currentTarget.value))
            }
          >
            <option value="">Around the running state</option>
            {options}
          </select>
        )}
        {!isSmall(graph) && graph.edges.length <= MOST_EDGES_DRAWN && (
          <button aria-pressed={showsAll} onClick={() => setShowsAll(!showsAll)}>
            All
          </button>
        )}
      </div>
      <StateDiagram drawing={drawing} trail={trail} centre={centre} onChoose={choose} />
    </>
  );
}

function optionsFor({ nodes }: StateGraph): VNode[] {
  const states = nodes.filter(({ owner }) => owner === null);
  const labelled = states.map(({ id, name }) => ({ id, label: name ?? id }));
  labelled.sort((one, other) => one.label.localeCompare(other.label, "en", { numeric: true }));
  return labelled.map(({ id, label }) => (
    <option key={id} value={id}>
      {label}
    </option>
  ));
}
