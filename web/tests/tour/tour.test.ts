import type { Locator, Page } from "playwright-core";
import { expect, test } from "vitest";
import { button } from "../harness/editing";
import { expectOnScreen, PHONE, screenText, visit } from "../harness/page";

function tour(page: Page): Locator {
  return page.getByRole("region", { name: "Tour" });
}

async function expectText(where: Locator, text: string | RegExp): Promise<void> {
  await expect.poll(() => where.textContent()).toMatch(text);
}

/** Reaches a button of the tour with the Tab key, and presses Enter on it. */
async function press(page: Page, name: string): Promise<void> {
  const target = button(tour(page), name);
  await target.waitFor();
  const isBehindFocus = (element: Element): number =>
    (document.activeElement?.compareDocumentPosition(element) ?? 0) &
    Node.DOCUMENT_POSITION_PRECEDING;
  while (!(await target.evaluate((element) => element === document.activeElement))) {
    await page.keyboard.press((await target.evaluate(isBehindFocus)) ? "Shift+Tab" : "Tab");
  }
  await page.keyboard.press("Enter");
}

test("each page of the tour does what it says, by keyboard alone", async () => {
  const page = await visit();
  const transport = page.getByRole("region", { name: "Moving through the run" });
  const stack = page.getByRole("region", { name: "Stack" });
  await expectOnScreen(page, "Puzzle 4x4");
  await button(page, "Take the five-minute tour").press("Enter");

  await expectText(tour(page), "One expression");
  await press(page, "Next operand");
  await expectOnScreen(page, /^Hello,$/);
  await page.getByRole("combobox", { name: "Operands per second" }).selectOption("20");
  await press(page, "Next");
  await expectText(transport, "step 5 of 5");
  for (let times = 0; times < 3; times++) await press(page, "Go back an operand");
  await expect.poll(() => screenText(page)).not.toContain("world");

  await press(page, "Next");
  await expectText(tour(page), "The MASS");
  await press(page, "Take a step");
  await expectText(transport, "R(0) was 0 and is now 12");
  await press(page, "Next");
  await expectOnScreen(page, "144");
  await press(page, "Who wrote cell 0?");
  await expectText(transport, "R(0) was 0 and is now 12");

  await press(page, "Next");
  await expectText(tour(page), "States");
  await press(page, "Play it slowly");
  await expectOnScreen(page, "3... 2... 1... liftoff");
  await press(page, "Next");
  await press(page, "Take a step");
  await press(page, "Take a step");
  await expectText(stack, "count");

  await press(page, "Next");
  await expectText(tour(page), "A loop is a tail call");
  await press(page, "Play it slowly");
  await expectOnScreen(page, "3... 2... 1... liftoff");
  await press(page, "Next");
  await expectText(stack, "for in state 1");
  await expectText(page.locator(".cm-content"), "f(a)");

  await press(page, "Next");
  await expectOnScreen(page, "Puzzle 3x3");
  await press(page, "Solve it for me");
  await expectOnScreen(page, "You win!");
  const moves = Number(/Moves (\d+)/.exec(await screenText(page))?.[1]);
  await press(page, "Next");
  await press(page, "Take back a move");
  await expectOnScreen(page, `Moves ${moves - 1} `);
  await press(page, "Finish");
  await tour(page).waitFor({ state: "detached" });
});

test("on a phone, the tour goes back to its program after another has been opened", async () => {
  const page = await visit("", PHONE);
  await button(page, "Tour").tap();
  await button(page, "2: The MASS").tap();
  await button(page, "Open").tap();
  await button(page.getByRole("dialog"), /^search/).tap();
  await expectOnScreen(page, "97 101");

  await button(page, "Take a step").tap();
  await page.getByText("was 0 and is now").waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  // The tour makes room on a phone, but an editor is of no use without this button.
  await page.getByRole("tab", { name: "Edit" }).tap();
  await button(page, "Run").waitFor();
});
