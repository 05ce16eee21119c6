/** Starting a run, and moving through it. */

import type { DataFile, Place, Project, Range, SourceFile } from "./project";

export interface TerminalSize {
  columns: number;
  rows: number;
}

/** All that decides a run, but for the user's keys and the clock. */
export interface Launch {
  project: Project;
  /** The arguments and the program's own flags, as they would be typed in a shell. */
  arguments: string;
  /** From 0 to 2^64 - 1. */
  seed: bigint;
  /** It stays the same for the whole run. With `null`, the program's streams are pipes. */
  terminal: TerminalSize | null;
  /** All of standard input. Without it, a program with a terminal reads what is typed. */
  stdin?: Uint8Array;
  data?: DataFile[];
}

/** What is known of a run before its first step. */
export interface RunInfo {
  language: "mass" | "c";
  /** The name of the main file. */
  main: string;
  /** The names of all the program's files, the bundled ones included. */
  files: string[];
  /** The compiler's warnings as the command line prints them, or nothing. */
  warnings: string;
  /** For a recording, these are the recorded ones. */
  arguments: string;
  seed: bigint;
  /** For a recording, the files in it that are not bundled. Otherwise it is empty. */
  recordedFiles: SourceFile[];
}

/**
 * A way through a run. `step`, `operand`, `goto` and their reverses pass over breakpoints.
 *
 * Steps that the run has made before are repeated at full speed and without output. Beyond the
 * furthest step the program is live: it prints, sleeps and waits for keys.
 */
export type Move =
  /** On to a breakpoint or the end. This is how a program is played. */
  | { kind: "continue" | "reverseContinue" }
  /** By one call, return, write or host call. */
  | { kind: "step" | "back" }
  /** By one operand of `&&` or `||`, or by one step if that comes first. */
  | { kind: "operand" | "operandBack" }
  /** The same, passing over the operands that only the expansion has. */
  | { kind: "sourceOperand" | "sourceOperandBack" }
  /** By one step, passing over a whole call. */
  | { kind: "next" | "reverseNext" }
  /** To the end or the start of the running call. */
  | { kind: "finish" | "reverseFinish" }
  | { kind: "goto"; step: number }
  /**
   * Back to the last write that changed a cell. If there was none, the run stays where it is. In C
   * several objects share a cell, so `object` names the variable, or one of an array's `Integers`.
   */
  | { kind: "lastWrite"; address: number; object?: { name: string; index?: number } };

export type StopReason =
  | "arrived"
  | "breakpoint"
  | "start"
  | "end"
  /** `pause` or another move cut this one short. */
  | "interrupted"
  /** `lastWrite` found that the cell has had its value from the start. */
  | "neverWritten";

/** How and where a move ended. */
export interface Stop {
  reason: StopReason;
  moment: Moment;
}

/** Where a run is. It always stands just after a step or an operand. */
export interface Moment {
  step: number;
  /** How many operands have been evaluated since that step. */
  operands: number;
  /** The furthest step that the run has reached, which is the end of its timeline so far. */
  furthestStep: number;
  calls: number;
  depth: number;
  /** The `id` of the running state in the graph of states. */
  state: string | null;
  /** What the step did. There is none at the start, at a fault, or while the program waits. */
  event: StepEvent | null;
  /** In C, the step in words, such as `call f(n = 3)` or `board[3] = 7 (was 0)`. */
  description: string | null;
  /** The operand that was evaluated last, if there has been one since the step. */
  operand: Operand | null;
  /** The current expression in the source, unless no one wrote it. */
  place: Place | null;
  /** The current expression in the expansion. */
  inExpansion: Range | null;
  /** In C, the current expression in the preprocessed text. */
  inPreprocessed: Range | null;
  /** It is set if the run cannot go on from here. */
  ending: Ending | null;
}

export interface Operand {
  /** As the expansion spells it, or in C the preprocessed text. */
  text: string;
  /** As the source spells it, if it has a piece of the source to itself. */
  written: string | null;
  value: bigint;
  /** How many later operands of its chain it cut off. */
  skips: number;
}

export type StepEvent =
  /** `state` reads `13` or `13 (draw)`. */
  | { kind: "call" | "tail"; state: string }
  | { kind: "return"; truth: boolean }
  | ({ kind: "write" } & Write)
  | { kind: "host"; name: string; value: bigint };

export interface Write {
  step: number;
  address: number;
  /** Such as `board[3]`, or `R(17)` for a cell that has no name. */
  name: string;
  old: bigint;
  new: bigint;
}

export interface Ending {
  kind: "exited" | "refused" | "faulted" | "endOfRecording";
  /** The exit status that the command line would give. At the end of a recording it is 0. */
  status: number;
  /** Why the program refused or faulted, or why the recording ends. It is empty after an exit. */
  message: string;
}

/** What a move that is under way has reached. */
export interface Progress {
  step: number;
  furthestStep: number;
  waitingFor: "key" | "line" | "time" | null;
}

export type Stream = "output" | "error";
