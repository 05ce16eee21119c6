/** Programs, their files, and places in them. */

export interface SourceFile {
  /** A path with `/`. The name of a file that is built in starts with `bundled:`. */
  name: string;
  text: string;
}

/** A file that the program can `open` when one of its arguments names it. */
export interface DataFile {
  name: string;
  bytes: Uint8Array;
}

export interface Project {
  /** The name of one of `files`, or of a bundled file. A name in `.c` links all `.c` files. */
  main: string;
  /** A `use` that finds none of these finds the bundled files, as it does on the command line. */
  files: SourceFile[];
}

export interface BundledProgram {
  /** Such as `puzzle`. */
  name: string;
  /** Such as `bundled:puzzle.mass`. */
  main: string;
  /** The comment that opens its main file. The first line is a summary. */
  about: string;
}

/** The text from one offset up to another. */
export interface Range {
  from: number;
  to: number;
}

/** A range in a file. */
export interface Place extends Range {
  file: string;
  /** The line on which the range starts. */
  line: number;
}
