import type { Project as Program } from "../../engine";
import { engine } from "../../shell/services";
import { editable } from "../draft";

/** The program in which `file` is checked. A file that nothing uses yet is checked by itself. */
export async function programAround(file: string): Promise<Program> {
  const { main, files } = editable();
  const whole = { main, files: [...files] };
  const isUsed = file === main || (await engine.editor.files(whole)).includes(file);
  return isUsed ? whole : { ...whole, main: file };
}
