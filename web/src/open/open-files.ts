import { hasSourceEnding } from "../project/names";
import type { DataFile } from "../project/project";
import { Refusal } from "../project/refusal";
import { reportRefusal } from "../shell/report";
import { showView } from "../shell/views";
import { openProject } from "./current";
import { isRecording, lifeOn, programOf, readFiles } from "./local-files";
import { openRecording } from "./recording";

/** Opens what has been dropped or chosen: the files of a program, a recording or a Life pattern. */
export async function openFiles(chosen: readonly File[]): Promise<void> {
  try {
    await open(await readFiles(chosen));
  } catch (error) {
    reportRefusal(error);
  }
}

async function open(files: readonly DataFile[]): Promise<void> {
  const [first, ...others] = files;
  if (!first) return;
  if (others.length === 0 && isRecording(first)) {
    await openRecording(first);
  } else if (files.some((file) => hasSourceEnding(file.name))) {
    void openProject(programOf(files));
    showView("edit");
  } else if (others.length === 0) {
    void openProject(lifeOn(first));
    showView("play");
  } else {
    throw new Refusal("Open one pattern or one recording at a time.");
  }
}
