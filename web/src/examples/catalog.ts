import { stemOf } from "../project/names";
import { bundledProject, type Project } from "../project/project";
import countdown from "./c/countdown.c?raw";
import hanoi from "./c/hanoi.c?raw";
import type { Example } from "./example";
import { tutorialExamples } from "./tutorial";

export interface ExampleGroup {
  readonly heading: string;
  readonly examples: readonly Example[];
}

/** What a first visit opens on. */
export const PUZZLE = bundledProject("puzzle");

/** What a new program starts as. */
export const STARTER = oneFile("program.mass", 'do 1 {\n    print("Hello!\\n");\n}\n');

const bundledExamples: readonly Example[] = [
  { project: PUZZLE, summary: "The sliding puzzle, with hints and a solver" },
  {
    project: bundledProject("anon", ["3", "3", "3"], "3"),
    summary: "The puzzle of 2005 that the machine comes from",
  },
  {
    project: bundledProject("life", ["--size", "256x256", "--speed", "0"], "1"),
    summary: "Conway’s Life on a random soup",
  },
  {
    project: { ...bundledProject("life", ["gosper-gun"]), title: "life gun" },
    summary: "A glider gun on the endless plane",
  },
  { project: bundledProject("life-ioccc", [], "1"), summary: "A nine-line obfuscated Life" },
  { project: bundledProject("life-bitfield", ["glider"]), summary: "Life in one 64-bit cell" },
  {
    project: bundledProject("life-whitney", ["glider", "--size", "8x8"]),
    summary: "Life by sums of whole arrays",
  },
];

const cExamples: readonly Example[] = [
  { project: oneFile("hanoi.c", hanoi, ["3"]), summary: "Recursion, to watch on the stack" },
  { project: oneFile("countdown.c", countdown), summary: "A main that only calls itself" },
];

export const EXAMPLE_GROUPS: readonly ExampleGroup[] = [
  { heading: "Games", examples: bundledExamples },
  { heading: "From the tutorial", examples: tutorialExamples },
  { heading: "In C", examples: cExamples },
];

function oneFile(name: string, text: string, args: readonly string[] = []): Project {
  return { title: stemOf(name), files: [{ name, text }], main: name, args, seed: null, data: [] };
}
