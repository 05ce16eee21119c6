import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { Tabs } from "../controls/Tabs";
import type { Project } from "../project/project";
import { Player } from "../screen/Player";
import logo from "./logo.svg";
import { Notice } from "./Notice";
import { session } from "./services";
import { restoreTheme, ThemeButton } from "./ThemeButton";
import { mode, showView } from "./views";
import "../styles/base.css";
import "./shell.css";

interface Props {
  /** The current project, whose title, arguments and seed stand above the terminal. */
  project: Project;
  /** Runs the current project from its start, with these arguments and this seed. */
  onRun: (settings: Pick<Project, "args" | "seed">) => void;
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
  return (
    <div class="shell" data-mode={mode.value}>
      <header class="masthead">
        <h1>
          <img src={logo} alt="" width="20" height="20" /> MASS
        </h1>
        <Tabs label="Layout" tabs={MODES} selected={mode.value} onSelect={showView} />
        <div class="actions">
          {actions}
          <ThemeButton />
        </div>
      </header>
      {tour}
      <main>
        {mode.value === "edit" && <div class="editor-place">{editor}</div>}
        <Player session={session} onRestart={() => onRun(project)} />
        {mode.value === "play" && <div class="suggestions">{suggestions}</div>}
      </main>
      <Notice />
    </div>
  );
}
