import { type Editor, EngineError } from "../../engine";
import { engine } from "../../shell/services";

/**
 * Asks the engine for an aid that the editor can do without, and gives `null` if it fails. The
 * list of problems asks about the same text, and says why.
 */
export async function ask<Answer>(
  question: (editor: Editor) => Promise<Answer>,
): Promise<Answer | null> {
  try {
    return await question(engine.editor);
  } catch (error) {
    if (error instanceof EngineError) return null;
    throw error;
  }
}
