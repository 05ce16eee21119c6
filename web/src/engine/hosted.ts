/** Where the served page finds the files that `scripts/build-engine.sh` makes. */
export const hostedAssets = {
  workerUrl: new URL("../../engine/out/worker.js", import.meta.url),
  wasmUrl: new URL("../../engine/out/mass_bg.wasm", import.meta.url),
};
