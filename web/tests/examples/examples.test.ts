import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { EXAMPLE_GROUPS } from "../../src/examples/catalog";
import { button } from "../harness/editing";
import { expectOnScreen, visit } from "../harness/page";

const ROOT = new URL("../../../", import.meta.url);

const PROJECTS = EXAMPLE_GROUPS.flatMap(({ examples }) => examples.map(({ project }) => project));

/** What each example shows, given its arguments and its seed. No two in a row show the same. */
const SCREENS: Record<string, string | RegExp> = {
  puzzle: "Puzzle 4x4",
  anon: "3    16    ##",
  life: "256x256",
  "life gun": "plane",
  "life-ioccc": /X +X/,
  "life-bitfield": " .  .  X  .  .  .  .  .\n .  .  .  X  X  .  .  .",
  "life-whitney": "OOO",
  hello: "Hello, world",
  square: "144",
  launch: "3... 2... 1... liftoff",
  collatz: "0 1 7 2 5 8 16",
  named: "3... 2... 1... liftoff",
  search: "97 101",
  line: /^one\none$/,
  lights: " 1  2  3\n[4][5] 6\n 7  8 [9]",
  snake: "Arrows steer, q quits",
  hanoi: "Done in 7 moves.",
  countdown: "3... 2... 1... liftoff",
};

test("every bundled program and every program of the tutorial is an example", () => {
  const bundled = readdirSync(new URL("programs", ROOT))
    .filter((name) => name.endsWith(".mass") && name !== "prelude.mass")
    .map((name) => name.replace(".mass", ""));
  expect(PROJECTS.map(({ main }) => main)).toEqual(expect.arrayContaining(bundled));

  const tutorial = readFileSync(new URL("docs/tutorial.md", ROOT), "utf8");
  const blocks = tutorial.split("```").filter((block) => block.startsWith("mass"));
  const texts = PROJECTS.flatMap(({ files }) => files.map(({ text }) => text));
  expect(blocks.length).toBeGreaterThan(10);
  for (const block of blocks) expect(texts).toContain(block.slice(block.indexOf("\n") + 1));
});

test("each example runs at one click from the first screen", async () => {
  expect(PROJECTS.map(({ title }) => title).sort()).toEqual(Object.keys(SCREENS).sort());
  const page = await visit();
  for (const [title, screen] of Object.entries(SCREENS)) {
    await button(page.getByRole("navigation", { name: "Examples" }), title).click();
    if (title === "line") {
      await page.locator(".xterm.focus").waitFor();
      await page.keyboard.type("one\n");
    }
    await expectOnScreen(page, screen);
  }
});
