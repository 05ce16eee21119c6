// A project as JSON, which is what links, saved programs and downloaded games hold.
//
// Every release must read what any earlier one wrote. So version 1 never changes: a new field that
// matters makes a new version, with a schema of its own beside this one.

import * as v from "valibot";
import { fromBase64, toBase64 } from "./base64";
import { isFileName, MAX_FILES, MAX_NAME_LENGTH } from "./names";
import type { Project } from "./project";
import { isSeed } from "./words";

const VERSION = 1;

const FileName = v.pipe(v.string(), v.check(isFileName));

const Version1 = v.object({
  version: v.literal(1),
  title: v.string(),
  files: v.pipe(v.array(v.object({ name: FileName, text: v.string() })), v.maxLength(MAX_FILES)),
  main: FileName,
  args: v.array(v.string()),
  seed: v.nullable(v.pipe(v.string(), v.check(isSeed))),
  data: v.pipe(v.array(v.object({ name: FileName, base64: v.string() })), v.maxLength(MAX_FILES)),
});

const AnyVersion = v.object({ version: v.number() });

export type ProjectJson = v.InferOutput<typeof Version1>;

/** Why something is no project that this release can read. */
export type Unreadable = "damaged" | "newer";

export function toJson({ title, files, main, args, seed, data }: Project): ProjectJson {
  return {
    version: VERSION,
    title,
    files: [...files],
    main,
    args: [...args],
    seed,
    data: data.map(({ name, bytes }) => ({ name, base64: toBase64(bytes) })),
  };
}

export function fromJson(json: unknown): Project | Unreadable {
  if (v.is(AnyVersion, json) && json.version > VERSION) return "newer";
  try {
    const { title, files, main, args, seed, data } = v.parse(Version1, json);
    const decoded = data.map(({ name, base64 }) => ({ name, bytes: fromBase64(base64) }));
    const project = {
      title: title.slice(0, MAX_NAME_LENGTH),
      files,
      main,
      args,
      seed,
      data: decoded,
    };
    return isConsistent(project) ? project : "damaged";
  } catch {
    return "damaged";
  }
}

/** Text that is not JSON gives `undefined`, which no schema accepts. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function isConsistent({ files, main, data }: Project): boolean {
  const names = [...files, ...data].map((file) => file.name);
  const hasMain = files.length === 0 || files.some((file) => file.name === main);
  return hasMain && new Set(names).size === names.length;
}
