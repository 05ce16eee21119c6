import type { Launch, TerminalSize } from "../engine";
import { isBundled, type Project } from "../project/project";

/** What the engine needs in order to run a project. */
export function launchOf(project: Project, terminal: TerminalSize): Launch {
  const main = isBundled(project) ? `bundled:${project.main}.mass` : project.main;
  return {
    project: { main, files: [...project.files] },
    arguments: project.args.map(quote).join(" "),
    seed: project.seed === null ? freshSeed() : BigInt(project.seed),
    terminal,
    data: [...project.data],
  };
}

/** Protects a word from the engine, which splits the arguments as a shell does. */
function quote(word: string): string {
  return `'${word.replaceAll("'", `'"'"'`)}'`;
}

/** It is short enough to be read off the page and typed again. */
function freshSeed(): bigint {
  return BigInt(Math.floor(Math.random() * 1_000_000));
}
