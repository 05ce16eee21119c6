/** One worker, with its messages turned into promises. */

import { EngineError } from "./errors";
import type { Answer, FromWorker, Method, Notice, Requests, ToWorker } from "./protocol/requests";

/** What a worker is made of. */
export interface WorkerParts {
  /** The URL of its script. */
  script: string;
  wasm: WebAssembly.Module | Uint8Array;
}

interface Pending {
  resolve(answer: unknown): void;
  reject(error: EngineError): void;
}

export class Connection {
  onNotice?: (notice: Notice) => void;

  readonly #worker: Worker;
  readonly #pending = new Map<number, Pending>();
  #nextId = 0;
  /** Why the worker is gone. Every later request fails with this. */
  #end: EngineError | null = null;

  constructor({ script, wasm }: WorkerParts) {
    this.#worker = new Worker(script);
    this.#worker.onmessage = (event: MessageEvent<FromWorker>) => {
      this.#receive(event.data);
    };
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.close(new EngineError("crash", event.message || "the engine could not be loaded"));
    };
    this.#send({ kind: "load", wasm });
  }

  get isClosed(): boolean {
    return this.#end !== null;
  }

  request<M extends Method>(method: M, ...parameters: Parameters<Requests[M]>): Promise<Answer<M>> {
    if (this.#end) return Promise.reject(this.#end);
    const id = this.#nextId++;
    return new Promise((resolve, reject) => {
      this.#send({ kind: "request", id, method, parameters });
      this.#pending.set(id, { resolve, reject });
    });
  }

  /** Makes a request that has no answer, and whose failure the next request would show. */
  tell<M extends "type" | "outputShown">(method: M, ...parameters: Parameters<Requests[M]>): void {
    if (!this.#end) this.#send({ kind: "request", id: this.#nextId++, method, parameters });
  }

  /** Ends the worker, whatever it is doing, and frees its memory. */
  close(reason = new EngineError("closed", "the run was closed")): void {
    this.#end ??= reason;
    this.#worker.terminate();
    for (const pending of this.#pending.values()) pending.reject(this.#end);
    this.#pending.clear();
  }

  #send(message: ToWorker): void {
    this.#worker.postMessage(message);
  }

  #receive(message: FromWorker): void {
    if (this.#end) return;
    switch (message.kind) {
      case "answer":
        this.#take(message.id)?.resolve(message.answer);
        break;
      case "refusal":
        this.#take(message.id)?.reject(new EngineError(message.error, message.message));
        break;
      case "death":
        this.close(new EngineError(message.error, message.message));
        break;
      default:
        this.onNotice?.(message);
    }
  }

  #take(id: number): Pending | undefined {
    const pending = this.#pending.get(id);
    this.#pending.delete(id);
    return pending;
  }
}
