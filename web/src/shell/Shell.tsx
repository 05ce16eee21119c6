import { useSignalEffect } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import "../styles/base.css";
import { lazy } from "../controls/lazy";
import { Tabs } from "../controls/Tabs";
import type { Project } from "../project/project";
import { Player } from "../screen/Player";
import { Transport } from "../transport/Transport";
import { Introduction } from "./Introduction";
import logo from "./logo.svg";
import { Notice, notify } from "./Notice";
import { RunBar } from "./RunBar";
import { session } from "./services";
import { restoreTheme, ThemeButton } from "./ThemeButton";
import { mode, showView } from "./views";
import "./shell.css";

const Inspector = lazy(async () => (await import("../inspector/Inspector")).Inspector);

interface Props {
  /** The current project, whose title, arguments and seed stand above the terminal. */
  project: Project;
  /** Runs the current project from its start, and says whether it could. */
  onRun: () => boolean;
  /** Buttons for the header. */
  actions: ComponentChildren;
  /** What the first screen offers below the terminal. */
  suggestions: ComponentChildren;
  /** The editor's pane. It is rendered only in the layout for editing. */
  editor: ComponentChildren;
  /** The tour's panel, which stands below the header in every layout. */
  tour: ComponentChildren;
}

const MODES = [
  { id: "play", title: "Play" },
  { id: "inspect", title: "Inspect" },
  { id: "edit", title: "Edit" },
] as const;

/** The frame of the page: its header, and the places of all other parts. */
export function Shell({ project, onRun, actions, suggestions, editor, tour }: Props): VNode {
  useLayoutEffect(restoreTheme, []);
  useSignalEffect(focusNewGame);
  useSignalEffect(revealBreakpoint);
  useSignalEffect(explainRefusedMove);

  function restart(): void {
    // Beside the editor, it is the recording's program that runs, with any changes to it.
    const recording = mode.value === "edit" ? null : session.recording.value;
    if (recording) void session.replay(recording);
    if (recording || onRun()) session.screen.focus();
  }

  return (
    <div class="shell" data-mode={mode.value} data-moving={String(session.isMoving.value)}>
      <header class="masthead">
        <h1>
          <img src={logo} alt="" width="20" height="20" /> <span>MASS</span>
        </h1>
        <Tabs label="Layout" tabs={MODES} selected={mode.value} onSelect={showView} />
        <div class="actions">
          {actions}
          <ThemeButton />
        </div>
      </header>
      {tour}
      <main>
        {mode.value === "play" && <Introduction />}
        <RunBar project={project} onRun={restart} />
        {mode.value === "edit" && <div class="editor-place">{editor}</div>}
        <Player session={session} onRestart={restart} />
        {mode.value === "inspect" && <Inspector />}
        <Transport project={project} />
        {mode.value === "play" && <div class="suggestions">{suggestions}</div>}
      </main>
      <Notice />
    </div>
  );
}

/** Gives the keys to a game that has just started. */
function focusNewGame(): void {
  if (session.run.value && mode.peek() === "play") session.screen.focus();
}

function explainRefusedMove(): void {
  if (session.refusal.value) notify(session.refusal.value.message);
}

function revealBreakpoint(): void {
  if (session.lastStop.value?.reason === "breakpoint") showView("inspect");
}
