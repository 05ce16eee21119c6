// What a program gets from the browser's host: arguments, files, keys, lines and time.

import { expect, test } from "vitest";
import type { Launch } from "../../src/engine";
import { launchOf, openEngine, type RemoteEngine, TERMINAL } from "./remote";

const ON_TERMINAL = { terminal: TERMINAL };

async function outputOf(engine: RemoteEngine, launch: Launch, typed = ""): Promise<string> {
  const { run, printed } = await engine.start(launch);
  await run.type(typed);
  await run.move({ kind: "continue" });
  await run.close();
  return printed();
}

test("arguments are split as in a shell, and the program's flags are checked", async () => {
  const engine = await openEngine();
  const text = `# Says it.
    option loud: "shout"; option times in 1..9 = 1: "how often";
    do 3 { print("%d %d %d %c%c %d", loud, times, argc(), arg(1, 1), arg(2, 0), seed()); }`;
  const output = (line: string) => outputOf(engine, launchOf(text, { arguments: line }));
  expect(await output("--times 3 'a b' --loud --seed=7 -- --x")).toBe("1 3 3  - 7");
  await expect(output("--times=10")).rejects.toThrow(/usage: `--times` takes a number from 1 to/);
  await expect(output("--times")).rejects.toThrow("usage: `--times` needs a value");
  await expect(output("--quiet")).rejects.toThrow("usage: the program has no option `--quiet`");
  await expect(output("'open")).rejects.toThrow("usage: the arguments have an unclosed quote");
  await expect(output("--help")).rejects.toThrow(/Says it.\s+--loud\s+shout\s+--times <N>/);
});

test("a program uses its other files, and opens the data that an argument names", async () => {
  const files = [
    { name: "main.mass", text: 'use "parts/a.mass"; do 2 { open(1); put(read() + ONE); }' },
    { name: "parts/a.mass", text: 'use "../b.mass";' },
    { name: "b.mass", text: "def ONE = 1;" },
  ];
  const data = [{ name: "in.txt", bytes: new Uint8Array([65]) }];
  const launch = launchOf("", { project: { main: "main.mass", files }, arguments: "in.txt", data });
  expect(await outputOf(await openEngine(), launch)).toBe("B");
});

test("keys are decoded as a terminal's are, and other sequences are dropped whole", async () => {
  const text = 'do 1 { for (i, 0, 6) { print("%d ", key(-1)); } print("%d", key(1)); }';
  const typed = "a\u001b[A\u001b[15~\u001bOD\r\u0004\u001b";
  const output = await outputOf(await openEngine(), launchOf(text, ON_TERMINAL), typed);
  expect(output).toBe("97 256 259 10 -1 27 -2");
});

test("a line is edited and echoed, and Ctrl-D ends the input", async () => {
  const text = 'do 1 { let c = get(); while (c >= 0) { print("%d ", c); c = get(); } }';
  const output = await outputOf(
    await openEngine(),
    launchOf(text, ON_TERMINAL),
    "aé\u007fb\r\u0004",
  );
  expect(output).toBe("aé\b \bb\r\n97 98 10 ");
});

test("a program waits for a key, and its clock stands still while it is paused", async () => {
  const engine = await openEngine();
  const text = 'cell waited; do 1 { print("?"); key(-1); sleep(20); waited = time(); }';
  const { run, printed } = await engine.start(launchOf(text, ON_TERMINAL));
  const began = performance.now();
  const waiting = run.move({ kind: "continue" });
  await expect.poll(printed).toBe("?");
  await run.pause();
  expect((await waiting).reason).toBe("interrupted");

  const pausedAt = performance.now();
  await new Promise((wake) => setTimeout(wake, 500));
  const pause = performance.now() - pausedAt;
  const finishing = run.move({ kind: "continue" });
  await run.type("x");
  expect((await finishing).reason).toBe("end");
  const waited = Number(await run.evaluate("waited"));
  expect(waited).toBeGreaterThanOrEqual(20);
  expect(waited).toBeLessThanOrEqual(performance.now() - began - pause);
});

test("errors, faults and refusals come with their causes", async () => {
  const engine = await openEngine();
  await expect(engine.start(launchOf("do 1 { x = 1; }"))).rejects.toThrow(/compile:.*name `x`/);
  const endingOf = async (text: string) => {
    const { run } = await engine.start(launchOf(text));
    return (await run.move({ kind: "continue" })).moment.ending;
  };
  const fault = await endingOf("cell x; do 1 { x = 1 / x; }");
  expect(fault).toEqual({ kind: "faulted", status: 3, message: "division by zero" });
  const refusal = await endingOf('do 1 { fail("no"); }');
  expect(refusal).toEqual({ kind: "refused", status: 1, message: "no" });
});
