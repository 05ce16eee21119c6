/** A part of an array, cut into rows. */
export interface Rows {
  name: string;
  /** The address of the array's cell 0. */
  address: number;
  /** The index of the first of `values`. */
  first: number;
  values: BigInt64Array;
  width: number;
}
