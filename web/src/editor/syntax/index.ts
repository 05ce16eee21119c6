import type { Extension } from "@codemirror/state";
import { languageOf } from "../../project/names";
import { cSyntax } from "./c";
import { massSyntax } from "./mass";
import "./syntax.css";

/** Highlighting and indentation for a CodeMirror view of the file called `name`. */
export function syntaxFor(name: string): Extension {
  return languageOf(name) === "c" ? cSyntax : massSyntax;
}
