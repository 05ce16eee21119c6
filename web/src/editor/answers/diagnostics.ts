import { type Diagnostic as Mark, linter, lintGutter } from "@codemirror/lint";
import type { Extension } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { computed, signal } from "@preact/signals";
import { type Diagnostic, EngineError } from "../../engine";
import { engine } from "../../shell/services";
import { programAround } from "./program";

const PAUSE_IN_TYPING_MS = 300;

/** What the last check found in all files, or why it failed. It is `null` before the first. */
export const problems = signal<readonly Diagnostic[] | EngineError | null>(null);

export const problemCount = computed(() =>
  Array.isArray(problems.value) ? problems.value.length : 0,
);

/** Checks the program whenever the typing pauses, and marks this file's problems in its text. */
export function diagnostics(file: string): Extension {
  async function check(view: EditorView): Promise<Mark[]> {
    const { doc } = view.state;
    const found = await find(file);
    if (view.state.doc !== doc || !view.dom.isConnected) return [];
    problems.value = found;
    if (found instanceof EngineError) return [];
    return found.filter(({ place }) => place.file === file).map((it) => toMark(it, doc.length));
  }

  return [linter(check, { delay: PAUSE_IN_TYPING_MS }), lintGutter()];
}

async function find(file: string): Promise<Diagnostic[] | EngineError> {
  try {
    return await engine.editor.diagnostics(await programAround(file));
  } catch (error) {
    if (error instanceof EngineError) return error;
    throw error;
  }
}

function toMark({ severity, place, message, hint, related }: Diagnostic, end: number): Mark {
  const note = related && `${related.place.file}:${related.place.line}: ${related.message}`;
  return {
    severity,
    from: Math.min(place.from, end),
    to: Math.min(place.to, end),
    message: [message, hint, note].filter((line) => line !== null).join("\n"),
  };
}
