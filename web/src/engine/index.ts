/** All that the page needs of the engine. `hosted.ts` is apart, since a page on disk has no use for it. */

export type { Assets } from "./assets";
export type { Editor } from "./editor";
export { Engine } from "./engine";
export { EngineError, type ErrorKind } from "./errors";
export type * from "./protocol";
export type { Run, RunListener } from "./run";
