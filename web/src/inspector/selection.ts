// What the visitor has chosen to look at. The panes use it to point at one another.

import { effect, signal } from "@preact/signals";
import type { Place } from "../engine";
import { session } from "../shell/services";
import { showView } from "../shell/views";

/** The frame whose operands are marked. The running one is 0. */
export const selectedFrame = signal(0);

/** A place that the source shows instead of the current one. */
export const visitedPlace = signal<Place | null>(null);

/** The name of the array in the array's pane. Without one, the pane guesses. */
export const selectedArray = signal<string | null>(null);

export function showArray(name: string): void {
  selectedArray.value = name;
  showView("array");
}

export function selectFrame(index: number): void {
  selectedFrame.value = index;
  visitedPlace.value = null;
}

// After any move, the panes show where the run is.
effect(() => {
  if (session.lastStop.value || session.status.value === "starting") selectFrame(0);
});
