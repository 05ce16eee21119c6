/** A program with all that is needed to run it. It is plain data, and an edit makes a new one. */
export interface Project {
  /** What the visitor sees in lists. */
  readonly title: string;
  /** MASS or C source. A bundled program that has not been edited has none. */
  readonly files: readonly SourceFile[];
  /** The name of one of `files`, or of a bundled program such as `puzzle` if there are none. */
  readonly main: string;
  /** The words after the program's name on a command line: its arguments and its options. */
  readonly args: readonly string[];
  /** The seed in decimal, since it has 64 bits. Without one, each run gets a fresh seed. */
  readonly seed: string | null;
  /** What the program may open when an argument names it, such as a Life pattern. */
  readonly data: readonly DataFile[];
}

export interface SourceFile {
  /** A relative path with `/` between its parts, as `use` and `#include` write it. */
  readonly name: string;
  readonly text: string;
}

export interface DataFile {
  readonly name: string;
  readonly bytes: Uint8Array;
}

/** A project that runs one of the programs that are built into the engine. */
export function bundledProject(
  name: string,
  args: readonly string[] = [],
  seed: string | null = null,
): Project {
  return { title: name, files: [], main: name, args, seed, data: [] };
}

export function isBundled(project: Project): boolean {
  return project.files.length === 0;
}
