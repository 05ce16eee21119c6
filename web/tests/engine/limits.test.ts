// Programs that ask for too much.

import { expect, test } from "vitest";
import { bundled, launchOf, openEngine, type RemoteEngine, TERMINAL } from "./remote";

const TOO_DEEP = `do 1 { ${"(".repeat(9000)}1${")".repeat(9000)} }`;

async function expectNextRunToWork(engine: RemoteEngine): Promise<void> {
  const { run, printed } = await engine.start(launchOf('do 1 { print("fine"); }'));
  await run.move({ kind: "continue" });
  expect(await printed()).toBe("fine");
}

test("an endless loop can be paused, rewound and closed", async () => {
  const engine = await openEngine();
  const { run } = await engine.start(launchOf("cell n; do 1 { loop { n += 1; } }"));
  const first = run.move({ kind: "continue" });
  await expect.poll(async () => (await run.moment()).step).toBeGreaterThan(1_000_000);
  await run.pause();
  expect((await first).reason).toBe("interrupted");
  expect((await run.move({ kind: "goto", step: 100 })).moment.step).toBe(100);

  const second = expect(run.move({ kind: "continue" })).rejects.toThrow("closed");
  await run.close();
  await second;
  await expectNextRunToWork(engine);
});

test("a flood of output waits for a page that does not keep up", async () => {
  const flood = launchOf('do 1 { loop { print("0123456789"); } }');
  const { run, printed } = await (await openEngine()).start(flood, true);
  const playing = run.move({ kind: "continue" });
  await expect.poll(async () => (await printed()).length).toBeGreaterThan(128 * 1024);
  // Each answer takes a turn of the worker, in which it would otherwise print more.
  const { step } = await run.moment();
  for (let turn = 0; turn < 10; turn++) expect((await run.moment()).step).toBe(step);
  expect((await printed()).length).toBeLessThan(256 * 1024);
  await run.pause();
  await playing;
});

test("too large a MASS and too deep a stack get messages", async () => {
  const engine = await openEngine();
  const huge = engine.start(launchOf("cell huge[1 << 30]; do 1 { huge[0] = 1; }"));
  await expect(huge).rejects.toThrow(/compile:.*limit/);

  const { run } = await engine.start(launchOf('do 1 { f(1); print(""); }'));
  const { moment } = await run.move({ kind: "continue" });
  expect(moment.ending?.message).toMatch("out of stack");
  expect(await run.stack(5)).toHaveLength(5);
  await expectNextRunToWork(engine);
});

test("source that nests too deeply for the browser gets a message", async () => {
  const engine = await openEngine();
  await expect(engine.start(launchOf(TOO_DEEP))).rejects.toThrow(/limit: .*nests more deeply/);
  await expectNextRunToWork(engine);

  const diagnostics = (text: string) => engine.editor.diagnostics(launchOf(text).project);
  await expect(diagnostics(TOO_DEEP)).rejects.toThrow(/limit: .*nests more deeply/);
  expect(await diagnostics("do 1 { }")).toEqual([]);
});

test("life's gigabyte is run again and again, and is debugged and saved", async () => {
  const engine = await openEngine();
  const soup = bundled("life", { arguments: "--size 256x256 --generations 3", terminal: TERMINAL });
  // Together these are more than WebAssembly can address.
  for (let round = 0; round < 5; round++) await (await engine.start(soup)).run.close();

  const { run } = await engine.start(soup);
  await run.move({ kind: "goto", step: 100_000 });
  expect((await run.marks()).source).not.toEqual([]);
  const first = await run.save();
  for (let round = 0; round < 3; round++) expect((await run.save()).join()).toBe(first.join());
});
