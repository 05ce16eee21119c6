import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["tests/**/*.test.ts"],
    globalSetup: "tests/harness/setup.ts",
    // The tests share one browser, and each of its pages keeps a core or two busy.
    fileParallelism: false,
    isolate: false,
    // Tests wait for conditions, so these limits only end a test that has failed.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
