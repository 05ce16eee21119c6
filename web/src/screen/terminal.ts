import { type ITheme, Terminal } from "@xterm/xterm";
import "@xterm/xterm/css/xterm.css";

export const FONT = 'ui-monospace, Menlo, "Cascadia Mono", Consolas, "DejaVu Sans Mono", monospace';
const SCROLLBACK_LINES = 5000;
const HYPERLINK_CODE = 8;

/** The screen is dark in both themes, so that a program's colours look the same to everyone. */
const THEME: ITheme = {
  background: "#0e0f14",
  foreground: "#e6e7ed",
  cursor: "#a3abff",
  selectionBackground: "#434cc4",
  black: "#0e0f14",
  red: "#ff7b72",
  green: "#63d289",
  yellow: "#f0c05a",
  blue: "#7aa7ff",
  magenta: "#cf9bff",
  cyan: "#5fd0d6",
  brightBlack: "#8a8fa0",
};

export function createTerminal(): Terminal {
  const terminal = new Terminal({
    fontFamily: FONT,
    theme: THEME,
    scrollback: SCROLLBACK_LINES,
    drawBoldTextInBrightColors: false,
  });
  // Output stays text, so it may not make links.
  terminal.parser.registerOscHandler(HYPERLINK_CODE, () => true);
  return terminal;
}
