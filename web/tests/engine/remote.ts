// Lets a test use the engine's classes, while they and their workers run in an empty page.

import { join } from "node:path";
import { build } from "esbuild";
import type { JSHandle } from "playwright-core";
import type * as Library from "../../src/engine";
import type { Editor, Launch, Run, RunInfo, Stream, TerminalSize } from "../../src/engine";
import { newPage, PLAYGROUND_URL } from "../harness/page";

const WEB = join(import.meta.dirname, "../..");

export const TERMINAL: TerminalSize = { columns: 80, rows: 24 };

/** An object in the page. Each of its methods gives a promise. */
type Remote<T> = {
  [K in keyof T]: T[K] extends (...parameters: infer P) => infer R
    ? (...parameters: P) => Promise<Awaited<R>>
    : never;
};

export interface RemoteRun {
  run: Remote<Run>;
  info: RunInfo;
  /** All that has come on a stream so far. */
  printed: (stream?: Stream) => Promise<string>;
}

export interface RemoteEngine {
  editor: Remote<Editor>;
  /** A page that `isStuck` never says that it has shown the output. */
  start: (launch: Launch, isStuck?: boolean) => Promise<RemoteRun>;
  replay: (recording: Uint8Array) => Promise<RemoteRun>;
}

/** The launch of a program of one file, with pipes for its streams. */
export function launchOf(text: string, settings: Partial<Launch> = {}, main = "main.mass"): Launch {
  const project = { main, files: [{ name: main, text }] };
  return { project, arguments: "", seed: 1n, terminal: null, ...settings };
}

export function bundled(name: string, settings: Partial<Launch> = {}): Launch {
  return launchOf("", { project: { main: `bundled:${name}.mass`, files: [] }, ...settings });
}

/** An error does not cross with its `kind`, so that comes back as the start of its message. */
function remote<T>(handle: JSHandle<T>): Remote<T> {
  const call = (method: string, parameters: unknown[]): Promise<unknown> =>
    handle.evaluate(
      async (object, { method, parameters }) => {
        const methods = object as Record<string, (...parameters: unknown[]) => unknown>;
        try {
          return await methods[method]?.(...parameters);
        } catch (error) {
          const { kind, message } = error as Library.EngineError;
          throw new Error(`${kind}: ${message}`, { cause: error });
        }
      },
      { method, parameters },
    );
  return new Proxy({} as Remote<T>, {
    get:
      (_, method: string) =>
      (...parameters: unknown[]) =>
        call(method, parameters),
  });
}

async function bundleOfLibrary(): Promise<string> {
  const entryPoints = [join(WEB, "src/engine/index.ts")];
  const built = await build({ entryPoints, bundle: true, globalName: "library", write: false });
  return built.outputFiles[0]?.text ?? "";
}

export async function openEngine(): Promise<RemoteEngine> {
  const page = await newPage();
  const folder = `${PLAYGROUND_URL}engine/`;
  await page.context().route(`${folder}**`, async (route) => {
    const name = route.request().url().slice(folder.length);
    if (name === "") await route.fulfill({ contentType: "text/html", body: "" });
    else await route.fulfill({ path: join(WEB, "engine/out", name) });
  });
  await page.goto(folder);
  await page.addScriptTag({ content: await bundleOfLibrary() });
  const engine = await page.evaluateHandle(() => {
    const { Engine } = (window as unknown as { library: typeof Library }).library;
    const url = (name: string) => new URL(name, location.href);
    return new Engine({ workerUrl: url("worker.js"), wasmUrl: url("mass_bg.wasm") });
  });

  const open = async (what: Launch | Uint8Array, isStuck = false): Promise<RemoteRun> => {
    const opened = await engine.evaluateHandle(
      async (engine, { what, isStuck, terminal }) => {
        const chunks = { output: [] as BlobPart[], error: [] as BlobPart[] };
        const onOutput = (bytes: Uint8Array, stream: Stream): Promise<void> | undefined => {
          chunks[stream].push(bytes.slice());
          return isStuck ? new Promise(() => undefined) : undefined;
        };
        try {
          const run = await (what instanceof Uint8Array
            ? engine.replay(what, terminal, { onOutput })
            : engine.start(what, { onOutput }));
          return { run, chunks };
        } catch (error) {
          const { kind, message } = error as Library.EngineError;
          throw new Error(`${kind}: ${message}`, { cause: error });
        }
      },
      { what, isStuck, terminal: TERMINAL },
    );
    return {
      run: remote(await opened.evaluateHandle(({ run }) => run)),
      info: await opened.evaluate(({ run }) => run.info),
      printed: (stream = "output") =>
        opened.evaluate(({ chunks }, stream) => new Blob(chunks[stream]).text(), stream),
    };
  };
  const editor = remote(await engine.evaluateHandle((engine) => engine.editor));
  return { editor, start: open, replay: open };
}
