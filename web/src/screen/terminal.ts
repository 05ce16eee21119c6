// Makes the page's terminal emulators, and sizes them.

import { type ITheme, Terminal } from "@xterm/xterm";
import type { TerminalSize } from "../engine";
import "@xterm/xterm/css/xterm.css";

const FONT = 'ui-monospace, Menlo, "Cascadia Mono", Consolas, "DejaVu Sans Mono", monospace';
const LARGEST_FONT_PX = 18;
const SMALLEST_FONT_PX = 5;
const SCROLLBACK_LINES = 5000;
const HYPERLINK_CODE = 8;

/** The screen is dark in both themes, so that a program's colours look the same to everyone. */
const THEME: ITheme = {
  background: "#0e0f14",
  foreground: "#e6e7ed",
  cursor: "#a3abff",
  selectionBackground: "#434cc4",
  red: "#ff7b72",
  green: "#63d289",
  yellow: "#f0c05a",
  blue: "#7aa7ff",
  magenta: "#cf9bff",
  cyan: "#5fd0d6",
  brightBlack: "#8a8fa0",
};

export function createTerminal(): Terminal {
  const terminal = new Terminal({ fontFamily: FONT, theme: THEME, scrollback: SCROLLBACK_LINES });
  // Output stays text, so it may not make links.
  terminal.parser.registerOscHandler(HYPERLINK_CODE, () => true);
  return terminal;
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
