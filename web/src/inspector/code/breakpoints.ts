// The breakpoints. They belong to a program, so they outlast a run of it.

import { signal } from "@preact/signals";
import type { Run } from "../../engine";
import { workspace } from "../../open/current";
import { notify } from "../../shell/Notice";
import { reportFailure } from "../../shell/report";
import { session } from "../../shell/services";
import { unlessRefused } from "../unless-refused";

export interface LineBreakpoint {
  /** Its number in the current run. */
  id: number;
  file: string;
  line: number;
}

export const breakpoints = signal<readonly LineBreakpoint[]>([]);

/** What `openedProgram` gave when the breakpoints were set. */
let owner: unknown;

/** Tells one opened program from the next. Names would not do, since many programs share one. */
function openedProgram(): unknown {
  return session.recording.value ?? workspace.openings.value;
}

export function toggleBreakpoint(run: Run, file: string, line: number): void {
  const existing = find(file, line);
  (existing ? remove(run, existing) : addOrMove(run, file, line)).catch(reportFailure);
}

function find(file: string, line: number): LineBreakpoint | undefined {
  return breakpoints.value.find((other) => other.file === file && other.line === line);
}

async function remove(run: Run, { id }: LineBreakpoint): Promise<void> {
  breakpoints.value = breakpoints.value.filter((other) => other.id !== id);
  await run.removeBreakpoint(id);
}

async function addOrMove(run: Run, file: string, line: number): Promise<void> {
  const actualLine = await add(run, file, line);
  if (actualLine !== line) {
    notify(`Line ${line} makes no step, so the breakpoint is on line ${actualLine}.`);
  }
}

/** Gives the line that has the breakpoint, which is the first from `wanted` on to make a step. */
async function add(run: Run, file: string, wanted: number): Promise<number> {
  const { id, place } = await run.setBreakpoint(file, wanted);
  const line = place?.line ?? wanted;
  owner = openedProgram();
  if (find(file, line)) await run.removeBreakpoint(id);
  else breakpoints.value = [...breakpoints.value, { id, file, line }];
  return line;
}

async function carryOver(run: Run): Promise<void> {
  const kept = owner === openedProgram() ? breakpoints.value : [];
  breakpoints.value = [];
  // An edit may have taken a line away, and its breakpoint goes with it.
  for (const { file, line } of kept) await unlessRefused(add(run, file, line));
}

session.prepare = carryOver;
