// What the tour does with the run. It uses the same session as the debugger's own buttons.

import type { Move } from "../engine";
import { session } from "../shell/services";

export function toStart(): Promise<void> {
  return session.move({ kind: "goto", step: 0 });
}

/** Goes on to the end of the run, or for a game, plays. */
export function runOn(): Promise<void> {
  return session.move({ kind: "continue" });
}

export function pause(): Promise<void> {
  return session.pause();
}

export function back(move: Move): Promise<void> {
  return session.move(move);
}

/** At the end of the run it starts again, so that its button always does something. */
export async function forward(move: Move): Promise<void> {
  if (session.status.value === "ended") await toStart();
  else await session.move(move);
}

export async function playSlowly(): Promise<void> {
  if (session.status.value === "ended") await toStart();
  await session.playSlowly(() => ({ kind: "operand" }));
}

/** Plays on from the furthest step, with the keyboard in the terminal. */
export function play(keys = ""): void {
  if (session.status.value !== "running") void runOn();
  session.screen.focus();
  if (keys !== "") session.screen.press(keys);
}

/** Goes back to just before the last write of a cell. */
export async function undoWrite(name: string): Promise<void> {
  const run = session.run.value;
  // A run that is closed meanwhile has no cells, and nothing to go back to.
  const cells = await run?.globals().catch(() => []);
  const cell = cells?.find((variable) => variable.name === name);
  if (!cell) return;
  await session.move({ kind: "lastWrite", address: cell.address });
  await session.move({ kind: "back" });
}
