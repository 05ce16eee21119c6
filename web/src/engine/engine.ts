import type { Assets } from "./assets";
import { Connection, type WorkerParts } from "./connection";
import { Editor } from "./editor";
import { EngineError } from "./errors";
import type { Launch, RunInfo, TerminalSize } from "./protocol";
import { Run, type RunListener } from "./run";

/**
 * The way in to the engine. Each run gets a worker of its own, because WebAssembly never gives
 * memory back and cannot go on after a trap: ending the worker deals with both.
 */
export class Engine {
  readonly editor = new Editor(() => this.#connect());
  readonly #parts: Promise<WorkerParts>;

  constructor(assets: Assets) {
    this.#parts = load(assets);
  }

  /** Compiles a program. The run stands at step 0 until it is moved, and must be closed. */
  start(launch: Launch, listener: RunListener): Promise<Run> {
    return this.#open(listener, (connection) => connection.request("start", launch));
  }

  /** Like `start`, for a recording that `Run.save` or `mass run --record` has made. */
  replay(
    recording: Uint8Array,
    terminal: TerminalSize | null,
    listener: RunListener,
  ): Promise<Run> {
    return this.#open(listener, (connection) => connection.request("replay", recording, terminal));
  }

  async #open(
    listener: RunListener,
    begin: (connection: Connection) => Promise<RunInfo>,
  ): Promise<Run> {
    const connection = await this.#connect();
    try {
      return new Run(connection, await begin(connection), listener);
    } catch (error) {
      connection.close();
      throw error;
    }
  }

  async #connect(): Promise<Connection> {
    return new Connection(await this.#parts);
  }
}

/** The script is kept in memory too, so that a page which has loaded needs the network no more. */
async function load(assets: Assets): Promise<WorkerParts> {
  if ("workerText" in assets) return { script: urlOf(assets.workerText), wasm: assets.wasmBytes };
  try {
    // `compileStreaming` would refuse a server that does not know the type of a `.wasm` file.
    const [text, wasm] = await Promise.all([download(assets.workerUrl), download(assets.wasmUrl)]);
    return { script: urlOf(text), wasm: await WebAssembly.compile(wasm) };
  } catch (error) {
    throw new EngineError("crash", `the engine could not be loaded: ${String(error)}`);
  }
}

async function download(url: URL): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href} has the status ${response.status}`);
  return response.arrayBuffer();
}

function urlOf(script: BlobPart): string {
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}
