// Measures the engine in Node, beside `mass run --engine interpreter`: `npm run bench -- [NAME…]`.
//
// Each figure is the least user time of some rounds, compiling the program included. "Recorded" is
// the run under the debugger, which is how the playground plays everything.

import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { initSync, interpret, Session } from "../engine/out/mass.js";
import type { Launch } from "../src/engine/protocol";
import { nativeBinary, REPOSITORY } from "./native";

const ROUNDS = Number(process.env.MASS_BENCH_ROUNDS ?? 3);
const WORKLOADS = join(REPOSITORY, "benches/workloads");
const GENERATIONS = 500;

interface Timed {
  seconds: number;
  output: Uint8Array;
}

function pathOf(name: string): string {
  return join(WORKLOADS, `${name}.mass`);
}

function runNatively(name: string, input: Uint8Array): Timed {
  const script = 'TIMEFORMAT=%U; time "$0" run --engine interpreter "$1"';
  const { status, stdout, stderr } = spawnSync(
    "bash",
    ["-c", script, nativeBinary(), pathOf(name)],
    {
      input,
      maxBuffer: Infinity,
      env: { ...process.env, LC_ALL: "C" },
    },
  );
  if (status !== 0) throw new Error(`${name} has failed: ${stderr.toString()}`);
  return { seconds: Number(stderr.toString()), output: stdout };
}

function record(launch: Launch): Uint8Array {
  const session = Session.start(launch);
  const chunks: Uint8Array[] = [];
  let turn = session.begin({ kind: "continue" }) as { kind: string };
  for (; ; turn = session.proceed() as typeof turn) {
    chunks.push(...(session.takeOutput() as { bytes: Uint8Array }[]).map(({ bytes }) => bytes));
    if (turn.kind === "stopped") break;
  }
  session.free();
  return Buffer.concat(chunks);
}

function timed(run: () => Uint8Array): Timed {
  const before = process.cpuUsage();
  const output = run();
  return { seconds: process.cpuUsage(before).user / 1e6, output };
}

function best(run: () => Timed): Timed {
  const rounds = Array.from({ length: ROUNDS }, run);
  return rounds.reduce((one, other) => (other.seconds < one.seconds ? other : one));
}

function printRow(...cells: string[]): void {
  console.log(`| ${cells.join(" | ")} |`);
}

/** Prints a row, and gives the ratios of the plain and of the recorded run to the native one. */
function measureWorkload(name: string): [number, number] {
  // Only `input` reads, and its text is what `output` writes.
  const nothing = new Uint8Array();
  const stdin = name === "input" ? runNatively("output", nothing).output : nothing;
  const files = [{ name: "main.mass", text: readFileSync(pathOf(name), "utf8") }];
  const project = { main: "main.mass", files };
  const launch: Launch = { project, arguments: "", seed: 0n, terminal: null, stdin };

  const native = best(() => runNatively(name, stdin));
  const plain = best(() => timed(() => interpret(launch)));
  const recorded = best(() => timed(() => record(launch)));
  if (![plain, recorded].every(({ output }) => Buffer.compare(output, native.output) === 0)) {
    throw new Error(`${name} prints something else as WebAssembly`);
  }
  const ratios: [number, number] = [
    plain.seconds / native.seconds,
    recorded.seconds / native.seconds,
  ];
  const times = [native, plain, recorded].map(({ seconds }) => `${(1000 * seconds).toFixed(0)} ms`);
  printRow(name, ...times, ...ratios.map((ratio) => ratio.toFixed(2)));
  return ratios;
}

function measureWorkloads(names: string[]): void {
  printRow("workload", "native", "wasm", "recorded", "wasm / native", "recorded / native");
  printRow("---", ...Array<string>(5).fill("--:"));
  const rows = names.map(measureWorkload);
  const means = ([0, 1] as const).map((column) =>
    rows.reduce((product, row) => product * row[column] ** (1 / rows.length), 1),
  );
  printRow("**geometric mean**", "", "", "", ...means.map((mean) => mean.toFixed(2)));
}

function measureLife(): void {
  const secondsFor = (generations: number): number => {
    const launch: Launch = {
      project: { main: "bundled:life.mass", files: [] },
      arguments: `--size 256x256 --population --generations ${generations}`,
      seed: 1n,
      terminal: null,
    };
    return best(() => timed(() => record(launch))).seconds;
  };
  const start = secondsFor(0);
  const rate = GENERATIONS / (secondsFor(GENERATIONS) - start);
  console.log(`\nlife starts a recorded 256x256 soup in ${(1000 * start).toFixed(0)} ms,`);
  console.log(`and makes its first ${GENERATIONS} generations at ${rate.toFixed(0)} a second.`);
}

initSync({ module: readFileSync(join(import.meta.dirname, "../engine/out/mass_bg.wasm")) });

const picked = process.argv.slice(2);
const isPicked = (name: string): boolean => picked.length === 0 || picked.includes(name);
const programs = readdirSync(WORKLOADS).filter((file) => file.endsWith(".mass"));
const workloads = programs.map((file) => basename(file, ".mass")).filter(isPicked);
if (workloads.length > 0) measureWorkloads(workloads);
if (isPicked("life")) measureLife();
