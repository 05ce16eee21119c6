import type { VNode } from "preact";
import { Icon } from "../controls/Icon";
import type { Ending } from "../engine";
import type { Session } from "../run/session";

interface Props {
  session: Session;
  onRestart: () => void;
}

/** Says why there is nothing to play, and offers to start again. */
export function Outcome({ session, onRestart }: Props): VNode {
  const outcome = outcomeOf(session);
  return (
    <div role="status">
      {session.status.value === "starting" && <p class="starting">Starting…</p>}
      {outcome && (
        <div class={outcome.isProblem ? "outcome problem" : "outcome"}>
          <pre tabIndex={outcome.isProblem ? 0 : undefined}>{outcome.text.trimEnd()}</pre>
          <button onClick={onRestart}>
            <Icon name="restart" /> Run again
          </button>
        </div>
      )}
    </div>
  );
}

function outcomeOf(session: Session): { text: string; isProblem: boolean } | null {
  const failure = session.failure.value;
  if (failure) return { text: failure.message, isProblem: true };
  if (session.status.value === "stopped") return { text: "Stopped.", isProblem: false };

  const ending = session.status.value === "ended" && session.lastStop.value?.moment.ending;
  if (!ending) return null;
  return { text: describe(ending), isProblem: ["refused", "faulted"].includes(ending.kind) };
}

function describe({ kind, status, message }: Ending): string {
  if (kind !== "exited") return message;
  return status === 0 ? "The program has ended." : `The program has ended with status ${status}.`;
}
