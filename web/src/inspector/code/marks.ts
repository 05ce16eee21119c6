// Draws what has become of each operand.
//
// A symbol stands in front of every operand that has been reached, so no mark relies on its colour.
// Operands nest, and tints on top of each other would be mud, so only the innermost get a tint.

import type { Range as DecoratedRange, Text } from "@codemirror/state";
import { Decoration, type DecorationSet, WidgetType } from "@codemirror/view";
import type { Guard, Mark, MarkedRange, Range } from "../../engine";

/** The same symbols as in `mass debug`. An operand that is still to come stays plain. */
export const SYMBOLS: Record<Mark, string> = {
  true: "✓",
  false: "✗",
  skipped: "»",
  running: "▸",
  toCome: "",
};

export interface Highlights {
  operands: readonly MarkedRange[];
  guards: readonly Guard[];
  /** The expression that the run stands just after. */
  current: Range | null;
}

class Inlay extends WidgetType {
  constructor(
    readonly text: string,
    readonly className: string,
  ) {
    super();
  }

  override eq(other: Inlay): boolean {
    return other.text === this.text && other.className === this.className;
  }

  override toDOM(): HTMLElement {
    const element = document.createElement("span");
    element.textContent = this.text;
    element.className = this.className;
    return element;
  }

  override ignoreEvent(): boolean {
    return false;
  }
}

export function decorate(text: Text, { operands, guards, current }: Highlights): DecorationSet {
  const decorations = [
    ...operands.flatMap((operand, index) => decorateOperand(text, operand, operands[index + 1])),
    ...guards.map(decorateGuard),
  ];
  if (current) {
    decorations.push(
      Decoration.line({ class: "current-line" }).range(text.lineAt(current.from).from),
    );
    if (isShort(text, current) && !guards.some((guard) => guard.isCurrent)) {
      decorations.push(Decoration.mark({ class: "current" }).range(current.from, current.to));
    }
  }
  return Decoration.set(decorations, true);
}

function decorateOperand(
  text: Text,
  operand: MarkedRange,
  next: MarkedRange | undefined,
): DecoratedRange<Decoration>[] {
  const { from, to, mark } = operand;
  if (mark === "toCome" || from === to) return [];
  const symbol = Decoration.widget({
    widget: new Inlay(SYMBOLS[mark], `symbol ${mark}`),
    side: -2,
  });
  const isInnermost = !next || next.from >= to;
  if (mark !== "skipped" && !(isInnermost && isShort(text, operand))) return [symbol.range(from)];
  return [symbol.range(from), Decoration.mark({ class: `operand ${mark}` }).range(from, to)];
}

function decorateGuard({ at, text, mark, isCurrent }: Guard): DecoratedRange<Decoration> {
  const className = `guard ${mark}${isCurrent ? " current" : ""}`;
  return Decoration.widget({ widget: new Inlay(SYMBOLS[mark] + text, className), side: -1 }).range(
    at,
  );
}

/** A tint or a line under a whole block would only hide what is in it. */
function isShort(text: Text, { from, to }: Range): boolean {
  return from < to && text.lineAt(to).number - text.lineAt(from).number <= 1;
}
