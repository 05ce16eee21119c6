// What the tour does with the run. It uses the same session as the debugger's own buttons.

import { session } from "../shell/services";
import type { Command } from "../transport/commands";

/** The steps before this one only pick the first state, and show nothing in the source. */
const FIRST_CALL = 2;

export function toStep(step: number): Promise<void> {
  return session.move({ kind: "goto", step });
}

export function toStart(): Promise<void> {
  return toStep(FIRST_CALL);
}

/** Goes on to the end of the run, or for a game, plays. */
export function runOn(): Promise<void> {
  return session.move({ kind: "continue" });
}

export function pause(): Promise<void> {
  return session.pause();
}

/** At the end of the run it starts again, so that the tour's button always does something. */
export async function goOn(command: Command): Promise<void> {
  if (session.status.value === "ended") await toStart();
  command.give();
}

/** Plays on from the furthest step, with the keyboard in the terminal. */
export function play(keys = ""): void {
  if (session.status.value !== "running") void runOn();
  session.screen.focus();
  if (keys !== "") session.screen.press(keys);
}

export function toLastWrite(address: number): Promise<void> {
  return session.move({ kind: "lastWrite", address });
}

/** Goes back to just before the last write of a cell. */
export async function undoWrite(name: string): Promise<void> {
  const run = session.run.value;
  // A run that is closed meanwhile has no cells, and nothing to go back to.
  const cells = await run?.globals().catch(() => []);
  const cell = cells?.find((variable) => variable.name === name);
  if (!cell) return;
  await toLastWrite(cell.address);
  await session.move({ kind: "back" });
}
