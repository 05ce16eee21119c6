import type { Extension } from "@codemirror/state";
import {
  activateHover,
  closeHoverTooltips,
  EditorView,
  hoverTooltip,
  keymap,
} from "@codemirror/view";
import type { Tooltip } from "@codemirror/view";
import { render } from "preact";
import { Markdown } from "../../controls/Markdown";
import { ask } from "./ask";
import { programAround } from "./program";

/** Explains the name under the pointer, or on Ctrl-I the one at the cursor. */
export function hover(file: string): Extension {
  async function explain(_: EditorView, offset: number): Promise<Tooltip | null> {
    const answer = await ask(async (editor) =>
      editor.hover(await programAround(file), file, offset),
    );
    if (!answer) return null;
    const dom = document.createElement("div");
    dom.className = "hover-card";
    dom.role = "status";
    render(<Markdown text={answer.markdown} />, dom);
    return { pos: answer.from, end: answer.to, create: () => ({ dom }) };
  }

  return [
    hoverTooltip(explain, { hideOnChange: true }),
    keymap.of([
      { key: "Mod-i", run: explainAtCursor },
      { key: "Escape", run: dismiss },
    ]),
  ];
}

function explainAtCursor(view: EditorView): boolean {
  activateHover(view, view.state.selection.main.head, 1, {
    until: ({ docChanged, selection }) => docChanged || selection !== undefined,
  });
  return true;
}

/** It leaves the key unused, because Escape also frees Tab to leave the editor. */
function dismiss(view: EditorView): boolean {
  view.dispatch({ effects: closeHoverTooltips });
  return false;
}
