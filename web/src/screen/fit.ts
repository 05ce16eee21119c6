// Sizes the terminal.
//
// A run keeps its columns and rows, so it is the font that adapts to the room on the page. Most
// programs use only the top left of their terminal. For as long as one does, that corner alone is
// shown, which lets it be much larger.

import type { Terminal } from "@xterm/xterm";
import type { TerminalSize } from "../engine";
import { FONT } from "./terminal";

const LARGEST_FONT_PX = 19;
const SMALLEST_FONT_PX = 5;
const CORNER: TerminalSize = { columns: 66, rows: 15 };

export function cornerOf({ columns, rows }: TerminalSize): TerminalSize {
  return { columns: Math.min(columns, CORNER.columns), rows: Math.min(rows, CORNER.rows) };
}

/** Whether a terminal has anything outside its corner. */
export function exceedsCorner({ buffer, rows }: Terminal): boolean {
  const { type, baseY, cursorY } = buffer.active;
  // The cursor shows where a line will be typed, but a full-screen game leaves it anywhere.
  if (type === "normal" && baseY + cursorY >= CORNER.rows) return true;
  for (let row = 0; row < rows; row++) {
    const firstOutside = row < CORNER.rows ? CORNER.columns : 0;
    if (buffer.active.getLine(row)?.translateToString(false, firstOutside).trim()) return true;
  }
  return false;
}

/** The size for a new run. It holds for the whole run, so it depends on no layout of the page. */
export function sizeForWindow(): TerminalSize {
  return window.innerWidth < 600 ? { columns: 48, rows: 22 } : { columns: 80, rows: 24 };
}

/** The largest font with which a terminal of this size fits into a box. */
export function fontToFit(size: TerminalSize, box: DOMRectReadOnly): number {
  const cell = cellOfUnitFont();
  // The emulator rounds the height of a row up to a whole pixel.
  const rowHeight = Math.floor(box.height / size.rows) - 0.5;
  const fitting = Math.min(box.width / size.columns / cell.width, rowHeight / cell.height);
  return Math.max(SMALLEST_FONT_PX, Math.min(LARGEST_FONT_PX, Math.floor(fitting * 4) / 4));
}

function cellOfUnitFont(): { width: number; height: number } {
  const samplePx = 100;
  const context = document.createElement("canvas").getContext("2d");
  if (!context) return { width: 0.6, height: 1.2 };
  context.font = `${samplePx}px ${FONT}`;
  const sample = context.measureText("W");
  const height = sample.fontBoundingBoxAscent + sample.fontBoundingBoxDescent;
  return { width: sample.width / samplePx, height: height / samplePx };
}
