import type { VNode } from "preact";
import type { PaneProps } from "../pane";
import { selectFrame } from "../selection";
import { CellArea } from "./CellArea";
import { VariableRow } from "./VariableRow";

/** The calls that have not returned, from the running one outwards. Each has its locals. */
export function StackPane({ seen }: PaneProps): VNode {
  const { frames, moment } = seen;
  const hidden = moment.depth - frames.length;
  return (
    <>
      <div class="pane-tools">{moment.depth.toLocaleString("en")} deep</div>
      <CellArea label="The stack">
        <ol class="frames">
          {frames.map(({ state, name, place, locals }, index) => (
            // A frame keeps its key while calls come and go above it.
            <li key={`${moment.depth - index} ${state}`}>
              <div data-row>
                <button
                  class="frame"
                  tabIndex={-1}
                  title="Show this call in the code"
                  aria-current={index === seen.frame}
                  onClick={() => selectFrame(index)}
                >
                  <strong>{name === state ? `state ${state}` : name}</strong>
                  {place && <span class="muted">line {place.line}</span>}
                </button>
              </div>
              {locals.map((local) => (
                <VariableRow key={local.address} seen={seen} variable={local} />
              ))}
            </li>
          ))}
        </ol>
        {frames.length === 0 && <p class="pane-note">No call is running.</p>}
        {hidden > 0 && <p class="pane-note">{hidden.toLocaleString("en")} more are below.</p>}
      </CellArea>
    </>
  );
}
