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
        <div class={`outcome ${outcome.kind}`}>
          <pre tabIndex={outcome.kind === "plain" ? undefined : 0}>{outcome.text.trimEnd()}</pre>
          <button onClick={onRestart}>
            <Icon name="restart" /> Run again
          </button>
        </div>
      )}
    </div>
  );
}

interface Message {
  text: string;
  kind: "plain" | "problem" | "refusal";
}

function outcomeOf(session: Session): Message | null {
  const failure = session.failure.value;
  if (failure) {
    const couldNotStart = failure.kind === "compile" || failure.kind === "usage";
    return { text: failure.message, kind: couldNotStart ? "refusal" : "problem" };
  }
  if (session.status.value === "stopped") return { text: "Stopped.", kind: "plain" };

  const ending = session.status.value === "ended" && session.lastStop.value?.moment.ending;
  if (!ending) return null;
  const isProblem = ending.kind === "refused" || ending.kind === "faulted";
  return { text: describe(ending), kind: isProblem ? "problem" : "plain" };
}

function describe({ kind, status, message }: Ending): string {
  if (kind !== "exited") return message;
  return status === 0 ? "The program has ended." : `The program has ended with status ${status}.`;
}
