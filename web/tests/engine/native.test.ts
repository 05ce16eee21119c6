// The engine beside the native binary.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { initSync, interpret } from "../../engine/out/mass.js";
import { nativeBinary } from "../../scripts/native";
import { bundled, launchOf, openEngine, TERMINAL } from "./remote";

const BUILD_MS = 30 * 60_000;

/** A program, its arguments and its input. */
const RUNS: [string, string, string][] = [
  ["anon", "3 3", "jiklq"],
  ["life", "--size 96x64 --generations 60 --rle", ""],
  ["life", "acorn --edges none --generations 1000 --population", ""],
  ["life", "- --size 8x8 --generations 3 --print", "x = 3, y = 3\nbo$2bo$3o!\n"],
  ["life", "no-such-pattern", ""],
  ["life-bitfield", "", ""],
  ["life-ioccc", "--frames 3", ""],
  ["life-whitney", "", ""],
  ["puzzle", "", "wasd\u001b[A\u001b[Cq"],
  ["puzzle", "3 --solve", ""],
];

function mass(words: string[], input = "") {
  const { stdout, stderr, status } = spawnSync(nativeBinary(), words, { input, encoding: "utf8" });
  return { stdout, stderr, status };
}

function runNatively(name: string, line: string, input: string) {
  return mass(["run", "--seed", "1", name, ...line.split(" ").filter(Boolean)], input);
}

function temporaryFile(name: string): string {
  const folder = mkdtempSync(join(tmpdir(), "mass-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return join(folder, name);
}

beforeAll(() => void nativeBinary(), BUILD_MS);

test("every bundled program gives the same output, status and calls as natively", async () => {
  const engine = await openEngine();
  const programs = await engine.editor.bundledPrograms();
  expect(programs.map(({ name }) => name)).toEqual([...new Set(RUNS.map(([name]) => name))]);

  for (const [name, line, input] of RUNS) {
    const native = runNatively(name, `${line} --stats`, input);
    const stdin = new TextEncoder().encode(input);
    const { run, printed } = await engine.start(bundled(name, { arguments: line, stdin }));
    const { moment } = await run.move({ kind: "continue" });
    expect(await printed(), `${name} ${line}`).toBe(native.stdout);
    expect(moment.ending?.status).toBe(native.status);
    expect(native.stderr).toContain(moment.ending?.message);
    expect(native.stderr.replaceAll(",", "")).toMatch(new RegExp(`calls\\W+${moment.calls}\\b`));
    await run.close();
  }
});

test("so does the interpreter's own loop, which the debugger does not use", () => {
  initSync({ module: readFileSync(join(import.meta.dirname, "../../engine/out/mass_bg.wasm")) });
  for (const [name, line, input] of RUNS.filter(([, line]) => /generations|solve/.test(line))) {
    const stdin = new TextEncoder().encode(input);
    const output = interpret(bundled(name, { arguments: line, stdin }));
    expect(new TextDecoder().decode(output)).toBe(runNatively(name, line, input).stdout);
  }
});

test("a game that is saved here replays with `mass replay`, and here again", async () => {
  const engine = await openEngine();
  const game = await engine.start(bundled("puzzle", { terminal: TERMINAL }));
  await game.run.type("wasd\u001b[Aq");
  const { moment } = await game.run.move({ kind: "continue" });
  expect(moment.ending?.kind).toBe("exited");
  const recording = await game.run.save();

  const path = temporaryFile("game.rec");
  writeFileSync(path, recording);
  const native = mass(["replay", path]);
  expect(native).toMatchObject({ status: 0, stderr: "" });
  expect(native.stdout.replaceAll("\n", "\r\n")).toBe(await game.printed());

  const again = await engine.replay(recording);
  expect((await again.run.move({ kind: "continue" })).moment.step).toBe(moment.step);
  expect(await again.printed()).toBe(await game.printed());
});

test("a run that is saved while it waits replays as far as that", async () => {
  const engine = await openEngine();
  const text = '#include <stdio.h>\nint main(void) { puts("name?"); return getchar(); }';
  const { run, printed } = await engine.start(launchOf(text, { terminal: TERMINAL }, "ask.c"));
  const playing = run.move({ kind: "continue" });
  await expect.poll(printed).toBe("name?\r\n");
  await run.pause();
  expect((await playing).reason).toBe("interrupted");

  const path = temporaryFile("ask.rec");
  writeFileSync(path, await run.save());
  expect(mass(["replay", path])).toMatchObject({ stdout: "name?\n", stderr: "" });
});

test("a native recording opens with its source, its arguments and its seed", async () => {
  const text = 'option n in 1..9 = 1: "a number"; do 2 { print("%d %c %c", n, arg(1, 0), get()); }';
  const [source, path] = [temporaryFile("echo.mass"), temporaryFile("echo.rec")];
  writeFileSync(source, text);
  mass(["run", "--record", path, "--seed", "-1", source, "--n", "5", "two words"], "x");

  const engine = await openEngine();
  const { run, info, printed } = await engine.replay(new Uint8Array(readFileSync(path)));
  expect(info).toMatchObject({ arguments: "--n 5 'two words'", seed: 2n ** 64n - 1n });
  expect(info.recordedFiles).toEqual([{ name: source, text }]);
  await run.move({ kind: "continue" });
  expect(await printed()).toBe("5 t x");

  await expect(engine.replay(new Uint8Array([1, 2, 3]))).rejects.toThrow(/usage: the file is no/);
});
