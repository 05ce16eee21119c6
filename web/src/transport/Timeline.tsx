import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { oneAtATime } from "../run/one-at-a-time";
import { session } from "../shell/services";

const enqueue = oneAtATime();

const count = new Intl.NumberFormat("en");

/** The run so far, with a handle at the current step. */
export function Timeline(): VNode {
  // The handle stays under the pointer while the run is still on its way there.
  const wanted = useSignal<number | null>(null);
  const { step, furthestStep } = session.progress.value;

  function goTo(target: number): void {
    wanted.value = target;
    enqueue(async () => {
      await session.move({ kind: "goto", step: target });
      if (wanted.value === target) wanted.value = null;
    });
  }

  const position = `step ${count.format(step)} of ${count.format(furthestStep)}`;
  return (
    <div class="timeline">
      <input
        type="range"
        aria-label="Timeline"
        // A screen reader would never finish saying a number that changes ten times a second.
        aria-valuetext={session.status.value === "running" ? "running" : position}
        min={0}
        max={furthestStep}
        value={wanted.value ?? step}
        disabled={!session.run.value}
        onInput={(event) => goTo(event.currentTarget.valueAsNumber)}
      />
      <span class="position">{position}</span>
    </div>
  );
}
