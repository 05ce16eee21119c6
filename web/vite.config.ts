import { defineConfig } from "vite";
import { offlinePlayer } from "./plugins/offline-player";

export default defineConfig({
  // Relative addresses let the built folder work under any path.
  base: "./",
  plugins: [offlinePlayer()],
  build: { target: "es2022" },
  server: { watch: { ignored: ["**/engine/target/**"] } },
});
