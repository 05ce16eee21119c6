// An array may have millions of cells, so it is shown a page at a time.

import type { Run, Variable } from "../../engine";
import { guessUsedCells, guessWidth } from "./guesses";
import { readSlice, type Rows } from "./rows";

export type Form = "grid" | "picture";

interface PageRequest {
  first: number;
  form: Form;
  /** Without it, the width is guessed. */
  width: number | undefined;
  /** Whether a long tail of zeros is shown too. */
  showsZeros: boolean;
}

interface Page {
  rows: Rows;
  /** How many cells a full page has. */
  size: number;
  /** The index at which the last page ends. */
  end: number;
}

const PAGE_CELLS: Record<Form, number> = { grid: 1024, picture: 256 * 256 };

/** Only this many cells are read in order to guess. */
const SAMPLE_CELLS = 16_384;

export async function readPage(run: Run, array: Variable, request: PageRequest): Promise<Page> {
  const { first, form, showsZeros } = request;
  const { length, declaredWidth, values } = await readSlice(run, array, 0, SAMPLE_CELLS);
  const used = guessUsedCells(values);
  const width = request.width ?? declaredWidth ?? (await guessWidth(run, used));

  const hidesZeros = !showsZeros && length === values.length;
  const end = hidesZeros ? Math.min(length, Math.ceil(used / width) * width) : length;
  const size = Math.max(1, Math.floor(PAGE_CELLS[form] / width)) * width;
  const slice = await readSlice(run, array, first, Math.max(0, Math.min(size, end - first)));
  return { rows: { ...slice, name: array.name, first, width }, size, end };
}
