// The editor's state for each file of the current project, with its cursor and its undo history.
// It outlives the view, which goes away whenever another file or another layout is shown.

import { EditorState } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { signal } from "@preact/signals";
import { workspace } from "../open/current";
import { withText } from "../project/edits";
import type { SourceFile } from "../project/project";
import { editable } from "./draft";
import { setupFor } from "./setup";

/** The file that the visitor has picked. Until then, or once it is gone, the main file is shown. */
export const pickedFile = signal<string | null>(null);

const buffers = new Map<string, EditorState>();

workspace.openings.subscribe(() => {
  buffers.clear();
  pickedFile.value = null;
});

export function bufferOf({ name, text }: SourceFile): EditorState {
  const kept = buffers.get(name);
  if (kept?.doc.eq(kept.toText(text))) return kept;

  const save = EditorView.updateListener.of(({ state, docChanged }) => {
    buffers.set(name, state);
    if (docChanged) workspace.edit(withText(editable(), name, state.doc.toString()));
  });
  return EditorState.create({ doc: text, extensions: [setupFor(name), save] });
}
