import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Variable } from "../../engine";
import type { PaneProps } from "../pane";
import { useAnswer } from "../use-answer";
import { CellArea } from "../variables/CellArea";
import { Grid } from "./Grid";
import { type Form, readPage } from "./page";
import { Picture } from "./Picture";

interface Props extends PaneProps {
  array: Variable;
  form: Form;
  /** Without it, the width is guessed. */
  width: number | undefined;
}

/** The cells of one array. */
export function ArrayView({ run, seen, array, form, width }: Props): VNode {
  const [first, setFirst] = useState(0);
  const [showsZeros, setShowsZeros] = useState(false);
  const request = { first, form, width, showsZeros };
  const page = useAnswer(run, () => readPage(run, array, request), [seen, first, showsZeros]);
  if (!page) return <div class="pane-body" />;

  const { end, size, rows } = page;
  return (
    <CellArea label={array.name}>
      <div class={`array ${form}-form`}>
        {form === "grid" ? <Grid seen={seen} rows={rows} /> : <Picture seen={seen} rows={rows} />}
        <div class="array-pages" data-row>
          {form === "picture" && rows.values.every((value) => value === 0n) && (
            <span class="muted">These cells are all 0.</span>
          )}
          {first > 0 && (
            <button onClick={() => setFirst(Math.max(0, first - size))}>Earlier cells</button>
          )}
          {first + size < end && (
            <button onClick={() => setFirst(first + size)}>Later cells</button>
          )}
          {end < rows.length && (
            <button class="quiet muted" onClick={() => setShowsZeros(true)}>
              Show {(rows.length - end).toLocaleString("en")} more, all 0
            </button>
          )}
        </div>
      </div>
    </CellArea>
  );
}
