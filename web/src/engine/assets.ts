/** The two built files of the engine. A page on disk cannot fetch them, so it holds their content. */
export type Assets =
  { workerUrl: URL; wasmUrl: URL } | { workerText: string; wasmBytes: Uint8Array };
