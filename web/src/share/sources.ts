import { zipSync } from "fflate";
import type { Project } from "../project/project";

/** A project's files for use with `mass`: its one source as it is, or else a zip archive. */
export function sourcesFile({ title, files, data }: Project): File {
  const [first] = files;
  if (first && files.length + data.length === 1) return new File([first.text], first.name);

  const sources = files.map(({ name, text }) => ({ name, bytes: new TextEncoder().encode(text) }));
  const entries = [...sources, ...data].map(({ name, bytes }) => [name, bytes] as const);
  return new File([zipSync(Object.fromEntries(entries))], `${title}.zip`);
}
