import { expect, test } from "vitest";
import { bundledProject } from "../../src/project/project";
import { button, expectNotice } from "../harness/editing";
import { visitProgram, visitProject } from "../harness/link";
import { expectOnScreen, PHONE, screenText, visit } from "../harness/page";
import { currentStep, goTo, pause } from "../inspector/inspecting";

/** The hole is in the middle, so every arrow moves it. */
const SMALL_PUZZLE = bundledProject("puzzle", ["3", "3", "--board", "1,2,3,4,0,6,7,5,8"]);

test("the page opens on the puzzle, which takes keys at once", async () => {
  const page = await visit();
  await expectOnScreen(page, /Puzzle 4x4 +Seed \d+/);
  // Wherever the hole is, it can go one of these ways.
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowDown");
  await expectOnScreen(page, /Moves [12]/);
});

test("arguments and a seed decide the run, and bad ones get a message", async () => {
  const page = await visit();
  await page.getByLabel("Arguments").fill("3 3");
  await page.getByLabel("Seed").fill("42");
  await page.keyboard.press("Enter");
  await expectOnScreen(page, /Puzzle 3x3 +Seed 42/);

  await page.getByLabel("Seed").fill("lucky");
  await button(page, "Run").click();
  await expectNotice(page, "A seed is a whole number");

  await page.getByLabel("Seed").fill("");
  await page.getByLabel("Arguments").fill("--colour");
  await button(page, "Run").click();
  await page.getByRole("status").getByText("--colour").waitFor();
});

test("a paused game goes back with its screen, and is then played on", async () => {
  const page = await visitProject(SMALL_PUZZLE);
  await expectOnScreen(page, "Moves 0");
  await pause(page);
  const beforeTheMove = await currentStep(page);

  await button(page, "Continue").click();
  await page.keyboard.press("ArrowDown");
  await expectOnScreen(page, /Moves 1[^]*4 │ 5 │ 6/);
  await page.keyboard.press("Control+c");
  await button(page, "Continue").waitFor();

  await goTo(page, beforeTheMove);
  await expectOnScreen(page, /Moves 0[^]*4 │ ░ │ 6/);

  await button(page, "Continue").click();
  await page.keyboard.press("ArrowRight");
  await expectOnScreen(page, /Moves 2[^]*You win!/);
});

test("an earlier screen has the bold and the dim text that the program drew", async () => {
  const text = "\\e[2mdim\\e[0;1;38;5;2mbold\\e[0;2;38;2;1;2;1mfaint\\e[0m";
  const page = await visitProgram("styles.mass", `do 1 { print("${text}"); print("later"); }`);
  await expectOnScreen(page, "later");
  await goTo(page, 3);
  await expectOnScreen(page, /^dimboldfaint$/);
  const shown = page.locator(".screen-layer:not(.covered)");
  await expect.poll(() => shown.locator(".xterm-dim").allTextContents()).toEqual(["dim", "faint"]);
  await expect.poll(() => shown.locator(".xterm-bold").allTextContents()).toEqual(["bold"]);
});

test("a phone plays with keys to touch, and no keyboard comes up unasked", async () => {
  const page = await visitProject(SMALL_PUZZLE, PHONE);
  const terminalWithFocus = page.locator(".xterm textarea:focus");
  await expectOnScreen(page, "Moves 0");
  await button(page, "Down").tap();
  await expectOnScreen(page, "Moves 1");
  await button(page, "undo").tap();
  await expectOnScreen(page, "Moves 0");
  await expect.poll(() => terminalWithFocus.count()).toBe(0);

  await button(page, "Keyboard").tap();
  await expect.poll(() => terminalWithFocus.count()).toBe(1);
});

test("a flood of output leaves the page responsive, and can be paused and stopped", async () => {
  const page = await visitProgram(
    "flood.mass",
    'cell n;\ndo 1 { loop { n += 1; print("line %d\\n", n); } }',
  );
  await expectOnScreen(page, /line \d{5}/);
  await pause(page);
  await goTo(page, 8);
  await expectOnScreen(page, /^line 1\nline 2$/);

  await button(page, "Continue").click();
  await expectOnScreen(page, /line \d{5}/);
  await button(page, "Stop").click();
  await page.getByRole("status").getByText("Stopped.").waitFor();
});

test("a program's text, output and messages stay text in every pane", async () => {
  const markup = "<img src=x onerror=alert(1)></script>";
  const link = "\\e]8;;http://127.0.0.1/\\e\\\\link\\e]8;;\\e\\\\";
  const page = await visitProgram(
    "markup.mass",
    `do 1 { print("${markup}${link}"); trap("${markup}"); }`,
  );
  await expectOnScreen(page, `${markup}link`);
  await page.getByRole("status").getByText(markup).waitFor();
  await page.getByRole("tab", { name: "Inspect" }).click();
  await page.locator(".listing").getByText(markup).first().waitFor();

  expect(await screenText(page)).toBe(`${markup}link`);
  expect(
    await page.locator("main :is(img[src], script, a, [class*=xterm-underline])").count(),
  ).toBe(0);
});

test("the corner in use is shown large, until a program draws outside it", async () => {
  const page = await visitProgram(
    "corner.mass",
    'do 1 { print("near"); key(-1); print("\\e[24;78Hfar"); key(-1); }',
  );
  const isInsideScreen = async (text: string): Promise<boolean> => {
    const screen = await page.locator(".screen").boundingBox();
    const word = await page.locator(".screen").getByText(text).boundingBox();
    if (!screen || !word) return false;
    const right = screen.x + screen.width + 1;
    const bottom = screen.y + screen.height + 1;
    return word.x >= screen.x - 1 && word.x + word.width <= right && word.y + word.height <= bottom;
  };
  const rowHeight = (): Promise<number> =>
    page
      .locator(".xterm-rows > div")
      .first()
      .evaluate((row) => row.clientHeight);
  await expect.poll(() => isInsideScreen("near")).toBe(true);
  const largeRow = await rowHeight();

  await page.keyboard.press("x");
  await expect.poll(() => isInsideScreen("far")).toBe(true);
  await expect.poll(() => rowHeight()).toBeLessThan(largeRow);
});
