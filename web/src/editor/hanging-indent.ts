import type { Extension, Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

const EXTRA_COLUMNS = 2;
/** The expansion nests deeply, and a narrow pane must keep some room for its text. */
const MOST_COLUMNS = 22;

/** Wraps long lines, and starts their later rows below their text, so that blocks keep their shape. */
export const hangingIndent: Extension = [
  EditorView.lineWrapping,
  EditorView.decorations.compute(["doc"], ({ doc }) => hang(doc)),
  EditorView.theme({
    ".cm-line": {
      paddingLeft: "calc(0.5rem + var(--hang, 0ch))",
      textIndent: "calc(-1 * var(--hang, 0ch))",
    },
  }),
];

function hang(doc: Text): DecorationSet {
  const lines = Array.from({ length: doc.lines }, (_, index) => doc.line(index + 1));
  return Decoration.set(
    lines.map(({ from, text }) => {
      const columns = Math.min(MOST_COLUMNS, text.search(/[^ ]|$/) + EXTRA_COLUMNS);
      return Decoration.line({ attributes: { style: `--hang: ${columns}ch` } }).range(from);
    }),
  );
}
