// The ways through a run, which the buttons and the keys share.

import type { IconName } from "../controls/Icon";
import type { Move } from "../engine";
import { session } from "../shell/services";
import { codeView, mode, showView } from "../shell/views";

export interface Command {
  name: string;
  explanation: string;
  icon: IconName;
  /** The key that gives it. These are the keys of `mass debug`, where that has the command. */
  key: string;
  isPossible(): boolean;
  give(): void;
}

const canGoOn = (): boolean => session.run.value !== null && session.status.value !== "ended";
const canGoBack = (): boolean => session.progress.value.step > 0;

function forwards(move: () => Move): Pick<Command, "isPossible" | "give"> {
  return { isPossible: canGoOn, give: () => inspectAfter(move()) };
}

function backwards(move: () => Move): Pick<Command, "isPossible" | "give"> {
  return { isPossible: canGoBack, give: () => inspectAfter(move()) };
}

function inspectAfter(move: Move): void {
  showView("inspect");
  void session.move(move);
}

/** Some operands are only in the expansion, so a move passes over them while it is not shown. */
function nextOperand(): Move {
  return { kind: codeView.value === "expansion" ? "operand" : "sourceOperand" };
}

function previousOperand(): Move {
  return { kind: codeView.value === "expansion" ? "operandBack" : "sourceOperandBack" };
}

export const COMMANDS = {
  pause: {
    name: "Pause",
    explanation: "Pause, and look inside the machine",
    icon: "pause",
    key: "p",
    isPossible: () => session.isMoving.value,
    give: () => {
      if (mode.value === "play") showView("inspect");
      void session.pause();
    },
  },
  continue: {
    name: "Continue",
    explanation: "Run on to a breakpoint or the end",
    icon: "play",
    key: "c",
    isPossible: canGoOn,
    give: () => void session.move({ kind: "continue" }),
  },
  reverseContinue: {
    name: "Last breakpoint",
    explanation: "Run backwards to a breakpoint or the start",
    icon: "rewind",
    key: "r",
    ...backwards(() => ({ kind: "reverseContinue" })),
  },
  step: {
    name: "Step",
    explanation: "Forward by one call, return or write",
    icon: "step",
    key: "s",
    ...forwards(() => ({ kind: "step" })),
  },
  back: {
    name: "Step back",
    explanation: "Back by one call, return or write",
    icon: "stepBack",
    key: "b",
    ...backwards(() => ({ kind: "back" })),
  },
  operand: {
    name: "Operand",
    explanation: "Forward by one operand of && or ||",
    icon: "right",
    key: "o",
    ...forwards(nextOperand),
  },
  operandBack: {
    name: "Operand back",
    explanation: "Back by one operand of && or ||",
    icon: "left",
    key: "O",
    ...backwards(previousOperand),
  },
  next: {
    name: "Over",
    explanation: "Forward by one step, passing over a whole call",
    icon: "over",
    key: "n",
    ...forwards(() => ({ kind: "next" })),
  },
  finish: {
    name: "Out",
    explanation: "Forward until the running call returns",
    icon: "out",
    key: "f",
    ...forwards(() => ({ kind: "finish" })),
  },
  slowMotion: {
    name: "Slow motion",
    explanation: "Play the operands one by one",
    icon: "slow",
    key: "m",
    isPossible: canGoOn,
    give: () => {
      showView("inspect");
      if (session.status.value === "slowMotion") void session.pause();
      else void session.playSlowly(nextOperand);
    },
  },
} satisfies Record<string, Command>;
