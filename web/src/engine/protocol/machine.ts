/** What the machine holds at one moment. */

import type { Place, Range } from "./project";

export type Mark = "true" | "false" | "skipped" | "running" | "toCome";

/** Ranges nest and never cross. An outer one comes before those inside it. */
export interface MarkedRange extends Range {
  mark: Mark;
}

/** The guard of a `do` or a loop, such as `a - 3`, which the source does not spell out. */
export interface Guard {
  /** The offset of the state that it guards. */
  at: number;
  text: string;
  mark: Mark;
  /** Whether it is the operand that was evaluated last. */
  isCurrent: boolean;
}

/**
 * What has become of the operands of one call. Those inside an operand that was skipped or is still
 * to come are left out, since they share its mark.
 */
export interface Marks {
  /** Where the call has got to. `source` and `guards` are in this file. */
  file: string;
  source: MarkedRange[];
  guards: Guard[];
  expansion: MarkedRange[];
  /** It is empty unless the program is C. */
  preprocessed: MarkedRange[];
}

/** A cell, an array or a record of MASS, or a variable of C. */
export interface Variable {
  name: string;
  address: number;
  /** The number of its cells. */
  length: number;
  isArray: boolean;
  /** Its first 16 cells. It is empty for a local whose value a recursive call has overwritten. */
  values: BigInt64Array;
  /** In C, its type, and its value as C would spell it. */
  typed: { type: string; value: string } | null;
}

/** A part of an array of C. One of several dimensions counts as one long row. */
export interface Integers {
  /** The number of integers in the whole array. */
  length: number;
  /** The length of a row, if the array has two dimensions or more. */
  width: number | null;
  values: BigInt64Array;
  /** The cell that holds each value. */
  addresses: number[];
}

export interface Frame {
  /** The `id` of its state in the graph of states. */
  state: string;
  /** Such as `draw`, `for in draw` or `13`. In C it is the name of the function. */
  name: string;
  /** Where it has got to. For all but the running frame, that is the call which it waits for. */
  place: Place | null;
  locals: Variable[];
}

export interface StateNode {
  /** The state's number in decimal, or `start`, `others` or `computed`. */
  id: string;
  /** Such as `draw` or `for in draw`. A state that has only a number has none. */
  name: string | null;
  /** For a loop, the `id` of the state that it is written in. */
  owner: string | null;
  place: Place | null;
}

export interface StateEdge {
  from: string;
  to: string;
  isTail: boolean;
}

/** The calls as they are written. A large program has thousands of states. */
export interface StateGraph {
  nodes: StateNode[];
  edges: StateEdge[];
}

export interface Breakpoint {
  id: number;
  /** If the line that was asked for makes no step, this is on the next one that does. */
  place: Place | null;
}
