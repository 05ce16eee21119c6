import type { ProjectJson } from "../project/json";

/** What a downloaded file holds in its element `#game`. Only the player in that file reads it. */
export interface Game {
  project: ProjectJson;
  workerText: string;
  /** The engine's WebAssembly, gzipped and in base64. */
  packedWasm: string;
}
