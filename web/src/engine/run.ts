import type { Connection } from "./connection";
import type {
  Breakpoint,
  Frame,
  Integers,
  Marks,
  Moment,
  Move,
  Progress,
  RunInfo,
  StateGraph,
  Stop,
  Stream,
  Variable,
  Write,
} from "./protocol";

export interface RunListener {
  /**
   * Takes new output. Each byte comes once, however often the run passes it. For a terminal, `\n`
   * has become `\r\n` and typed lines are echoed. The program waits while too much output is
   * unsettled, so the promise should settle when the terminal has taken the bytes.
   */
  onOutput(bytes: Uint8Array, stream: Stream): Promise<void> | void;
  /** Is told about ten times a second how far a move has got, and whenever it starts to wait. */
  onProgress?(progress: Progress): void;
}

/**
 * A run of a program, which can be played, paused and moved through in both directions.
 *
 * It can be looked at while it moves. A request that fails rejects with an `EngineError`. After one
 * of the kinds `limit`, `crash` and `closed` the run may be gone, and a new one can be started.
 */
export class Run {
  readonly info: RunInfo;
  readonly #connection: Connection;

  constructor(connection: Connection, info: RunInfo, listener: RunListener) {
    this.info = info;
    this.#connection = connection;
    connection.onNotice = (notice) => {
      if (notice.kind === "progress") {
        listener.onProgress?.(notice.progress);
        return;
      }
      const { length } = notice.bytes;
      void Promise.resolve(listener.onOutput(notice.bytes, notice.stream)).finally(() => {
        connection.tell("outputShown", length);
      });
    };
  }

  /** Makes a move in place of any that is under way. Its output is delivered before it settles. */
  move(move: Move): Promise<Stop> {
    return this.#connection.request("move", move);
  }

  /** Interrupts the move that is under way, if any. The program's clock stops too. */
  pause(): Promise<Moment> {
    return this.#connection.request("pause");
  }

  /**
   * Passes on what a terminal sends for typed keys. The engine edits and echoes a line if the
   * program reads lines. Ctrl-D is the end of input, and Ctrl-C is left to the page.
   */
  type(text: string): void {
    this.#connection.tell("type", text);
  }

  /** Ends the run at once and frees its memory. */
  close(): void {
    this.#connection.close();
  }

  moment(): Promise<Moment> {
    return this.#connection.request("moment");
  }

  /** The escape codes that draw this moment's screen on a terminal of the run's size. */
  screen(): Promise<string> {
    return this.#connection.request("screen");
  }

  /** The marks of a frame's operands. The running frame is 0, and its caller is 1. */
  marks(frame = 0): Promise<Marks> {
    return this.#connection.request("marks", frame);
  }

  /** At most `count` frames, from the running one outwards. In C, the library's come off the top. */
  stack(count: number): Promise<Frame[]> {
    return this.#connection.request("stack", count);
  }

  /** The named cells and arrays, in the order of their addresses. */
  globals(): Promise<Variable[]> {
    return this.#connection.request("globals");
  }

  /** The writes among the last so many steps, the latest first. */
  recentWrites(steps: number): Promise<Write[]> {
    return this.#connection.request("recentWrites", steps);
  }

  /** The values of `count` cells, or of fewer if the MASS ends first. */
  cells(address: number, count: number): Promise<BigInt64Array> {
    return this.#connection.request("cells", address, count);
  }

  /** At most `count` elements of an array of integers in C, from index `first` on. */
  integers(array: string, first: number, count: number): Promise<Integers> {
    return this.#connection.request("integers", array, first, count);
  }

  /** Such as `pieces[3].at.x`, or `R(17)` for a cell that has no name. */
  cellName(address: number): Promise<string> {
    return this.#connection.request("cellName", address);
  }

  /** The value of an expression without effects, in the running frame. */
  evaluate(expression: string): Promise<bigint> {
    return this.#connection.request("evaluate", expression);
  }

  /** The graph of states, which is the same at every moment. */
  states(): Promise<StateGraph> {
    return this.#connection.request("states");
  }

  /** The text of one of `info.files`, as it was compiled. */
  source(file: string): Promise<string> {
    return this.#connection.request("source", file);
  }

  /** The program as the one kernel expression, unless that is too long. */
  expansion(): Promise<string | null> {
    return this.#connection.request("expansion");
  }

  /** For C, the text after preprocessing. */
  preprocessed(): Promise<string | null> {
    return this.#connection.request("preprocessed");
  }

  setBreakpoint(file: string, line: number): Promise<Breakpoint> {
    return this.#connection.request("setBreakpoint", file, line);
  }

  removeBreakpoint(id: number): Promise<void> {
    return this.#connection.request("removeBreakpoint", id);
  }

  /** A recording of the run up to its furthest step, which `mass replay` replays. */
  save(): Promise<Uint8Array> {
    return this.#connection.request("save");
  }
}
