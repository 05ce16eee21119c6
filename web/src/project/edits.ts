// Changes to a project's files. Each gives a new project, or throws a `Refusal`.

import { hasSourceEnding, isFileName, MAX_FILES } from "./names";
import type { DataFile, Project, SourceFile } from "./project";
import { Refusal } from "./refusal";

export function withText(project: Project, name: string, text: string): Project {
  const files = project.files.map((file) => (file.name === name ? { name, text } : file));
  return { ...project, files };
}

export function withSource(project: Project, file: SourceFile): Project {
  checkRoom(project);
  checkSourceName(project, file.name);
  return { ...project, files: [...project.files, file] };
}

export function withData(project: Project, file: DataFile): Project {
  checkRoom(project);
  checkName(project, file.name);
  return { ...project, data: [...project.data, file] };
}

export function withRenamedSource(project: Project, from: string, to: string): Project {
  checkSourceName(project, to);
  const files = project.files.map((file) => (file.name === from ? { ...file, name: to } : file));
  return { ...project, files, main: project.main === from ? to : project.main };
}

/** Removes a data file, or a source other than the main file. */
export function withoutFile(project: Project, name: string): Project {
  return {
    ...project,
    files: project.files.filter((file) => file.name !== name),
    data: project.data.filter((file) => file.name !== name),
  };
}

function checkRoom({ files, data }: Project): void {
  if (files.length + data.length >= MAX_FILES) {
    throw new Refusal(`A program has at most ${MAX_FILES} files.`);
  }
}

function checkSourceName(project: Project, name: string): void {
  if (!hasSourceEnding(name)) throw new Refusal("The name of a source ends in .mass, .c or .h.");
  checkName(project, name);
}

function checkName({ files, data }: Project, name: string): void {
  if (!isFileName(name)) {
    throw new Refusal("A file’s name is a short path, such as board.mass or parts/board.mass.");
  }
  if ([...files, ...data].some((file) => file.name === name)) {
    throw new Refusal(`There is a file called ${name} already.`);
  }
}
