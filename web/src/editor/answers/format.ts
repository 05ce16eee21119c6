import type { ChangeSpec } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";
import { ask } from "./ask";

/** Lays the text out as `mass fmt` does. It is one edit, which can be undone. */
export async function format(view: EditorView): Promise<void> {
  const { doc } = view.state;
  const text = doc.toString();
  const formatted = await ask((editor) => editor.format(text));
  if (formatted === null || formatted === text || view.state.doc !== doc) return;

  const changes: ChangeSpec = { from: 0, to: doc.length, insert: formatted };
  const anchor = samePlace(text, view.state.selection.main.head, formatted);
  view.dispatch({ changes, selection: { anchor }, scrollIntoView: true });
}

/** Formatting changes little but blanks, so the cursor keeps its count of other characters. */
function samePlace(text: string, offset: number, formatted: string): number {
  let left = text.slice(0, offset).replace(/\s/g, "").length;
  let place = 0;
  while (left > 0 && place < formatted.length) {
    if (/\S/.test(formatted.charAt(place))) left -= 1;
    place += 1;
  }
  return place;
}
