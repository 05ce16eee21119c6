import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Icon } from "../../controls/Icon";
import type { Place, Run } from "../../engine";
import { plainName } from "../../project/names";
import type { Observation } from "../observation";
import type { PaneProps } from "../pane";
import { visitedPlace } from "../selection";
import { useAnswer } from "../use-answer";
import { breakpoints, toggleBreakpoint } from "./breakpoints";
import { Legend } from "./Legend";
import { Listing } from "./Listing";
import type { Highlights } from "./marks";

/** One file of the program. It follows the run, until the visitor chooses another. */
export function SourceView({ run, seen }: PaneProps): VNode {
  const focus = visitedPlace.value ?? placeToFollow(seen, run.info.main);
  const [file, setFile] = useState(focus?.file ?? run.info.main);
  useEffect(() => {
    if (focus) setFile(focus.file);
  }, [focus]);

  const source = useAnswer(run, async () => ({ file, text: await run.source(file) }), [file]);
  const highlights = useMemo(() => highlightsIn(source?.file, seen), [source, seen.marks]);
  const lines = breakpoints.value.filter((breakpoint) => breakpoint.file === source?.file);

  return (
    <>
      <div class="pane-tools">
        <select
          aria-label="File"
          value={file}
          onChange={(event) => setFile(event.currentTarget.value)}
        >
          {run.info.files.map((name) => (
            <option key={name} value={name}>
              {plainName(name)}
            </option>
          ))}
        </select>
      </div>
      <div class="pane-body code-body">
        {source && (
          <Listing
            name={source.file}
            text={source.text}
            highlights={highlights}
            focus={focus?.file === source.file ? focus : null}
            breakpoints={lines.map(({ line }) => line)}
            onToggleBreakpoint={(line) => toggleBreakpoint(run, source.file, line)}
          />
        )}
        <Legend>
          <BreakpointList run={run} />
        </Legend>
      </div>
    </>
  );
}

/** A run often exits somewhere in a library, which is not what its author wants to see. */
function placeToFollow(seen: Observation, main: string): Place | null {
  const place = currentPlace(seen);
  return seen.moment.ending?.kind === "exited" && place?.file !== main ? null : place;
}

/** A run at full speed has no place that could be followed. */
function currentPlace({ marks, moment, frames, frame }: Observation): Place | null {
  if (!marks) return null;
  return frame === 0 ? moment.place : (frames[frame]?.place ?? null);
}

function highlightsIn(file: string | undefined, seen: Observation): Highlights {
  const place = currentPlace(seen);
  const marks = seen.marks?.file === file ? seen.marks : null;
  return {
    operands: marks?.source ?? [],
    guards: marks?.guards ?? [],
    current: place?.file === file ? place : null,
  };
}

function BreakpointList({ run }: { run: Run }): VNode {
  if (breakpoints.value.length === 0) return <span>Click a line for a breakpoint.</span>;
  return (
    <>
      {breakpoints.value.map(({ id, file, line }) => {
        const place = `${plainName(file)}:${line}`;
        return (
          <button
            key={id}
            class="breakpoint"
            aria-label={`Remove the breakpoint at ${place}`}
            onClick={() => toggleBreakpoint(run, file, line)}
          >
            {place} <Icon name="close" />
          </button>
        );
      })}
    </>
  );
}
