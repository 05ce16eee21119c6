// Files from the visitor's disk, and the projects that they make.

import { withData, withSource } from "../project/edits";
import { hasSourceEnding, languageOf, stemOf } from "../project/names";
import { bundledProject, type DataFile, type Project, type SourceFile } from "../project/project";
import { megabytes, Refusal } from "../project/refusal";
import { sourceText } from "./source-text";

const MAX_TOTAL_BYTES = 32_000_000;
const RECORDING_MARK = "MASS recording ";

export async function readFiles(files: readonly File[]): Promise<DataFile[]> {
  if (files.reduce((sum, file) => sum + file.size, 0) > MAX_TOTAL_BYTES) {
    throw new Refusal(`That is too large to open: the most is ${megabytes(MAX_TOTAL_BYTES)}.`);
  }
  return Promise.all(files.map(readFile));
}

async function readFile(file: File): Promise<DataFile> {
  try {
    return { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) };
  } catch {
    throw new Refusal(`${file.name} cannot be read. If it is a folder, pick the files in it.`);
  }
}

/** As on the command line, a recording is known by its content. */
export function isRecording({ bytes }: DataFile): boolean {
  return new TextDecoder().decode(bytes.subarray(0, RECORDING_MARK.length)) === RECORDING_MARK;
}

/** Adds sources as sources, and all else as data. */
export function withFiles(project: Project, files: readonly DataFile[]): Project {
  let grown = project;
  for (const file of files) {
    grown = hasSourceEnding(file.name)
      ? withSource(grown, { name: file.name, text: sourceText(file) })
      : withData(grown, file);
  }
  return grown;
}

/** The program that some files make together. At least one of them is a source. */
export function programOf(files: readonly DataFile[]): Project {
  const project = withFiles(bundledProject(""), files);
  const main = project.files.find((file) => looksLikeMain(file, project.files)) ?? project.files[0];
  if (!main) throw new Error("there is no source among the files");
  return { ...project, title: stemOf(main.name), main: main.name };
}

/** `life` on a file. It tells the formats apart itself, and says so if the file is no pattern. */
export function lifeOn({ name, bytes }: DataFile): Project {
  // `life` would take `glider` for a built-in pattern, and `-big.rle` for a flag.
  const argument = (name.includes(".") ? name : `${name}.txt`).replace(/^-/, "_");
  const life = { ...bundledProject("life", [argument]), title: `life ${stemOf(name)}` };
  return withData(life, { name: argument, bytes });
}

function looksLikeMain({ name, text }: SourceFile, all: readonly SourceFile[]): boolean {
  if (languageOf(name) === "c") return name.endsWith(".c") && /\bmain\s*\(/.test(text);
  return !all.some((other) => other.text.includes(`use "${name}"`));
}
