import type { RunInfo } from "../engine";
import { BUNDLED, isFileName, plainName, stemOf } from "../project/names";
import { bundledProject, type DataFile, type Project } from "../project/project";
import { splitWords } from "../project/words";
import { notify } from "../shell/Notice";
import { session } from "../shell/services";
import { workspace } from "./current";

/** Replays a recording, and makes its program the current one, to read, change or play anew. */
export async function openRecording({ name, bytes }: DataFile): Promise<void> {
  await session.replay(bytes);
  const info = session.run.value?.info;
  const isStillReplaying = info !== undefined && session.project.value === null;
  if (!isStillReplaying) return;
  workspace.open(recordedProject(info), null);
  notify(`This is a replay of ${name}.`);
}

function recordedProject(info: RunInfo): Project {
  const args = splitWords(info.arguments);
  const seed = info.seed.toString();
  if (info.main.startsWith(BUNDLED)) {
    return bundledProject(stemOf(plainName(info.main)), args, seed);
  }
  const folder = info.main.slice(0, info.main.lastIndexOf("/") + 1);
  const texts = new Map(info.recordedFiles.map(({ name, text }) => [within(folder, name), text]));
  const files = [...texts].map(([name, text]) => ({ name, text }));
  const main = within(folder, info.main);
  return { title: stemOf(main), files, main, args, seed, data: [] };
}

/** A recording has the paths of another computer, and a project's names stay inside the project. */
function within(folder: string, path: string): string {
  const name = path.startsWith(folder) ? path.slice(folder.length) : path;
  return isFileName(name) ? name : `_${name.replace(/[^\w.-]/g, "_").slice(-100)}`;
}
