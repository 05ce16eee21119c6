/** What the editor is told about a text. */

import type { Place, Range } from "./project";

export interface Diagnostic {
  severity: "error" | "warning";
  place: Place;
  message: string;
  /** What to do about it. */
  hint: string | null;
  /** A second piece of source, and what it has to do with the first. */
  related: { place: Place; message: string } | null;
}

export type TokenKind =
  | "comment"
  | "keyword"
  | "builtIn"
  /** A name that is followed by `(`. */
  | "call"
  | "name"
  | "number"
  | "string"
  /** `&&` and `||`. */
  | "logic"
  | "operator"
  | "punctuation"
  | "invalid";

export interface Token extends Range {
  kind: TokenKind;
}

export interface Hover extends Range {
  /** Paragraphs, `code` and fenced blocks. It quotes the program, so it must be shown as text. */
  markdown: string;
}

export type NameKind =
  | "state"
  | "macro"
  | "constant"
  | "enumConstant"
  | "cell"
  | "array"
  | "option"
  | "record"
  | "field"
  | "module"
  | "parameter"
  | "local"
  | "test"
  | "builtIn"
  | "keyword";

export interface Completion {
  name: string;
  kind: NameKind;
  /** How it is declared, in one line. */
  declaration: string;
  comment: string;
}
