// Which views of the page are shown.

import { batch, signal } from "@preact/signals";

/** The page has three layouts. The terminal is part of each. */
export type Mode = "play" | "inspect" | "edit";

/** The forms in which the inspector shows the program. */
export type CodeView = "source" | "preprocessed" | "expansion";

/** The two views that share a pane even in a wide window. */
export type Diagram = "states" | "array";

/** The views of the machine. A narrow window shows one of them at a time. */
export type MachineView = "mass" | "stack" | Diagram;

export type View = Mode | CodeView | MachineView;

export const mode = signal<Mode>("play");
export const codeView = signal<CodeView>("source");
export const machineView = signal<MachineView>("mass");
export const diagram = signal<Diagram>("states");

/** Brings a view onto the page, in whichever layout has it. */
export function showView(view: View): void {
  batch(() => {
    switch (view) {
      case "play":
      case "inspect":
      case "edit":
        mode.value = view;
        break;
      case "source":
      case "preprocessed":
      case "expansion":
        mode.value = "inspect";
        codeView.value = view;
        break;
      default:
        mode.value = "inspect";
        machineView.value = view;
        if (view === "states" || view === "array") diagram.value = view;
    }
  });
}

const wideWindow = matchMedia("(width >= 960px)");

/** Whether the panes stand side by side. `shell.css` has the same limit. */
export const isWide = signal(wideWindow.matches);
wideWindow.addEventListener("change", () => (isWide.value = wideWindow.matches));
