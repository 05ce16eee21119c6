/** The requests that a worker serves, and the messages that carry them. */

import type { ErrorKind } from "../errors";
import type { Completion, Diagnostic, Hover, Token } from "./editor";
import type { Breakpoint, Frame, Integers, Marks, StateGraph, Variable } from "./machine";
import type { BundledProgram, Place, Project } from "./project";
import type {
  Launch,
  Moment,
  Move,
  Progress,
  RunInfo,
  Stop,
  Stream,
  TerminalSize,
  Write,
} from "./run";

/** The classes `Run` and `Editor` say what each request means. */
export interface Requests {
  start(launch: Launch): RunInfo;
  replay(recording: Uint8Array, terminal: TerminalSize | null): RunInfo;
  move(move: Move): Promise<Stop>;
  pause(): Moment;
  type(text: string): void;
  outputShown(bytes: number): void;
  moment(): Moment;
  screen(): string;
  marks(frame: number): Marks;
  stack(count: number): Frame[];
  globals(): Variable[];
  recentWrites(steps: number): Write[];
  cells(address: number, count: number): BigInt64Array;
  integers(array: string, first: number, count: number): Integers;
  cellName(address: number): string;
  evaluate(expression: string): bigint;
  states(): StateGraph;
  source(file: string): string;
  expansion(): string | null;
  preprocessed(): string | null;
  setBreakpoint(file: string, line: number): Breakpoint;
  removeBreakpoint(id: number): void;
  save(): Uint8Array;

  bundledPrograms(): BundledProgram[];
  files(project: Project): string[];
  bundledText(name: string): string | null;
  tokens(text: string): Token[];
  format(text: string): string;
  diagnostics(project: Project): Diagnostic[];
  hover(project: Project, file: string, offset: number): Hover | null;
  completions(project: Project, file: string, offset: number): Completion[];
  definitions(project: Project, file: string, offset: number): Place[];
}

export type Method = keyof Requests;
export type Answer<M extends Method> = Awaited<ReturnType<Requests[M]>>;

export type ToWorker =
  /** This is always the first message. */
  | { kind: "load"; wasm: WebAssembly.Module | Uint8Array }
  | { kind: "request"; id: number; method: Method; parameters: unknown[] };

/** What a worker says without being asked. */
export type Notice =
  { kind: "output"; stream: Stream; bytes: Uint8Array } | { kind: "progress"; progress: Progress };

export type FromWorker =
  | Notice
  | { kind: "answer"; id: number; answer: unknown }
  | { kind: "refusal"; id: number; error: ErrorKind; message: string }
  /** The WebAssembly instance has trapped, and can serve nothing more. */
  | { kind: "death"; error: ErrorKind; message: string };
