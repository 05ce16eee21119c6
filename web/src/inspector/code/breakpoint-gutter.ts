// Shows breakpoints beside the lines, and lets a click or Enter on a line toggle one.

import { type EditorState, type Extension, Facet, RangeSet } from "@codemirror/state";
import { EditorView, gutter, GutterMarker, keymap, lineNumbers } from "@codemirror/view";

/** The numbers of the lines that have a breakpoint. */
export const breakpointLines = Facet.define<readonly number[], number[]>({
  combine: (lists) => lists.flat(),
});

class Dot extends GutterMarker {
  override elementClass = "has-breakpoint";
}

const DOT = new Dot();

export function breakpointGutter(onToggle: (line: number) => void): Extension {
  function toggleAt(state: EditorState, offset: number): boolean {
    onToggle(state.doc.lineAt(offset).number);
    return true;
  }

  const domEventHandlers = {
    click: (view: EditorView, line: { from: number }) => toggleAt(view.state, line.from),
  };
  return [
    gutter({ class: "breakpoint-gutter", renderEmptyElements: true, markers, domEventHandlers }),
    lineNumbers({ domEventHandlers }),
    EditorView.domEventHandlers({
      click(event, view) {
        // A drag or a double click is for selecting text.
        if (!document.getSelection()?.isCollapsed) return false;
        return toggleAt(view.state, view.posAtCoords(event, false));
      },
    }),
    keymap.of([{ key: "Enter", run: ({ state }) => toggleAt(state, state.selection.main.head) }]),
  ];
}

function markers({ state }: EditorView): RangeSet<GutterMarker> {
  const lines = state.facet(breakpointLines).filter((line) => line <= state.doc.lines);
  const dots = lines.map((line) => DOT.range(state.doc.line(line).from));
  return RangeSet.of(dots, true);
}
