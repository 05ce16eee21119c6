import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { StateNode } from "../../engine";
import { captionOf } from "./caption";
import type { Box, Drawing } from "./layout";

interface Props {
  drawing: Drawing;
  /** The ids of the states that led to the running one, from it outwards. */
  trail: string[];
  /** The id of the state that is kept in view. */
  centre: string;
  onChoose: (node: StateNode) => void;
}

/** A drawing shrinks to fit its pane, but no further than this. Then it scrolls. */
const SMALLEST_SCALE = 0.85;

export function StateDiagram({ drawing, trail, centre, onChoose }: Props): VNode {
  const pane = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (pane.current) scrollToCentre(pane.current);
  }, [drawing, centre]);

  const isOnTrail = (from: string, to: string): boolean =>
    trail.some((state, index) => state === to && trail[index + 1] === from);
  const { width, height } = drawing;
  return (
    <div class="pane-body states" ref={pane}>
      <svg
        viewBox={`0 0 ${width} ${height}`}
        style={{ width: `clamp(${width * SMALLEST_SCALE}px, 100%, ${width}px)` }}
      >
        <marker
          id="arrowhead"
          viewBox="0 0 8 8"
          refX="8"
          refY="4"
          markerWidth="7"
          markerHeight="7"
          markerUnits="userSpaceOnUse"
          orient="auto"
        >
          <path d="M0 0 8 4 0 8z" />
        </marker>
        {drawing.arrows.map(({ edge, path }, index) => (
          <path
            key={index}
            class="arrow"
            d={path}
            data-tail={edge.isTail || undefined}
            data-on-trail={isOnTrail(edge.from, edge.to) || undefined}
            marker-end="url(#arrowhead)"
          />
        ))}
        {drawing.boxes.map((box) => (
          <State key={box.node.id} box={box} trail={trail} centre={centre} onChoose={onChoose} />
        ))}
      </svg>
    </div>
  );
}

function State({ box, trail, centre, onChoose }: Omit<Props, "drawing"> & { box: Box }): VNode {
  const { node, x, y, width, height } = box;
  const { title, detail } = captionOf(node);
  return (
    <g
      class="state"
      role="button"
      tabindex={0}
      aria-label={`State ${node.name ?? node.id}`}
      aria-current={trail[0] === node.id}
      data-on-trail={trail.includes(node.id) || undefined}
      data-centre={node.id === centre || undefined}
      transform={`translate(${x} ${y})`}
      onClick={() => onChoose(node)}
      onKeyDown={(event) => {
        if (event.key === "Enter" || event.key === " ") onChoose(node);
      }}
    >
      <rect
        x={-width / 2}
        y={-height / 2}
        width={width}
        height={height}
        rx={node.owner ? height / 2 : 5}
      />
      <text y={detail ? -1 : 4}>{title}</text>
      <text class="detail" y={11}>
        {detail}
      </text>
    </g>
  );
}

/** Unlike `scrollIntoView`, this leaves the page where it is. */
function scrollToCentre(pane: HTMLElement): void {
  const state = pane.querySelector("[data-centre]")?.getBoundingClientRect();
  if (!state) return;
  const view = pane.getBoundingClientRect();
  pane.scrollBy(
    state.x + state.width / 2 - (view.x + view.width / 2),
    state.y + state.height / 2 - (view.y + view.height / 2),
  );
}
