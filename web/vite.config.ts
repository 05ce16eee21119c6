import { defineConfig } from "vite";
import { offlinePlayer } from "./plugins/offline-player";

export default defineConfig({
  // Relative addresses let the built folder work under any path.
  base: "./",
  plugins: [offlinePlayer()],
  // These are the first browsers with `light-dark()`. Its translation for older ones cannot make
  // one part of the page dark, as the terminal is.
  build: { target: ["chrome123", "firefox121", "safari17.5"] },
  server: { watch: { ignored: ["**/engine/target/**"] } },
});
