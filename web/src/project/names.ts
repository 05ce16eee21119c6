// What a project's files may be called, and what a name tells.

export const MAX_FILES = 1000;
/** For the name of a file, and for the title of a project. */
export const MAX_NAME_LENGTH = 255;

/** How the engine's names for its own files start. */
export const BUNDLED = "bundled:";

/** A file's name as the visitor sees it, without the mark of a bundled file. */
export function plainName(name: string): string {
  return name.startsWith(BUNDLED) ? name.slice(BUNDLED.length) : name;
}

export type Language = "mass" | "c";

export function languageOf(name: string): Language {
  return /\.[ch]$/.test(name) ? "c" : "mass";
}

export function hasSourceEnding(name: string): boolean {
  return /\.(mass|c|h)$/.test(name);
}

/** Whether `name` is a path that stays inside the project, also once that is unpacked on a disk. */
export function isFileName(name: string): boolean {
  const isPlain = (part: string): boolean => !["", ".", ".."].includes(part);
  return (
    name.length <= MAX_NAME_LENGTH &&
    !name.startsWith(BUNDLED) &&
    !/[\p{Cc}\\]/u.test(name) &&
    name.split("/").every(isPlain)
  );
}

/** The last part of a path, without its ending. */
export function stemOf(name: string): string {
  return name.slice(name.lastIndexOf("/") + 1).replace(/(?<=.)\.[^.]*$/, "");
}
