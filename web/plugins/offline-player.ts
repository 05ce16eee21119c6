// Gives the page the player of a downloaded game as text: one script, and one sheet of styles.

import { join, resolve } from "node:path";
import { build } from "esbuild";
import type { Plugin } from "vite";

const MODULE = "virtual:offline-player";
/** By Vite's convention, a null byte keeps other plugins away from a module that has no file. */
const RESOLVED = `\0${MODULE}`;
const ENTRY = join(import.meta.dirname, "../src/offline/main.tsx");

export function offlinePlayer(browsers: string[]): Plugin {
  return {
    name: "offline-player",
    resolveId: (id) => (id === MODULE ? RESOLVED : null),
    async load(id) {
      if (id !== RESOLVED) return null;
      const { outputFiles, metafile } = await build({
        entryPoints: [ENTRY],
        bundle: true,
        minify: true,
        target: browsers,
        outdir: "unwritten",
        write: false,
        metafile: true,
      });
      for (const input of Object.keys(metafile.inputs)) this.addWatchFile(resolve(input));
      const literal = (ending: string): string =>
        JSON.stringify(outputFiles.find((file) => file.path.endsWith(ending))?.text);
      return `export const script = ${literal(".js")}; export const styles = ${literal(".css")};`;
    },
  };
}
