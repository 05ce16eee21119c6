// A small program whose every step is known, and what a visitor does in the inspector.

import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { expect } from "vitest";
import { button } from "../harness/editing";
import { program, visitProject } from "../harness/link";
import { expectOnScreen } from "../harness/page";

/** `mass trace` gives the numbers of its 69 steps. Round i of the loop starts at step 6 + 10 i. */
export const SQUARES = `cell total, squares[6];

do square(n) -> result {
    result = n * n;
}

do 1 {
    for (i, 0, 6) {
        squares[i] = square(i + 1);
        total += squares[i];
        print("%d ", total);
    }
    if (total > 0 && total < 3 && squares[0]) { total = 0; }
    print("done\\n");
}
`;

/** Opens the inspector at the end of the run of `SQUARES`. */
export async function inspectSquares(options?: BrowserContextOptions): Promise<Page> {
  const page = await visitProject(program("squares.mass", SQUARES), options);
  await expectOnScreen(page, "1 5 14 30 55 91 done");
  await showTab(page, "Inspect");
  await expectStep(page, 69);
  return page;
}

export async function showTab(page: Page, name: string): Promise<void> {
  await page.getByRole("tab", { name, exact: true }).click();
}

export function pane(page: Page, name: string): Locator {
  return page.getByRole("region", { name, exact: true });
}

export function timeline(page: Page): Locator {
  return page.getByRole("slider", { name: "Timeline" });
}

export async function currentStep(page: Page): Promise<number> {
  const position = await page.locator(".timeline .position").innerText();
  return Number(/step ([\d,]+)/.exec(position)?.[1]?.replaceAll(",", ""));
}

export async function expectStep(page: Page, step: number): Promise<void> {
  await expect.poll(() => currentStep(page)).toBe(step);
}

export async function goTo(page: Page, step: number): Promise<void> {
  await timeline(page).fill(String(step));
  await expectStep(page, step);
}

export async function pause(page: Page): Promise<void> {
  await button(page, "Pause").click();
  await button(page, "Continue").waitFor();
}

export async function expectTexts(elements: Locator, texts: string[]): Promise<void> {
  await expect.poll(() => elements.allTextContents()).toEqual(texts);
}

export async function expectNarration(page: Page, text: string): Promise<void> {
  await expect.poll(() => page.locator(".narration").textContent()).toContain(text);
}

/** Waits until the code's parts with a class have a text. One mark may be several elements. */
export async function expectMarked(page: Page, className: string, text: string): Promise<void> {
  const parts = pane(page, "Code").locator(`.cm-line .${className}`);
  await expect.poll(async () => (await parts.allTextContents()).join("")).toContain(text);
}

/** The lines of the code's pane, with their marks. */
export function codeLines(page: Page): Locator {
  return pane(page, "Code").locator(".cm-line");
}

export async function expectInCode(page: Page, text: string): Promise<void> {
  await expect
    .poll(async () => (await codeLines(page).allTextContents()).join("\n"))
    .toContain(text);
}
