import { defineConfig } from "vite";
import { offlinePlayer } from "./plugins/offline-player.ts";

// These are the first browsers with `light-dark()`. Its translation for older ones cannot make one
// part of the page dark, as the terminal is.
const BROWSERS = ["chrome123", "firefox121", "safari17.5"];

export default defineConfig({
  // Relative addresses let the built folder work under any path.
  base: "./",
  plugins: [offlinePlayer(BROWSERS)],
  build: { target: BROWSERS },
  server: { watch: { ignored: ["**/engine/target/**"] } },
});
