// The run that the page shows.
//
// A session joins the engine to a screen, and keeps what the views need to know in signals. The
// engine answers later, and by then the visitor may have asked for something else. So each order
// takes a new `AbortSignal` from `#takeOver`, and ignores its answers once that has been aborted.

import { batch, computed, signal } from "@preact/signals";
import { EngineError } from "../engine";
import type { Engine, Moment, Move, Progress, Run, RunListener, Stop } from "../engine";
import type { Project } from "../project/project";
import { Screen } from "../screen/screen";
import { launchOf } from "./launch";

export type Status =
  /** The program is being compiled. */
  | "starting"
  | "running"
  | "slowMotion"
  | "paused"
  /** The run stands at its last step. It can still go back. */
  | "ended"
  /** There is no run, because the visitor has stopped it. */
  | "stopped"
  /** There is no run, and `failure` says why. */
  | "failed";

export class Session {
  readonly status = signal<Status>("starting");
  readonly run = signal<Run | null>(null);
  /** What was started last is either a project or a recording, and the other is `null`. */
  readonly project = signal<Project | null>(null);
  readonly recording = signal<Uint8Array | null>(null);
  readonly failure = signal<EngineError | null>(null);
  /** Why the engine last turned a move down. The run has come to no harm. */
  readonly refusal = signal<EngineError | null>(null);
  /** How and where the last move ended. */
  readonly lastStop = signal<Stop | null>(null);
  /** The step that the run is at, also while it moves. */
  readonly progress = signal<Progress>(AT_START);
  /** How many moves slow motion makes in a second. */
  readonly slowMotionRate = signal(2);
  /** Is awaited between the compiling of a program and its first step. */
  prepare?: (run: Run) => Promise<void>;

  readonly isMoving = computed(() => ["running", "slowMotion"].includes(this.status.value));
  readonly screen = new Screen({
    takesKeys: () => this.isMoving.value,
    onKeys: (text) => this.run.value?.type(text),
    onInterrupt: () => void this.pause(),
  });

  readonly #engine: Engine;
  #order = new AbortController();

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Runs a project in place of the current run. It settles when the run stands at step 0. */
  async start(project: Project, { paused = false } = {}): Promise<void> {
    this.project.value = project;
    this.recording.value = null;
    const launch = launchOf(project, this.screen.reset());
    await this.#open((listener) => this.#engine.start(launch, listener), paused);
  }

  /** Plays a recording in place of the current run. */
  async replay(recording: Uint8Array, { paused = false } = {}): Promise<void> {
    this.project.value = null;
    this.recording.value = recording;
    const size = this.screen.reset();
    await this.#open((listener) => this.#engine.replay(recording, size, listener), paused);
  }

  /** Makes a move in place of any that is under way, and settles when it ends. */
  async move(move: Move): Promise<void> {
    await this.#command(async (run, order) => {
      // Other moves are mostly over at once. Those that are not will report their progress.
      if (move.kind === "continue") this.status.value = "running";
      await this.#arrive(run, await run.move(move), order, "paused");
    });
  }

  async pause(): Promise<void> {
    await this.#command(async (run, order) => {
      const stop: Stop = { reason: "interrupted", moment: await run.pause() };
      await this.#arrive(run, stop, order, "paused");
    });
  }

  /** Repeats a move, with a rest after each, until the next order or the end of the run. */
  async playSlowly(nextMove: () => Move): Promise<void> {
    await this.#command(async (run, order) => {
      this.status.value = "slowMotion";
      while (!order.aborted) {
        const stop = await run.move(nextMove());
        await this.#arrive(run, stop, order, "slowMotion");
        if (stop.moment.ending) return;
        await new Promise((wake) => setTimeout(wake, 1000 / this.slowMotionRate.value));
      }
    });
  }

  /** Ends the run at once, whatever it is doing, and frees its memory. */
  stop(): void {
    this.#takeOver();
    this.#discard("stopped");
  }

  async #open(open: (listener: RunListener) => Promise<Run>, paused: boolean): Promise<void> {
    const order = this.#takeOver();
    this.#discard("starting");
    try {
      const run = await open({
        onOutput: (bytes) => this.screen.write(bytes),
        onProgress: (progress) => this.#advance(progress),
      });
      if (order.aborted) {
        run.close();
        return;
      }
      this.run.value = run;
      await this.prepare?.(run);
    } catch (error) {
      this.#fail(error, order);
    }
    if (order !== this.#order.signal) return;
    if (paused) await this.pause();
    else void this.move({ kind: "continue" });
  }

  async #command(work: (run: Run, order: AbortSignal) => Promise<void>): Promise<void> {
    const run = this.run.value;
    if (!run) return;
    const order = this.#takeOver();
    try {
      await work(run, order);
    } catch (error) {
      if (error instanceof EngineError && error.kind === "usage") this.refusal.value = error;
      else this.#fail(error, order);
    }
  }

  #takeOver(): AbortSignal {
    this.#order.abort();
    this.#order = new AbortController();
    return this.#order.signal;
  }

  #advance(progress: Progress): void {
    batch(() => {
      this.progress.value = progress;
      if (!this.isMoving.value) this.status.value = "running";
    });
    if (progress.step === progress.furthestStep) this.screen.showPresent();
  }

  async #arrive(run: Run, stop: Stop, order: AbortSignal, status: Status): Promise<void> {
    const { moment } = stop;
    const pastScreen = moment.step < moment.furthestStep ? await run.screen() : null;
    if (order.aborted) return;
    if (pastScreen === null) this.screen.showPresent();
    else this.screen.showPast(pastScreen);
    batch(() => {
      this.lastStop.value = stop;
      this.progress.value = progressAt(moment);
      this.status.value = moment.ending ? "ended" : status;
    });
  }

  #fail(error: unknown, order: AbortSignal): void {
    if (!(error instanceof EngineError)) throw error;
    if (order.aborted) return;
    batch(() => {
      this.#discard("failed");
      this.failure.value = error;
    });
  }

  #discard(status: Status): void {
    this.run.value?.close();
    batch(() => {
      this.run.value = null;
      this.failure.value = null;
      this.lastStop.value = null;
      this.progress.value = AT_START;
      this.status.value = status;
    });
  }
}

const AT_START: Progress = { step: 0, furthestStep: 0, waitingFor: null };

function progressAt({ step, furthestStep }: Moment): Progress {
  return { step, furthestStep, waitingFor: null };
}
