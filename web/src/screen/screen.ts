// The program's screen.
//
// It has two terminal emulators. The present one gets each byte of output once, so it keeps the
// scrollback and the modes that the program has set. When the run goes back, the past one covers it
// with the picture that the engine draws for that step.

import type { Terminal } from "@xterm/xterm";
import type { TerminalSize } from "../engine";
import { cornerOf, exceedsCorner, fontToFit, sizeForWindow } from "./fit";
import { withOneIntensity } from "./intensity";
import { createTerminal } from "./terminal";

export interface Keyboard {
  /** While this is false, the page gets the keys that are pressed in the terminal. */
  takesKeys(): boolean;
  onKeys(text: string): void;
  onInterrupt(): void;
}

/** Unlike the emulator's `reset`, this code takes effect after the output that is still queued. */
const RESET = "\x1bc";
const CTRL_C = "\x03";

export class Screen {
  readonly #present = createTerminal();
  readonly #past = createTerminal();
  readonly #presentLayer = document.createElement("div");
  readonly #pastLayer = document.createElement("div");
  #size = sizeForWindow();
  #showsCorner = true;
  #box: DOMRectReadOnly | undefined;

  constructor(keyboard: Keyboard) {
    this.#pastLayer.inert = true;
    this.showPresent();
    this.#present.attachCustomKeyEventHandler((event) => {
      const copies = event.ctrlKey && event.key === "c" && this.#present.hasSelection();
      // Tab always leaves the terminal, so the focus is never trapped. Ctrl-I types a tab.
      return keyboard.takesKeys() && event.key !== "Tab" && !copies;
    });
    this.#present.onWriteParsed(() => {
      if (this.#showsCorner && exceedsCorner(this.#present)) this.#showCorner(false);
    });
    this.#present.onData((text) => {
      if (text === CTRL_C) keyboard.onInterrupt();
      else if (keyboard.takesKeys()) keyboard.onKeys(text);
    });
  }

  /** Puts the screen into an element, which it fills from then on. */
  attach(parent: HTMLElement): void {
    parent.append(this.#presentLayer, this.#pastLayer);
    this.#present.open(this.#presentLayer);
    this.#past.open(this.#pastLayer);
    this.#present.textarea?.setAttribute("aria-label", "The program's terminal. Tab leaves it.");
    new ResizeObserver(([entry]) => {
      this.#box = entry?.contentRect;
      this.#fit();
    }).observe(parent);
  }

  /** Clears the screen for a new run, and gives the size that the run will have. */
  reset(): TerminalSize {
    this.#size = sizeForWindow();
    for (const terminal of this.#terminals) {
      terminal.write(RESET);
      terminal.resize(this.#size.columns, this.#size.rows);
    }
    // What the last run left in the queue must not count as this run's output.
    this.#present.write("", () => this.#showCorner(true));
    this.showPresent();
    return this.#size;
  }

  /** Settles when the output has been taken, which is what holds a flood back. */
  write(output: Uint8Array): Promise<void> {
    this.showPresent();
    return new Promise((taken) => this.#present.write(output, taken));
  }

  showPresent(): void {
    this.#show(this.#presentLayer, this.#pastLayer);
  }

  /** Shows an earlier screen, given as the escape codes that draw it. */
  showPast(picture: string): void {
    this.#past.write(RESET + withOneIntensity(picture));
    this.#show(this.#pastLayer, this.#presentLayer);
  }

  /** Acts as if keys had been pressed. */
  press(text: string): void {
    this.#present.input(text);
  }

  /** Brings the terminal into view. It gets the keys too, unless that would raise a keyboard. */
  focus(): void {
    this.#presentLayer.scrollIntoView({ block: "nearest" });
    if (!matchMedia("(pointer: coarse)").matches) this.raiseKeyboard();
  }

  raiseKeyboard(): void {
    this.#present.focus();
  }

  /** Has new output read aloud. It is off at first, because it slows the terminal down. */
  enableScreenReader(): void {
    this.#present.options.screenReaderMode = true;
  }

  get #terminals(): Terminal[] {
    return [this.#present, this.#past];
  }

  #show(front: HTMLElement, back: HTMLElement): void {
    front.className = "screen-layer";
    back.className = "screen-layer covered";
  }

  #showCorner(showsCorner: boolean): void {
    this.#showsCorner = showsCorner;
    this.#fit();
  }

  #fit(): void {
    if (!this.#box?.width) return;
    const shown = this.#showsCorner ? cornerOf(this.#size) : this.#size;
    const fontSize = fontToFit(shown, this.#box);
    // The whole terminal is centred, so half of what is cut off moves the rest to the middle.
    const right = 50 * (1 - shown.columns / this.#size.columns);
    for (const terminal of this.#terminals) {
      terminal.options.fontSize = fontSize;
      terminal.element?.style.setProperty("translate", `${right}%`);
    }
  }
}
