// What CodeMirror does in the editor, and on which keys.
//
// Tab does not indent. It leaves the editor, as it does every other control of the page.

import { acceptCompletion, closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { nextDiagnostic } from "@codemirror/lint";
import { search, searchKeymap } from "@codemirror/search";
import type { Extension } from "@codemirror/state";
import { type Command, EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { highlightActiveLineGutter, lineNumbers } from "@codemirror/view";
import { runProject } from "../open/current";
import { languageOf } from "../project/names";
import { completion } from "./answers/completion";
import { diagnostics } from "./answers/diagnostics";
import { format } from "./answers/format";
import { hover } from "./answers/hover";
import { hangingIndent } from "./hanging-indent";
import { syntaxFor } from "./syntax";

const runCommand: Command = () => {
  runProject();
  return true;
};

const formatCommand: Command = (view) => {
  void format(view);
  return true;
};

export function setupFor(file: string): Extension {
  const massOnly = [
    hover(file),
    completion(file),
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      { key: "Shift-Alt-f", mac: "Shift-Mod-f", run: formatCommand },
    ]),
  ];
  return [
    EditorView.contentAttributes.of({ "aria-label": `The text of ${file}` }),
    syntaxFor(file),
    diagnostics(file),
    languageOf(file) === "mass" ? massOnly : [],
    lineNumbers(),
    hangingIndent,
    highlightActiveLineGutter(),
    highlightSpecialChars(),
    history(),
    indentUnit.of("    "),
    indentOnInput(),
    bracketMatching(),
    closeBrackets(),
    search({ top: true }),
    keymap.of([
      { key: "Mod-Enter", run: runCommand },
      { key: "F8", run: nextDiagnostic },
      ...closeBracketsKeymap,
      ...defaultKeymap,
      ...historyKeymap,
      ...searchKeymap,
    ]),
  ];
}
