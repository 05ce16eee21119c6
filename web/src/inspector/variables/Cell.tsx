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
  const recency = recencyOf(seen, location.address);
  // A write to a cell that several objects share is this one's only if it has changed it.
  const isWritten = recency && (changes.lastSeen === seen || !isShared(seen, location));
  return (
    <button
      class="cell"
      tabIndex={-1}
      data-written={isWritten ? recency : undefined}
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

function isShared({ globals, frames }: Observation, { address, object }: Location): boolean {
  if (!object) return false;
  const variables = [...globals, ...frames.flatMap(({ locals }) => locals)];
  const inCell = variables.filter(
    (other) => address >= other.address && address < other.address + other.length,
  );
  return object.index !== undefined || inCell.length > 1;
}

export function goToLastWrite(location: Location): void {
  void session.move({ kind: "lastWrite", ...location });
}
