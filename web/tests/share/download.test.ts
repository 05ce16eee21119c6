import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import type { Page } from "playwright-core";
import { expect, onTestFinished, test } from "vitest";
import { bundledProject } from "../../src/project/project";
import { button, downloadFrom, openDialog } from "../harness/editing";
import { program, visitProject } from "../harness/link";
import { expectOnScreen, newPage } from "../harness/page";

/** Downloads the page's game, and opens the file in a browser that has no connection. */
async function playFromDisk(page: Page): Promise<Page> {
  const { bytes } = await downloadFrom(
    button(await openDialog(page, "Share"), "Download the game"),
  );
  const folder = await mkdtemp(join(tmpdir(), "mass-game-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const path = join(folder, "game.html");
  await writeFile(path, bytes);

  const offline = await newPage({ offline: true });
  await offline.goto(pathToFileURL(path).href);
  return offline;
}

test("the downloaded puzzle plays from disk, with its arguments and its seed", async () => {
  const puzzle = bundledProject("puzzle", ["3x2", "--board", "1,2,3,0,4,5"], "7");
  const game = await playFromDisk(await visitProject(puzzle));
  await expectOnScreen(game, "Puzzle 3x2");
  await game.keyboard.press("ArrowRight");
  await game.keyboard.press("ArrowRight");
  await expectOnScreen(game, "You win!");
  await button(game, "Restart").click();
  await expectOnScreen(game, "Moves 0");
});

test("text, output and names stay text, in the page and in the file", async () => {
  const markup = "<!--<script></script><img src=x onerror=alert(1)>$&\u2028";
  const printed = markup.trimEnd();
  const source = `# ${markup}\nstart 1; do 1 { print("${printed} %c %d", arg(1, 0), seed()); }`;
  const title = `</title>${printed}`;
  const page = await visitProject(
    program(`${markup}.mass`, source, { title, args: [markup], seed: "42" }),
  );
  await expectOnScreen(page, `${printed} < 42`);

  const game = await playFromDisk(page);
  await expectOnScreen(game, `${printed} < 42`);
  expect(await game.title()).toBe(title);
  expect(await game.getByRole("heading").textContent()).toBe(title);
  for (const shown of [page, game]) expect(await shown.locator("img[onerror]").count()).toBe(0);
});

test("the sources download as an archive of the files", async () => {
  const files = [
    { name: "main.mass", text: 'use "parts/part.mass"; do 1 {}' },
    { name: "parts/part.mass", text: "cell é;" },
  ];
  const page = await visitProject(program("main.mass", "", { title: "two", files }));
  const dialog = await openDialog(page, "Share");
  const { name, bytes } = await downloadFrom(button(dialog, "Download the sources"));
  expect(name).toBe("two.zip");
  const unpacked = Object.entries(unzipSync(bytes));
  expect(unpacked.map(([name, bytes]) => ({ name, text: strFromU8(bytes) }))).toEqual(files);
});
