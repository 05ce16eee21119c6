import { StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { c } from "@codemirror/legacy-modes/mode/clike";
import type { Extension } from "@codemirror/state";
import { tagHighlighter, tags } from "@lezer/highlight";

const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.meta, tags.typeName], class: "syntax-keyword" },
  { tag: tags.comment, class: "syntax-comment" },
  { tag: tags.string, class: "syntax-string" },
  { tag: [tags.number, tags.atom], class: "syntax-number" },
  { tag: tags.definition(tags.variableName), class: "syntax-name" },
]);

export const cSyntax: Extension = [StreamLanguage.define(c), syntaxHighlighting(highlighter)];
