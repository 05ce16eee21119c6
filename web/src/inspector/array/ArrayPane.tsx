import { signal } from "@preact/signals";
import type { VNode } from "preact";
import type { PaneProps } from "../pane";
import { selectedArray } from "../selection";
import { hasManyCells } from "../variables/VariableRow";
import { ArrayView } from "./ArrayView";
import { guessArray } from "./guesses";
import type { Form } from "./page";
import "./array.css";

const form = signal<Form>("grid");

/** The widths that the visitor has set, by the array's name. */
const widths = signal<ReadonlyMap<string, number>>(new Map());

const WIDEST = 1024;

/** Any array of the program, as a grid of numbers or as a picture. */
export function ArrayPane({ run, seen }: PaneProps): VNode {
  const locals = seen.frames.flatMap((frame) => frame.locals);
  const arrays = [...seen.globals, ...locals].filter(hasManyCells);
  const array = arrays.find(({ name }) => name === selectedArray.value) ?? guessArray(arrays);
  if (!array) return <p class="pane-body pane-note">This program has no array.</p>;

  const width = widths.value.get(array.name);
  const setWidth = (wanted: number): void => {
    const changed = new Map(widths.value);
    if (wanted >= 1) changed.set(array.name, Math.min(WIDEST, Math.floor(wanted)));
    else changed.delete(array.name);
    widths.value = changed;
  };

  return (
    <>
      <div class="pane-tools">
        <select
          aria-label="Array to show"
          value={array.name}
          onChange={(event) => (selectedArray.value = event.currentTarget.value)}
        >
          {[...new Set(arrays.map(({ name }) => name))].sort().map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
        <label>
          Width
          <input
            class="array-width"
            type="number"
            min={1}
            max={WIDEST}
            placeholder="auto"
            value={width ?? ""}
            onInput={(event) => setWidth(event.currentTarget.valueAsNumber)}
          />
        </label>
        <button
          aria-pressed={form.value === "picture"}
          onClick={() => (form.value = form.value === "grid" ? "picture" : "grid")}
        >
          Picture
        </button>
      </div>
      <ArrayView
        key={`${array.address} ${form.value} ${width ?? ""}`}
        run={run}
        seen={seen}
        array={array}
        form={form.value}
        width={width}
      />
    </>
  );
}
