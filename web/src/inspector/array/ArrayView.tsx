import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Run, Variable } from "../../engine";
import type { PaneProps } from "../pane";
import { useAnswer } from "../use-answer";
import { CellArea } from "../variables/CellArea";
import { Grid } from "./Grid";
import { guessUsedCells, guessWidth } from "./guesses";
import { Picture } from "./Picture";

export type Form = "grid" | "picture";

interface Props extends PaneProps {
  array: Variable;
  form: Form;
  /** Without it, the width is guessed. */
  width: number | undefined;
}

/** An array may have millions of cells, so it is shown a page at a time. */
const PAGE_CELLS: Record<Form, number> = { grid: 1024, picture: 256 * 256 };

/** The cells of one array. */
export function ArrayView({ run, seen, array, form, width: chosenWidth }: Props): VNode {
  const [first, setFirst] = useState(0);
  const [showsZeros, setShowsZeros] = useState(false);
  const page = useAnswer(run, async () => {
    const shape = await shapeOf(run, array);
    const width = chosenWidth ?? shape.width;
    const end = showsZeros
      ? array.length
      : Math.min(array.length, Math.ceil(shape.used / width) * width);
    const size = Math.max(1, Math.floor(PAGE_CELLS[form] / width)) * width;
    const values = await run.cells(array.address + first, Math.max(0, Math.min(size, end - first)));
    return { end, size, rows: { name: array.name, address: array.address, first, values, width } };
  }, [seen, first, showsZeros]);
  if (!page) return <div class="pane-body" />;

  const { end, size, rows } = page;
  return (
    <CellArea label={array.name}>
      <div class={`array ${form}-form`}>
        {form === "grid" ? <Grid seen={seen} rows={rows} /> : <Picture seen={seen} rows={rows} />}
        <div class="array-pages" data-row>
          {first > 0 && (
            <button onClick={() => setFirst(Math.max(0, first - size))}>Earlier cells</button>
          )}
          {first + size < end && (
            <button onClick={() => setFirst(first + size)}>Later cells</button>
          )}
          {end < array.length && (
            <button class="quiet muted" onClick={() => setShowsZeros(true)}>
              Show {(array.length - end).toLocaleString("en")} more, all 0
            </button>
          )}
        </div>
      </div>
    </CellArea>
  );
}

/** Only this many cells are read in order to guess. */
const SAMPLE_CELLS = PAGE_CELLS.picture;

async function shapeOf(run: Run, array: Variable): Promise<{ used: number; width: number }> {
  const sample = await run.cells(array.address, Math.min(array.length, SAMPLE_CELLS));
  const used = guessUsedCells(sample);
  const width = await guessWidth(run, used);
  return { used: array.length > sample.length ? array.length : used, width };
}
