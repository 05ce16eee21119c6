import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { session } from "../../shell/services";
import { type Observation, recencyOf } from "../observation";
import "./cell.css";

interface Props {
  seen: Observation;
  name: string;
  address: number;
  /** The value as it is shown. */
  text: string;
}

/** A cell's value. It flashes when it changes, and a click goes back to whoever wrote it. */
export function Cell({ seen, name, address, text }: Props): VNode {
  const changes = useChangeCount(text);
  return (
    <button
      class="cell"
      tabIndex={-1}
      data-written={recencyOf(seen, address)}
      data-zero={text === "0" || undefined}
      aria-label={`${name} = ${text}`}
      title={`${name} = ${text}\nClick to go back to its last write.`}
      onClick={() => goToLastWrite(address)}
    >
      {/* A new key makes a new element, which starts the animation again. */}
      <span key={changes} class={changes > 0 ? "flash" : undefined}>
        {text}
      </span>
    </button>
  );
}

export function goToLastWrite(address: number): void {
  void session.move({ kind: "lastWrite", address });
}

/** How often the text has differed from that of the rendering before. */
export function useChangeCount(text: string): number {
  const last = useRef({ text, changes: 0 });
  if (last.current.text !== text) last.current = { text, changes: last.current.changes + 1 };
  return last.current.changes;
}
