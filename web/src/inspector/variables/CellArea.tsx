import type { ComponentChildren, VNode } from "preact";

interface Props {
  label: string;
  children: ComponentChildren;
}

const MOVES = new Map([
  ["ArrowUp", { rows: -1, columns: 0 }],
  ["ArrowDown", { rows: 1, columns: 0 }],
  ["ArrowLeft", { rows: 0, columns: -1 }],
  ["ArrowRight", { rows: 0, columns: 1 }],
]);

/**
 * The body of a pane with hundreds of buttons. It is one stop for the Tab key, and the arrow keys
 * move among the buttons in its elements that have `data-row`.
 */
export function CellArea({ label, children }: Props): VNode {
  return (
    <div
      class="pane-body"
      role="group"
      aria-label={`${label}. The arrow keys choose a cell, and Enter goes to its last write.`}
      tabIndex={0}
      onKeyDown={(event) => {
        const move = MOVES.get(event.key);
        if (!move) return;
        event.preventDefault();
        neighbourOfFocus(event.currentTarget, move)?.focus();
      }}
    >
      {children}
    </div>
  );
}

function neighbourOfFocus(
  area: HTMLElement,
  move: { rows: number; columns: number },
): HTMLElement | undefined {
  const rows = Array.from(area.querySelectorAll("[data-row]:has(button)"), (row) => [
    ...row.querySelectorAll("button"),
  ]);
  const hasFocus = (button: Element): boolean => button === document.activeElement;
  const row = rows.findIndex((buttons) => buttons.some(hasFocus));
  if (row < 0) return rows[0]?.[0];

  const column = rows[row]?.findIndex(hasFocus) ?? 0;
  const buttons = rows[row + move.rows] ?? [];
  return buttons[Math.min(column + move.columns, buttons.length - 1)];
}
