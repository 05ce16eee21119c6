// Which views of the page are shown.

import { batch, signal } from "@preact/signals";

/** The page has three layouts. The terminal is part of each. */
export type Mode = "play" | "inspect" | "edit";

/** The forms in which the inspector shows the program. */
export type CodeView = "source" | "preprocessed" | "expansion";

/** The views of the machine. A wide window has room for several of them at once. */
export type MachineView = "mass" | "stack" | "array" | "states";

export type View = Mode | CodeView | MachineView;

export const mode = signal<Mode>("play");
export const codeView = signal<CodeView>("source");
export const machineView = signal<MachineView>("mass");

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
    }
  });
}
