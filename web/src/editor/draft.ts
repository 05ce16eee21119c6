// The current project as the editor shows it.
//
// A bundled program has no files of its own, which keeps a link to it short. The editor shows a copy
// of its files, and the first edit makes that copy the project.

import { signal } from "@preact/signals";
import { EngineError } from "../engine";
import { workspace } from "../open/current";
import { BUNDLED, plainName } from "../project/names";
import { isBundled, type Project, type SourceFile } from "../project/project";
import { engine } from "../shell/services";

/** The files of the bundled programs that have been fetched, by the program's name. */
const copies = signal<ReadonlyMap<string, readonly SourceFile[]>>(new Map());

/** The current project with its files. It has none until `fetchCopy` has got a bundled program's. */
export function editable(): Project {
  const project = workspace.project.value;
  const files = isBundled(project) && copies.value.get(project.main);
  return files ? { ...project, files, main: `${project.main}.mass` } : project;
}

/** Fetches the files that `mass source --to` would copy. The library stays bundled. */
export async function fetchCopy(program: string): Promise<void> {
  const main = (await engine.editor.bundledPrograms()).find(({ name }) => name === program)?.main;
  if (!main) throw new EngineError("usage", `No bundled program is called ${program}.`);
  const names = await engine.editor.files({ main, files: [] });
  const parts = names.filter((name) => !name.startsWith(`${BUNDLED}lib/`));
  const files = await Promise.all(parts.map(copyOf));
  copies.value = new Map(copies.value).set(program, files);
}

async function copyOf(name: string): Promise<SourceFile> {
  return { name: plainName(name), text: (await engine.editor.bundledText(name)) ?? "" };
}
