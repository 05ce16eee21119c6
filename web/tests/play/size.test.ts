import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { expectOnScreen, newPage, PLAYGROUND_URL } from "../harness/page";
import { BUILT_FOLDER } from "../harness/server";

test("the first load is at most 1.5 MB compressed", async () => {
  const page = await newPage();
  const names = new Set<string>();
  page.context().on("request", (request) => {
    if (request.url().startsWith(PLAYGROUND_URL)) {
      names.add(request.url().slice(PLAYGROUND_URL.length) || "index.html");
    }
  });
  await page.goto(PLAYGROUND_URL);
  await expectOnScreen(page, "Puzzle");

  const sizes = [...names].map((name) => gzipSync(readFileSync(join(BUILT_FOLDER, name))).length);
  expect([...names].join()).toContain(".wasm");
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(1_500_000);
});
