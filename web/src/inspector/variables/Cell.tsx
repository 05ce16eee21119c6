import type { VNode } from "preact";
import type { Move } from "../../engine";
import { session } from "../../shell/services";
import { type Observation, recencyOf } from "../observation";
import { useChanges } from "./use-changes";
import "./cell.css";

/** Where a value is kept: in a cell, or in C in the part of a cell that an object has. */
export type Location = Omit<Extract<Move, { kind: "lastWrite" }>, "kind">;

interface Props {
  seen: Observation;
  name: string;
  location: Location;
  /** The value as it is shown. */
  text: string;
}

/** A cell's value. It flashes when it changes, and a click goes back to whoever wrote it. */
export function Cell({ seen, name, location, text }: Props): VNode {
  const changes = useChanges(text, seen);
  // A write to a cell that several objects share is this one's only if it has changed it.
  const mayBeWritten = !location.object || changes.lastSeen === seen;
  return (
    <button
      class="cell"
      tabIndex={-1}
      data-written={mayBeWritten ? recencyOf(seen, location.address) : undefined}
      data-zero={text === "0" || undefined}
      aria-label={`${name} = ${text}`}
      title={`${name} = ${text}\nClick to go back to its last write.`}
      onClick={() => goToLastWrite(location)}
    >
      {/* A new key makes a new element, which starts the animation again. */}
      <span key={changes.count} class={changes.count > 0 ? "flash" : undefined}>
        {text}
      </span>
    </button>
  );
}

export function goToLastWrite(location: Location): void {
  void session.move({ kind: "lastWrite", ...location });
}
