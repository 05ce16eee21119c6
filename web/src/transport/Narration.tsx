import type { VNode } from "preact";
import type { Moment, StepEvent, Stop } from "../engine";
import type { Project } from "../project/project";
import type { Status } from "../run/session";
import { session } from "../shell/services";
import { codeView, mode } from "../shell/views";

/** One sentence on what the run has just done, or on how to take part in it. */
export function Narration({ project }: { project: Project }): VNode {
  const status = session.status.value;
  const stop = session.lastStop.value;
  const tellsSteps = mode.value === "inspect" && status !== "running";
  return (
    <p class="narration" aria-live={status === "slowMotion" ? "off" : "polite"}>
      {tellsSteps ? stop && <Account stop={stop} /> : <Advice status={status} project={project} />}
    </p>
  );
}

function Advice({ status, project }: { status: Status; project: Project }): VNode | null {
  if (hasChangedSinceStart(project)) {
    return (
      <span>
        Press <strong>Run</strong>
        <span class="keyboard-advice">
          , or <kbd>Ctrl-Enter</kbd> in the editor,
        </span>{" "}
        to try your changes.
      </span>
    );
  }
  switch (status) {
    case "running":
      return (
        <span class="muted keyboard-advice">
          Keys go to the program while its screen has the focus. <kbd>Tab</kbd> leaves the screen,
          and <kbd>Ctrl-C</kbd> pauses.
        </span>
      );
    case "paused":
      return (
        <span class="muted">The program is paused, and takes no keys until you continue.</span>
      );
    case "ended":
      return (
        <span class="muted">Drag the timeline to go back, or step through it in Inspect.</span>
      );
    default:
      return null;
  }
}

function hasChangedSinceStart({ files, main, data }: Project): boolean {
  const started = session.project.value;
  return (
    started !== null && (started.files !== files || started.main !== main || started.data !== data)
  );
}

function Account({ stop: { reason, moment } }: { stop: Stop }): VNode {
  if (reason === "neverWritten") return <>That cell has not been written since the start.</>;
  return (
    <>
      {reason === "breakpoint" && <strong>Breakpoint. </strong>}
      {describeMoment(moment)}
    </>
  );
}

function describeMoment({ step, operand, description, event, ending }: Moment): VNode {
  if (operand) {
    const text = codeView.value === "source" ? (operand.written ?? operand.text) : operand.text;
    const truth = String(operand.value !== 0n);
    const skipped = operand.skips === 1 ? "1 operand is" : `${operand.skips} operands are`;
    return (
      <>
        <code class="quotation">{text}</code> is {String(operand.value)}, which is{" "}
        <strong class={truth}>{truth}</strong>
        {operand.skips > 0 && `, so ${skipped} skipped`}.
      </>
    );
  }
  if (description) return <code>{description}</code>;
  if (event) return describeEvent(event);
  if (ending) return <>The run ends here.</>;
  return step === 0 ? (
    <>Nothing has run yet.</>
  ) : (
    <>The program waits for a key or for the clock.</>
  );
}

function describeEvent(event: StepEvent): VNode {
  switch (event.kind) {
    case "call":
      return <>A call of state {event.state} runs the expression from its top.</>;
    case "tail":
      return <>A tail call of state {event.state} takes the place of the running call.</>;
    case "return":
      return (
        <>
          The call returns <strong class={String(event.truth)}>{String(event.truth)}</strong>.
        </>
      );
    case "write":
      return (
        <>
          <code>{event.name}</code> was {String(event.old)} and is now{" "}
          <strong>{String(event.new)}</strong>.
        </>
      );
    case "host":
      return (
        <>
          The host answers <code>{event.name}</code> with {String(event.value)}.
        </>
      );
  }
}
