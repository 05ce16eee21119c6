import type { VNode } from "preact";
import { Tabs } from "../controls/Tabs";
import type { Run } from "../engine";
import { session } from "../shell/services";
import { diagram, isWide, machineView, type MachineView, showView } from "../shell/views";
import { ArrayPane } from "./array/ArrayPane";
import { CodePane } from "./code/CodePane";
import { type Observation, observe } from "./observation";
import type { PaneProps } from "./pane";
import { selectedFrame } from "./selection";
import { StatesPane } from "./states/StatesPane";
import { useAnswer } from "./use-answer";
import { MassPane } from "./variables/MassPane";
import { StackPane } from "./variables/StackPane";
import "./inspector.css";

const VIEWS: Record<MachineView, { title: string; Pane: (props: PaneProps) => VNode }> = {
  mass: { title: "MASS", Pane: MassPane },
  stack: { title: "Stack", Pane: StackPane },
  states: { title: "States", Pane: StatesPane },
  array: { title: "Array", Pane: ArrayPane },
};

/** The panes that show the machine. Each is a cell of the shell's grid. */
export function Inspector(): VNode {
  const run = session.run.value;
  if (run) return <RunInspector run={run} />;
  const isStarting = session.status.value === "starting";
  return <Placeholder text={isStarting ? "Starting…" : "Run a program to look inside it."} />;
}

function RunInspector({ run }: { run: Run }): VNode {
  const frame = selectedFrame.value;
  const isRunning = session.status.value === "running";
  const seen = useAnswer(run, () => observe(run, isRunning ? 0 : frame, !isRunning), [
    session.progress.value.step,
    session.lastStop.value,
    frame,
    isRunning,
  ]);
  if (!seen) return <Placeholder text="" />;

  const slot = { run, seen };
  return (
    <>
      <CodePane run={run} seen={seen} />
      {isWide.value ? (
        <>
          <Slot area="diagram" views={["states", "array"]} shown={diagram.value} {...slot} />
          <Slot area="mass" views={["mass"]} shown="mass" {...slot} />
          <Slot area="stack" views={["stack"]} shown="stack" {...slot} />
        </>
      ) : (
        <Slot
          area="diagram"
          views={["mass", "stack", "states", "array"]}
          shown={machineView.value}
          {...slot}
        />
      )}
    </>
  );
}

interface SlotProps {
  area: string;
  /** The views that take turns in this place. */
  views: MachineView[];
  shown: MachineView;
  run: Run;
  seen: Observation;
}

function Slot({ area, views, shown, run, seen }: SlotProps): VNode {
  const { title, Pane } = VIEWS[shown];
  const tabs = views.map((id) => ({ id, title: VIEWS[id].title }));
  return (
    <section class="pane inspector-pane" style={{ gridArea: area }} aria-label={title}>
      <div class="pane-title">
        {views.length > 1 ? (
          <Tabs label="View" tabs={tabs} selected={shown} onSelect={showView} />
        ) : (
          <h3>{title}</h3>
        )}
      </div>
      <Pane run={run} seen={seen} />
    </section>
  );
}

function Placeholder({ text }: { text: string }): VNode {
  return <p class="pane inspector-placeholder muted">{text}</p>;
}
