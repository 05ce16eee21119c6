import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the built folder work under any path.
  base: "./",
  build: { target: "es2022" },
  server: { watch: { ignored: ["**/engine/target/**"] } },
});
