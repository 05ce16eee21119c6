import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { button } from "../harness/editing";
import { expectOnScreen, PHONE, visit } from "../harness/page";
import {
  expectNarration,
  expectStep,
  goTo,
  inspectSquares,
  showTab,
} from "../inspector/inspecting";

/** Presses Tab until something that matches has the focus. */
async function tabTo(page: Page, selector: string): Promise<void> {
  for (let presses = 0; presses < 60; presses++) {
    await page.keyboard.press("Tab");
    if (await page.locator(`${selector}:focus`).count()) return;
  }
  throw new Error(`The Tab key never reaches ${selector}.`);
}

async function press(page: Page, ...keys: string[]): Promise<void> {
  for (const key of keys) await page.keyboard.press(key);
}

test("Tab leaves a running game, and the page says so", async () => {
  const page = await visit();
  await expectOnScreen(page, "Puzzle");
  await expectNarration(page, "Tab leaves the screen");
  await tabTo(page, '[aria-label="Pause"]');
  await press(page, "Enter");
  await page.locator('[aria-label="Continue"]:focus').waitFor();
});

test("the keyboard alone steps, sets a breakpoint and finds a cell's writer", async () => {
  const page = await inspectSquares();
  await press(page, "b", "b");
  await expectStep(page, 67);

  await tabTo(page, '[aria-label^="The MASS"]');
  await press(page, "ArrowDown", "Enter");
  await expectNarration(page, "total was 55 and is now 91");

  await tabTo(page, ".listing .cm-content");
  await press(page, "ArrowDown", "Enter");
  await button(page, "Remove the breakpoint at squares.mass:11").waitFor();
  await press(page, "r");
  await expectStep(page, 54);

  await tabTo(page, '[aria-label="Timeline"]');
  await press(page, "Home");
  await expectStep(page, 0);
});

test("every view fits a phone's width", async () => {
  const page = await inspectSquares(PHONE);
  await goTo(page, 30);
  const views = {
    Stack: ".frame",
    States: ".state",
    Array: ".grid",
    MASS: ".variable",
    Expansion: ".listing",
    Edit: ".cm-editor",
    Play: ".touch-keys",
  };
  for (const [tab, content] of Object.entries(views)) {
    await showTab(page, tab);
    await page.locator(content).first().waitFor();
    expect(await page.evaluate(() => document.documentElement.scrollWidth), tab).toBe(390);
  }
});

test("the theme follows the system until it is switched, and then survives a reload", async () => {
  const page = await visit("", { colorScheme: "dark" });
  const isDark = (): Promise<boolean> =>
    page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)) < 128);
  await expect.poll(isDark).toBe(true);
  await button(page, "Switch between light and dark").click();
  await expect.poll(isDark).toBe(false);
  await page.reload();
  await button(page, "Pause").waitFor();
  await expect.poll(() => isDark()).toBe(false);
});

test("nothing flashes for a visitor who wants less motion, and a write is still marked", async () => {
  const page = await inspectSquares({ reducedMotion: "reduce" });
  await button(page, "total = 91").waitFor();
  await goTo(page, 43);
  const written = page.locator('.cell[data-written="now"] .flash');
  expect(await written.evaluate((cell) => getComputedStyle(cell).animationName)).toBe("none");
});
