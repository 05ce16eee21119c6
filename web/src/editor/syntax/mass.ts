// Highlighting for MASS, from the engine's own tokens. They come a moment after an edit, and until
// then the old colours move along with the text.

import { indentService } from "@codemirror/language";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, ViewPlugin } from "@codemirror/view";
import type { Token, TokenKind } from "../../engine";
import { ask } from "../answers/ask";

const CLASSES: Partial<Record<TokenKind, string>> = {
  comment: "syntax-comment",
  keyword: "syntax-keyword",
  logic: "syntax-keyword",
  builtIn: "syntax-name",
  call: "syntax-name",
  number: "syntax-number",
  string: "syntax-string",
};

const setColours = StateEffect.define<DecorationSet>();

const colours = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, { effects, changes }) =>
    effects.find((effect) => effect.is(setColours))?.value ?? old.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

const colouring = ViewPlugin.define((view) => {
  let isAsking = false;
  let isDestroyed = false;

  /** Only one question is open at a time, so fast typing builds up no queue. */
  async function refresh(): Promise<void> {
    if (isAsking) return;
    const { doc } = view.state;
    isAsking = true;
    const tokens = await ask((editor) => editor.tokens(doc.toString()));
    isAsking = false;
    if (isDestroyed) return;
    if (view.state.doc !== doc) await refresh();
    else if (tokens) view.dispatch({ effects: setColours.of(decorate(tokens)) });
  }

  void refresh();
  return {
    update({ docChanged }): void {
      if (docChanged) void refresh();
    },
    destroy(): void {
      isDestroyed = true;
    },
  };
});

function decorate(tokens: readonly Token[]): DecorationSet {
  const ranges = tokens.flatMap(({ kind, from, to }) => {
    const className = CLASSES[kind];
    return className ? Decoration.mark({ class: className }).range(from, to) : [];
  });
  return Decoration.set(ranges);
}

/** A line stands as deep as the one above it, or deeper if that one opens a bracket. */
const indentation = indentService.of((context, position) => {
  const line = context.lineAt(position, 1);
  if (line.from === 0) return 0;
  // While Enter is being handled, the line break is not in the text yet.
  const end = context.simulatedBreak === line.from ? line.from : line.from - 1;
  const above = context.state.sliceDoc(context.state.doc.lineAt(end).from, end);
  const opens = /[([{]\s*$/.test(above);
  const closes = /^\s*[)\]}]/.test(context.textAfterPos(line.from));
  const depth = context.countColumn(above, above.search(/\S|$/));
  return Math.max(0, depth + context.unit * (Number(opens) - Number(closes)));
});

export const massSyntax: Extension = [
  colours,
  colouring,
  indentation,
  EditorState.languageData.of(() => [{ commentTokens: { line: "#" }, indentOnInput: /^\s*\}$/ }]),
];
