import type { VNode } from "preact";
import type { Variable } from "../../engine";
import { type Observation, recencyOf } from "../observation";
import { showArray } from "../selection";
import { Cell } from "./Cell";
import "./variables.css";

interface Props {
  seen: Observation;
  variable: Variable;
  /** The name as it is shown, if a heading has already given a part of it. */
  label?: string;
}

const VALUES_SHOWN = 8;

/** A variable's name and value. The name of one that has many cells opens it as an array. */
export function VariableRow({ seen, variable, label = variable.name }: Props): VNode {
  const { name, address, length, typed } = variable;
  return (
    <div class="variable" data-row>
      <span
        class="variable-name"
        title={typed ? `${name}: ${typed.type}` : `${name}, at address ${address}`}
      >
        {hasManyCells(variable) ? (
          <button
            tabIndex={-1}
            aria-label={`Show ${name} as an array`}
            data-written={recencyOf(seen, address, length)}
            onClick={() => showArray(name)}
          >
            {typed ? label : `${label}[${length}]`}
          </button>
        ) : (
          label
        )}
        {typed && <span class="variable-type"> {typed.type}</span>}
      </span>
      <span class="variable-values">
        <Values seen={seen} variable={variable} />
      </span>
      {!typed && length > VALUES_SHOWN && <span class="muted">…</span>}
    </div>
  );
}

export function hasManyCells({ isArray, length }: Variable): boolean {
  return isArray || length > 1;
}

function Values({ seen, variable }: Props): VNode {
  const { name, address, length, values, typed } = variable;
  // A value that a recursive call has saved is in no cell.
  if (typed && length === 0) return <span class="saved-value">{typed.value}</span>;
  if (values.length === 0) return <abbr title="A recursive call has overwritten it.">?</abbr>;
  if (typed) {
    return (
      <Cell seen={seen} name={name} location={{ address, object: { name } }} text={typed.value} />
    );
  }
  if (!hasManyCells(variable)) {
    return <Cell seen={seen} name={name} location={{ address }} text={String(values[0])} />;
  }
  return (
    <>
      {Array.from(values.subarray(0, VALUES_SHOWN), (value, index) => (
        <Cell
          key={index}
          seen={seen}
          name={`${name}[${index}]`}
          location={{ address: address + index }}
          text={String(value)}
        />
      ))}
    </>
  );
}
