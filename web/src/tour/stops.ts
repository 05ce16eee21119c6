// What the tour says and does. Its programs are the tutorial's, and the puzzle.

import { tutorialProject } from "../examples/tutorial";
import { bundledProject, type Project } from "../project/project";
import type { View } from "../shell/views";
import { COMMANDS } from "../transport/commands";
import { goOn, pause, play, runOn, toLastWrite, toStart, toStep, undoWrite } from "./moves";

export interface Stop {
  readonly title: string;
  readonly pages: readonly Page[];
}

export interface Page {
  /** It may have `code` in backquotes. */
  readonly text: string;
  readonly project: Project;
  readonly views: readonly View[];
  /** Brings the run to where the text finds it. */
  readonly prepare: () => Promise<void> | void;
  /** The one thing to try on this page. */
  readonly action: { readonly label: string; readonly perform: () => Promise<void> | void };
}

const hello = tutorialProject("hello.mass");
const square = tutorialProject("square.mass");
const launch = tutorialProject("launch.mass");
const named = tutorialProject("named.mass");
const collatz = tutorialProject("collatz.mass");
const puzzle = bundledProject("puzzle", ["3"], "7");

/** A step at which `collatz` is in its `for` loop. */
const IN_FIRST_LOOP = 7;

export const STOPS: readonly Stop[] = [
  {
    title: "One expression",
    pages: [
      {
        text:
          "A MASS program is a single expression of `&&` and `||`, and to run it is to work that " +
          "expression out. This one is paused before its first operand. Press the button a few " +
          "times, and watch the code and the screen.",
        project: hello,
        views: ["source"],
        prepare: toStart,
        action: { label: "Next operand", perform: () => goOn(COMMANDS.operand) },
      },
      {
        text:
          "Each `print` gave 0, which is false, so `||` went on to its right side. That is why " +
          "you can read `x || y` as “x, and then y”. The machine runs backwards too. Go back a few " +
          "times, and the words leave the screen again.",
        project: hello,
        views: ["source"],
        prepare: runOn,
        action: { label: "Go back an operand", perform: () => COMMANDS.operandBack.give() },
      },
    ],
  },
  {
    title: "The MASS",
    pages: [
      {
        text:
          "All of a program’s data lives in one array of numbers, the MASS. `W(0, 12)` writes 12 " +
          "into cell 0, and `R(0)` reads it. Take a step to see the cell flash, and another to " +
          "print its square.",
        project: square,
        views: ["source", "mass"],
        prepare: toStart,
        action: { label: "Take a step", perform: () => goOn(COMMANDS.step) },
      },
      {
        text:
          "The run is over, and cell 0 holds 12. Who put that there? The machine remembers. In " +
          "any program, a click on a cell takes you back to the moment when it was last written.",
        project: square,
        views: ["source", "mass"],
        prepare: runOn,
        action: {
          label: "Who wrote cell 0?",
          perform: () => toLastWrite(0),
        },
      },
    ],
  },
  {
    title: "States",
    pages: [
      {
        text:
          "`f(n)` works the whole expression out again, with `a` set to n. A run starts with `a` " +
          "at 1. `a - 2` is false only when `a` is 2, so only then does the rest of its line run. " +
          "Such a part is a state. Watch the other states being skipped.",
        project: launch,
        views: ["source", "mass"],
        prepare: toStart,
        action: { label: "Play it slowly", perform: () => goOn(COMMANDS.slowMotion) },
      },
      {
        text:
          "With `do` you can write a state without its test of `a`, and give it a name. This is " +
          "the same countdown, and the States view is its map. An arrow is a call, and the running " +
          "state is lit. Take a few steps to follow the run.",
        project: named,
        views: ["source", "states"],
        prepare: toStart,
        action: { label: "Take a step", perform: () => goOn(COMMANDS.step) },
      },
    ],
  },
  {
    title: "A loop is a tail call",
    pages: [
      {
        text:
          "The machine has no jump, so `count` repeats by calling itself. That call is the last " +
          "thing it does, a tail call, so it takes the place of its caller. Watch the stack: " +
          "however long the countdown, `count` is never on it twice.",
        project: named,
        views: ["source", "stack"],
        prepare: toStart,
        action: { label: "Play it slowly", perform: () => goOn(COMMANDS.slowMotion) },
      },
      {
        text:
          "You can also write `for`, `while` and `if`, as this program does. They are only " +
          "shorthand. You are looking at what they expand to: each loop is a state that ends in " +
          "`f(a)`, a call of itself. The Source tab has the program as it was written.",
        project: collatz,
        views: ["expansion", "states"],
        prepare: () => toStep(IN_FIRST_LOOP),
        action: { label: "Play it slowly", perform: () => goOn(COMMANDS.slowMotion) },
      },
    ],
  },
  {
    title: "The puzzle",
    pages: [
      {
        text:
          "A whole game is made the same way. Put the tiles in order, with the hole last. The " +
          "arrow keys move the hole. Make a few moves, or let the game’s own solver make them.",
        project: puzzle,
        views: ["play"],
        prepare: play,
        action: { label: "Solve it for me", perform: () => play("s") },
      },
      {
        text:
          "All that you just played is on the timeline. Drag it, and the board goes back with " +
          "you. Then make something of your own: Edit shows the code of any program, and Share " +
          "turns it into a link.",
        project: puzzle,
        views: ["source", "mass"],
        prepare: pause,
        action: { label: "Take back a move", perform: () => undoWrite("history.move_count") },
      },
    ],
  },
];
