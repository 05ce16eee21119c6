/**
 * The data that crosses between the page and the engine.
 *
 * Offsets count UTF-16 code units in a text whose line ends are all `\n`. Lines count from 1. The
 * value of a cell has 64 bits, so it is a `bigint`. Steps and addresses fit a `number`.
 */

export type * from "./protocol/editor";
export type * from "./protocol/machine";
export type * from "./protocol/project";
export type * from "./protocol/run";
