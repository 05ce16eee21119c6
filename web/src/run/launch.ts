import type { Launch, TerminalSize } from "../engine";
import { BUNDLED } from "../project/names";
import { isBundled, type Project } from "../project/project";
import { joinWords } from "../project/words";

/** What the engine needs in order to run a project. */
export function launchOf(project: Project, terminal: TerminalSize): Launch {
  const main = isBundled(project) ? `${BUNDLED}${project.main}.mass` : project.main;
  return {
    project: { main, files: [...project.files] },
    arguments: joinWords(project.args),
    seed: project.seed === null ? freshSeed() : BigInt(project.seed),
    terminal,
    data: [...project.data],
  };
}

/** It is short enough to be read off the page and typed again. */
function freshSeed(): bigint {
  return BigInt(Math.floor(Math.random() * 1_000_000));
}
