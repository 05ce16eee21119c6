import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { Icon } from "../controls/Icon";
import type { Project } from "../project/project";
import { session } from "../shell/services";
import { mode } from "../shell/views";
import { type Command, COMMANDS } from "./commands";
import { Narration } from "./Narration";
import { listenForShortcuts } from "./shortcuts";
import { Timeline } from "./Timeline";
import "./transport.css";

const SLOW_MOTION_RATES = [1, 2, 5, 20];

/** The controls that move the run, with its timeline. */
export function Transport({ project }: { project: Project }): VNode {
  useEffect(listenForShortcuts, []);
  const isUnderWay = session.isMoving.value || session.status.value === "starting";
  return (
    <section class="transport" aria-label="Moving through the run">
      <CommandButton command={isUnderWay ? COMMANDS.pause : COMMANDS.continue} class="primary" />
      <Timeline />
      {mode.value === "inspect" && <StepButtons />}
      <Narration project={project} />
    </section>
  );
}

function StepButtons(): VNode {
  return (
    <div class="step-buttons">
      <CommandButton command={COMMANDS.reverseContinue} class="icon-only" />
      <div class="joined">
        <CommandButton command={COMMANDS.back} class="icon-only" />
        <CommandButton command={COMMANDS.step} class="icon-last" />
      </div>
      <div class="joined">
        <CommandButton command={COMMANDS.operandBack} class="icon-only" />
        <CommandButton command={COMMANDS.operand} class="icon-last" />
      </div>
      <div class="joined optional">
        <CommandButton command={COMMANDS.next} />
        <CommandButton command={COMMANDS.finish} />
      </div>
      <div class="joined slow-motion">
        <CommandButton command={COMMANDS.slowMotion} isOn={session.status.value === "slowMotion"} />
        <select
          class="optional"
          aria-label="Operands per second"
          title="Operands per second"
          value={session.slowMotionRate.value}
          onChange={(event) => (session.slowMotionRate.value = Number(event.currentTarget.value))}
        >
          {SLOW_MOTION_RATES.map((rate) => (
            <option key={rate} value={rate}>
              {rate}/s
            </option>
          ))}
        </select>
      </div>
    </div>
  );
}

interface ButtonProps {
  command: Command;
  class?: string;
  isOn?: boolean;
}

function CommandButton({ command, class: className, isOn }: ButtonProps): VNode {
  const isPossible = command.isPossible();
  const key = mode.value === "inspect" ? ` (${command.key})` : "";
  return (
    <button
      class={className}
      title={command.explanation + key}
      aria-label={command.name}
      aria-pressed={isOn}
      // A button that became `disabled` at the end of the run would drop the focus.
      aria-disabled={!isPossible}
      onClick={(event) => {
        if (!isPossible) return;
        command.give();
        // Whoever clicks on Continue wants to play on. A key press leaves the focus where it is.
        if (command === COMMANDS.continue && event.detail > 0) session.screen.focus();
      }}
    >
      <Icon name={command.icon} />
      <span>{command.name}</span>
    </button>
  );
}
