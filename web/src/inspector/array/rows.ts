import type { Run, Variable } from "../../engine";
import { unlessRefused } from "../unless-refused";
import type { Location } from "../variables/Cell";

/** Some neighbouring elements of an array. */
export interface Slice {
  /** The number of elements in the whole array. */
  length: number;
  /** The length of a row, if the array's type gives one. */
  declaredWidth: number | null;
  values: BigInt64Array;
  /** Where the value with this index in `values` is kept. */
  locate: (offset: number) => Location;
}

/** A part of an array, cut into rows. */
export interface Rows extends Slice {
  name: string;
  /** The index of the first of `values`. */
  first: number;
  width: number;
}

/** Reads the integers of an array of C, and the cells of anything else. */
export async function readSlice(
  run: Run,
  array: Variable,
  first: number,
  count: number,
): Promise<Slice> {
  if (array.typed) {
    const integers = await unlessRefused(readIntegers(run, array.name, first, count));
    if (integers) return integers;
  }
  const { address, length } = array;
  return {
    length,
    declaredWidth: null,
    values: await run.cells(address + first, Math.max(0, Math.min(count, length - first))),
    locate: (offset) => ({ address: address + first + offset }),
  };
}

async function readIntegers(run: Run, name: string, first: number, count: number): Promise<Slice> {
  const { length, width, values, addresses } = await run.integers(name, first, count);
  return {
    length,
    declaredWidth: width,
    values,
    locate: (offset) => ({
      address: addresses[offset] ?? 0,
      object: { name, index: first + offset },
    }),
  };
}
