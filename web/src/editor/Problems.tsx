import type { VNode } from "preact";
import { type Diagnostic, EngineError, type Place } from "../engine";
import { workspace } from "../open/current";
import type { Project } from "../project/project";
import { problems } from "./answers/diagnostics";

const MOST_SHOWN = 50;

interface Props {
  project: Project;
  onPick: (place: Place) => void;
}

/** The foot of the editor: the errors and warnings of all files, and whether the work is saved. */
export function Problems({ project, onPick }: Props): VNode {
  const found = problems.value;
  const shown = found === null || found instanceof EngineError ? [] : found.slice(0, MOST_SHOWN);
  return (
    <footer class="problems">
      <div class="problems-summary muted">
        <span role="status">{summaryOf(found)}</span>
        <span>{savedState()}</span>
      </div>
      <ul aria-label="Problems" hidden={shown.length === 0}>
        {shown.map(({ severity, place, message, hint }, index) => (
          <li key={index}>
            <button
              class="quiet"
              disabled={!project.files.some(({ name }) => name === place.file)}
              onClick={() => onPick(place)}
            >
              <strong class={severity}>{severity}</strong>{" "}
              <span class="muted">
                {place.file}:{place.line}
              </span>{" "}
              {message} {hint && <span class="muted">({hint})</span>}
            </button>
          </li>
        ))}
      </ul>
    </footer>
  );
}

function summaryOf(found: readonly Diagnostic[] | EngineError | null): string {
  if (found === null) return "Checking…";
  if (found instanceof EngineError) return `The program cannot be checked: ${found.message}`;
  if (found.length === 0) return "No problems";
  return found.length === 1 ? "1 problem" : `${found.length} problems`;
}

function savedState(): string {
  const origin = workspace.origin.value;
  if (origin === null) return "An edit saves your own copy";
  return workspace.store.isUnstored(origin.id) ? "Not saved" : "Saved in this browser";
}
