/**
 * Sees a move through without ever keeping the worker from its messages.
 *
 * The session does a move in turns of some milliseconds. After each, the driver sends the output and
 * rests: just long enough to let messages in, or, if the program waits, until a key comes or its
 * time is up. It also rests while the page is too far behind with the output.
 */

import type { Session } from "../../../engine/out/mass.js";
import type { Moment, Move, Progress, Stop, StopReason, Stream } from "../protocol";
import type { Notice } from "../protocol/requests";
import { Alarm } from "./alarm";

/** A terminal shows this much in a few frames, so what it shows is never far behind the program. */
const MAX_UNSHOWN_BYTES = 128 * 1024;
const MILLISECONDS_PER_PROGRESS = 100;

/** How one turn of a move has ended. */
type Turn =
  | { kind: "running" }
  | { kind: "waiting"; waitingFor: Progress["waitingFor"]; milliseconds: number | null }
  | { kind: "stopped"; reason: StopReason };

/** A move that is under way. It gets its `stop` from whoever cuts it short. */
interface ActiveMove {
  stop?: Stop;
}

export class Driver {
  readonly #session: Session;
  readonly #notify: (notice: Notice) => void;
  readonly #alarm = new Alarm();
  #active: ActiveMove | undefined;
  #unshownBytes = 0;
  #nextProgressAt = 0;

  constructor(session: Session, notify: (notice: Notice) => void) {
    this.#session = session;
    this.#notify = notify;
  }

  async move(move: Move): Promise<Stop> {
    this.#interrupt();
    let turn = this.#session.begin(move) as Turn;
    const active: ActiveMove = {};
    this.#active = active;
    for (;;) {
      this.#sendOutput();
      if (turn.kind === "stopped") {
        this.#active = undefined;
        return { reason: turn.reason, moment: this.#moment() };
      }
      this.#sendProgress(turn);
      await this.#alarm.sleep(turn.kind === "waiting" ? turn.milliseconds : 0);
      while (!active.stop && this.#unshownBytes > MAX_UNSHOWN_BYTES) await this.#alarm.sleep(null);
      if (active.stop) return active.stop;
      turn = this.#session.proceed() as Turn;
    }
  }

  pause(): Moment {
    this.#interrupt();
    return this.#moment();
  }

  type(text: string): void {
    this.#session.type(text);
    this.#alarm.ring();
  }

  outputShown(bytes: number): void {
    const wasBehind = this.#unshownBytes > MAX_UNSHOWN_BYTES;
    this.#unshownBytes -= bytes;
    if (wasBehind) this.#alarm.ring();
  }

  #interrupt(): void {
    if (!this.#active) return;
    this.#session.interrupt();
    this.#active.stop = { reason: "interrupted", moment: this.#moment() };
    this.#active = undefined;
    this.#alarm.ring();
  }

  #moment(): Moment {
    return this.#session.moment() as Moment;
  }

  #sendOutput(): void {
    for (const chunk of this.#session.takeOutput() as { stream: Stream; bytes: Uint8Array }[]) {
      this.#unshownBytes += chunk.bytes.length;
      this.#notify({ kind: "output", ...chunk });
    }
  }

  #sendProgress(turn: Turn): void {
    const now = performance.now();
    const wait = turn.kind === "waiting" ? turn : undefined;
    const isLongWait = wait && (wait.milliseconds ?? Infinity) > MILLISECONDS_PER_PROGRESS;
    if (now < this.#nextProgressAt && !isLongWait) return;
    // The page must hear at once that a long wait is over.
    this.#nextProgressAt = isLongWait ? now : now + MILLISECONDS_PER_PROGRESS;
    const progress = {
      step: this.#session.step(),
      furthestStep: this.#session.furthestStep(),
      waitingFor: wait?.waitingFor ?? null,
    };
    this.#notify({ kind: "progress", progress });
  }
}
