import { expect, test } from "vitest";
import { toFragment } from "../../src/share/link";
import { button, expectNotice } from "../harness/editing";
import { program, visitProgram } from "../harness/link";
import { expectOnScreen, PLAYGROUND_URL, screenText } from "../harness/page";
import {
  codeLines,
  currentStep,
  expectInCode,
  expectMarked,
  expectNarration,
  expectStep,
  expectTexts,
  goTo,
  inspectSquares,
  pause,
  showTab,
  SQUARES,
  timeline,
} from "./inspecting";

test("steps go both ways, and the screen goes with them", async () => {
  const page = await inspectSquares();
  await goTo(page, 24);
  await expectOnScreen(page, /^1 5$/);

  await button(page, "Step back").click();
  await expectNarration(page, "total was 1 and is now 5");
  await expectOnScreen(page, /^1$/);
  await expectMarked(page, "current", "total += squares[i]");

  await button(page, "Step").click();
  await expectOnScreen(page, /^1 5$/);

  await goTo(page, 18);
  await button(page, "Over").click();
  await expectStep(page, 21);
  await button(page, "Out").click();
  await expectStep(page, 67);

  await button(page, "Continue").click();
  await expectOnScreen(page, /^1 5 14 30 55 91 done$/);
});

test("the timeline is dragged with the pointer", async () => {
  const page = await inspectSquares();
  const track = await timeline(page).boundingBox();
  if (!track) throw new Error("The timeline is not shown.");
  const y = track.y + track.height / 2;

  await page.mouse.move(track.x + track.width - 5, y);
  await page.mouse.down();
  await page.mouse.move(track.x + track.width * 0.56, y, { steps: 8 });
  await expectOnScreen(page, /^1 5 14$/);
  await page.mouse.move(track.x, y, { steps: 8 });
  await page.mouse.up();
  await expectStep(page, 0);
  await expectOnScreen(page, /^$/);
});

test("operands light up true, false and skipped, in the source and in the expansion", async () => {
  const page = await inspectSquares();
  await goTo(page, 68);
  await expectInCode(page, "✓total > 0 && ✗total < 3 && »squares[0]");
  await expectMarked(page, "operand.true", "total > 0");
  await expectMarked(page, "operand.false", "total < 3");
  await expectMarked(page, "operand.skipped", "squares[0]");

  await showTab(page, "Expansion");
  await expectInCode(page, "✓R(4096) > 0 && ✗R(4096) < 3 && »R(4097 + within(0, 6))");
});

test("operands go both ways, and only the expansion has those that check the state", async () => {
  const page = await inspectSquares();
  await goTo(page, 9);
  await button(page, "Operand").click();
  await expectNarration(page, "a - 1 is 999, which is true");
  await expectInCode(page, "✓a - 1do 1");
  await button(page, "Operand").click();
  await expectNarration(page, " is 1, which is true");
  await button(page, "Operand").click();
  await expectNarration(page, "a - 1000 is 0, which is false");
  await expectTexts(page.locator(".guard.current"), ["✗a - 1000"]);
  await button(page, "Operand back").click();
  await expectNarration(page, " is 1, which is true");
  await button(page, "Operand back").click({ clickCount: 2 });
  await expectNarration(page, "A call of state 1000 (square)");

  await showTab(page, "Expansion");
  await button(page, "Operand").click();
  await expectNarration(page, "a == 1 is 0, which is false");
  await expectMarked(page, "current", "a == 1");

  await goTo(page, 67);
  await button(page, "Operand").click({ clickCount: 3 });
  await expectNarration(page, "R(4096) > 0 is 1");
  await showTab(page, "Source");
  await expectNarration(page, "total > 0 is 1");
});

test("a click on a line sets a breakpoint, which holds both ways and in the next run", async () => {
  const page = await inspectSquares();
  await codeLines(page).filter({ hasText: "total += squares[i]" }).click();
  await page.locator(".has-breakpoint").waitFor();

  await button(page, "Last breakpoint").click();
  await expectNarration(page, "Breakpoint. total was 55 and is now 91");

  await showTab(page, "Play");
  await button(page, "Run").click();
  await expectNarration(page, "Breakpoint. total was 0 and is now 1");
  await button(page, "Continue").click();
  await expectNarration(page, "Breakpoint. total was 1 and is now 5");

  await button(page, "Remove the breakpoint at squares.mass:10").click();
  await button(page, "Continue").click();
  await expectStep(page, 69);
});

test("a breakpoint does not stop another program that has the same name", async () => {
  const page = await inspectSquares();
  await codeLines(page).filter({ hasText: "total += squares[i]" }).click();
  await page.locator(".has-breakpoint").waitFor();

  const other = program("squares.mass", SQUARES.replace("done", "other"));
  await page.goto(PLAYGROUND_URL + (await toFragment(other)));
  await expectOnScreen(page, "91 other");
});

test("slow motion plays operands one by one, until it is paused or the run ends", async () => {
  const page = await inspectSquares();
  await goTo(page, 9);
  const told = await page.locator(".narration").evaluateHandle((narration) => {
    const sentences: string[] = [];
    const watch = { childList: true, characterData: true, subtree: true };
    new MutationObserver(() => sentences.push(narration.textContent)).observe(narration, watch);
    return sentences;
  });
  await page.getByLabel("Operands per second").selectOption("20");
  await button(page, "Slow motion").click();
  await expect.poll(() => currentStep(page)).toBeGreaterThan(10);
  await pause(page);
  expect((await told.jsonValue()).join("\n")).toMatch(
    /a - 1 is 999.*\n.* is 1,.*\n.*a - 1000 is 0.*\n.*result was 0 and is now 1/,
  );

  await goTo(page, 67);
  await button(page, "Slow motion").click();
  await expectStep(page, 69);
  await expect.poll(() => button(page, "Slow motion").getAttribute("aria-pressed")).toBe("false");
});

test("a move that is not possible is turned down, and the run stays", async () => {
  const page = await inspectSquares();
  await goTo(page, 0);
  await button(page, "Out").click();
  await expectNotice(page, "no state is running");
  await button(page, "Step").click();
  await expectStep(page, 1);
});

test("a fault is told, and the run can go back from it", async () => {
  const page = await visitProgram(
    "fault.mass",
    'cell x = 2;\ndo 1 { x -= 2; print("%d", 1 / x); }',
  );
  await page.getByRole("status").getByText("division by zero").waitFor();
  await showTab(page, "Inspect");
  await button(page, "Step back").click();
  await expectNarration(page, "x was 2 and is now 0");
  await expect.poll(() => screenText(page)).toBe("");
});
