// The programs of the tutorial, read from its page so that the two cannot differ.
//
// A `mass` block is a program and a `mass part` block is a file for `use`; the first line of each
// is its name. A program's arguments and seed are those with which the page first runs it.

import page from "../../../docs/tutorial.md?raw";
import { stemOf } from "../project/names";
import type { Project, SourceFile } from "../project/project";
import { splitWords } from "../project/words";
import type { Example } from "./example";

interface Block extends SourceFile {
  readonly isPart: boolean;
  /** The heading of its section. */
  readonly section: string;
}

const blocks: readonly Block[] = page.split(/^## /m).flatMap((section) => {
  const matches = section.matchAll(/^```mass( part)?\n(# (\S+\.mass)\n.*?)^```$/gms);
  return [...matches].map(([, part, text = "", name = ""]) => ({
    name,
    text,
    isPart: part !== undefined,
    section: section.slice(0, section.indexOf("\n")),
  }));
});

export const tutorialExamples: readonly Example[] = blocks
  .filter((block) => !block.isPart)
  .map((block) => ({ project: tutorialProject(block.name), summary: block.section }));

/** The program that the tutorial saves as `main`. */
export function tutorialProject(main: string): Project {
  const files = filesFrom(main);
  if (files.length === 0) throw new Error(`the tutorial has no ${main}`);
  return { title: stemOf(main), files, main, ...firstRunOf(main), data: [] };
}

/** A file, and the parts that it uses. The library's files are not on the page. */
function filesFrom(name: string): SourceFile[] {
  const text = blocks.find((block) => block.name === name)?.text;
  if (text === undefined) return [];
  const used = [...text.matchAll(/^use "(.+?)"/gm)].flatMap(([, path = ""]) => filesFrom(path));
  return [{ name, text }, ...used];
}

function firstRunOf(main: string): Pick<Project, "args" | "seed"> {
  const command = `mass run ${main}`;
  const line = page.split("\n").find((line) => line.startsWith("$ ") && line.includes(command));
  const words = splitWords(line?.split(command)[1] ?? "");
  // `--stats` is a flag of the `mass` command, and means nothing to the program.
  const args = words.filter((word) => word !== "--stats");
  const seedAt = args.indexOf("--seed");
  const [, seed = null] = seedAt < 0 ? [] : args.splice(seedAt, 2);
  return { args, seed };
}
