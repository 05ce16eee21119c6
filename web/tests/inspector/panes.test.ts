import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { bundledProject } from "../../src/project/project";
import { button } from "../harness/editing";
import { visitProgram, visitProject } from "../harness/link";
import { expectOnScreen } from "../harness/page";
import {
  expectInCode,
  expectNarration,
  expectStep,
  expectTexts,
  goTo,
  inspectSquares,
  pane,
  pause,
  showTab,
} from "./inspecting";

function runningState(page: Page): Promise<string | null> {
  return page.locator('.state[aria-current="true"]').getAttribute("aria-label");
}

test("the stack has each call with its locals, and a click shows a caller", async () => {
  const page = await inspectSquares();
  const stack = pane(page, "Stack");
  await goTo(page, 30);
  await expectTexts(stack.locator(".frame strong"), ["square", "for in state 1", "state 1"]);
  await button(stack, "n = 3").waitFor();
  await button(stack.getByRole("listitem").nth(1), "i = 2").waitFor();

  await stack.getByRole("button", { name: "for in state 1" }).click();
  await expect.poll(() => page.locator(".current-line").textContent()).toContain("square(i + 1)");
});

test("a write flashes in the MASS, and a click on a cell goes back to its writer", async () => {
  const page = await inspectSquares();
  const mass = pane(page, "MASS");
  await goTo(page, 42);
  await button(mass, "total = 14").waitFor();
  await button(page, "Step").click();
  await expectTexts(mass.locator('.cell[data-written="now"] .flash'), ["30"]);

  await button(mass, "squares[1] = 4").click();
  await expectNarration(page, "squares[1] was 0 and is now 4");
  await expectStep(page, 22);

  await button(mass, "squares[5] = 0").click();
  await expectNarration(page, "That cell has not been written since the start.");
  await expectStep(page, 22);
});

test("an array is a grid or a picture of any width, whose cells lead to their writers", async () => {
  const page = await inspectSquares();
  const array = pane(page, "Array");
  await button(page, "Show squares as an array").click();
  await array.getByLabel("Width").fill("2");
  await expectTexts(array.locator("tr"), ["014", "2916", "42536"]);
  await button(array, "squares[3] = 16").click();
  await expectStep(page, 42);

  await button(array, "Picture").click();
  const picture = array.getByRole("img", { name: "squares as a picture of 2 by 3 cells" });
  const reds = (): Promise<number[]> =>
    picture.evaluate((canvas: HTMLCanvasElement) => {
      const pixels = canvas.getContext("2d")?.getImageData(0, 0, 2, 3).data ?? [];
      return [...pixels].filter((_, index) => index % 4 === 0);
    });
  // The values are 1, 4, 9 and 16 on a ramp from 78 to 255, and then two zeros.
  await expect.poll(reds).toEqual([78, 113, 172, 255, 14, 14]);
  await picture.click({ position: { x: 3, y: 3 } });
  await expectStep(page, 12);
});

test("an array of millions of cells is shown a page at a time", async () => {
  const page = await visitProgram("big.mass", "cell big[4000000];\ndo 1 { big[1030] = 7; }");
  await showTab(page, "Inspect");
  await showTab(page, "Array");
  await page.getByLabel("Width").fill("16");
  await button(page, "Later cells").click();
  await button(page, "big[1030] = 7").waitFor();
  await expect.poll(() => pane(page, "Array").locator(".cell").count()).toBe(1024);
});

test("the graph has the states and their calls, with the running one lit", async () => {
  const page = await inspectSquares();
  await goTo(page, 30);
  await expect.poll(() => runningState(page)).toBe("State square");
  await goTo(page, 33);
  await expect.poll(() => runningState(page)).toBe("State for in state 1");
  await expect.poll(() => page.locator(".arrow[data-tail]").count()).toBe(1);
  await expect.poll(() => page.locator(".state[data-on-trail]").count()).toBe(2);
  await expectTexts(page.locator(".state text:not(.detail)"), ["1", "square", "for"]);
});

test("a state that no guard names is lit as any other", async () => {
  const page = await visitProgram("plain.mass", 'main { print("a") || print("b") }');
  await expectOnScreen(page, "ab");
  await showTab(page, "Inspect");
  await goTo(page, 3);
  await expect.poll(() => runningState(page)).toBe("State others");
});

test("the puzzle's hundreds of states and cells stay legible", async () => {
  const page = await visitProject(bundledProject("puzzle", ["2", "2", "--board", "1,2,0,3"]));
  await expectOnScreen(page, "Moves 0");
  await pause(page);

  await page.locator('.state[aria-current="true"]').waitFor();
  await page.getByLabel("State in the centre").selectOption({ label: "terminal.play" });
  await expectInCode(page, "do play {");
  await button(page, "State game.begin").waitFor();
  expect(await page.locator(".state").count()).toBeLessThan(12);

  await page.getByLabel("Find a cell").fill("board.tiles");
  await button(page, "Show board.tiles as an array").click();
  await expectTexts(pane(page, "Array").locator(".cell"), ["1", "2", "0", "3"]);
});
