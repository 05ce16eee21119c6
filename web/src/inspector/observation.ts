import type { Frame, Marks, Moment, Run, Variable, Write } from "../engine";

/** What the panes show of one moment. They get it together, so that they agree. */
export interface Observation {
  moment: Moment;
  frames: Frame[];
  /** The index in `frames` of the one that `marks` belong to. */
  frame: number;
  /** There are none while the program runs at full speed, since nobody could read them. */
  marks: Marks | null;
  globals: Variable[];
  /** The latest comes first. */
  writes: Write[];
}

const FRAMES_SHOWN = 100;

/** A write counts as recent for this many steps. */
const RECENT_STEPS = 24;

export async function observe(run: Run, frame: number, withMarks: boolean): Promise<Observation> {
  const [moment, frames, marks, globals, writes] = await Promise.all([
    run.moment(),
    run.stack(FRAMES_SHOWN),
    withMarks ? run.marks(frame) : null,
    run.globals(),
    run.recentWrites(RECENT_STEPS),
  ]);
  return { moment, frames, frame, marks, globals, writes };
}

/** How lately any of some cells was written: by the current step, or by a recent one. */
export function recencyOf(
  { moment, writes }: Observation,
  address: number,
  length = 1,
): "now" | "recent" | undefined {
  const write = writes.find(
    (write) => write.address >= address && write.address < address + length,
  );
  if (!write) return undefined;
  return write.step === moment.step ? "now" : "recent";
}
