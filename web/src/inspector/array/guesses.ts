// An array has no shape of its own, so the pane starts from guesses that the visitor can change.

import type { Run, Variable } from "../../engine";
import { unlessRefused } from "../unless-refused";

/** What programs tend to call the array that is worth seeing, with the likeliest first. */
const TELLING_NAMES = ["tiles", "board", "grid", "cells"];

/** A longer array is a store for the largest case, and mostly empty. */
const LONGEST_BOARD = 1024 * 1024;

export function guessArray(arrays: Variable[]): Variable | undefined {
  const boards = arrays.filter(({ length }) => length <= LONGEST_BOARD);
  const named = TELLING_NAMES.map((word) =>
    boards.find(({ name }) => name.split(".").at(-1) === word),
  );
  return named.find((array) => array !== undefined) ?? arrays[0];
}

/** The program's own `width` if it has one that fits, or else the side of a square. */
export async function guessWidth(run: Run, usedCells: number): Promise<number> {
  for (const name of ["WIDTH", "width"]) {
    const width = Number(await unlessRefused(run.evaluate(name)));
    if (width > 1 && width < usedCells) return width;
  }
  return Math.max(1, Math.ceil(Math.sqrt(usedCells)));
}

/** Up to this length, an array is shown whole. */
const SHORT_ARRAY = 256;

/** Programs declare arrays for the largest case, so a long tail of zeros is taken to be unused. */
export function guessUsedCells(values: BigInt64Array): number {
  const used = values.findLastIndex((value) => value !== 0n) + 1;
  return values.length <= SHORT_ARRAY || used > values.length / 2 || used === 0
    ? values.length
    : used;
}
