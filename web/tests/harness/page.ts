// Gives a test a page as a new visitor has it, and holds every test to two promises: the page
// throws nothing, and it loads nothing from elsewhere.

import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { expect, inject, onTestFinished } from "vitest";

export const PLAYGROUND_URL = inject("playgroundUrl");

export const PHONE: BrowserContextOptions = {
  viewport: { width: 390, height: 780 },
  hasTouch: true,
  isMobile: true,
};

const PATIENCE_MS = 60_000;

let browser: Promise<Browser> | undefined;

/** An empty page with storage of its own. It closes when the test ends. */
export async function newPage(options: BrowserContextOptions = {}): Promise<Page> {
  browser ??= chromium.connect(inject("browserEndpoint"));
  const context = await (
    await browser
  ).newContext({ viewport: { width: 1280, height: 800 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);

  const offences: string[] = [];
  context.on("weberror", (thrown) => offences.push(thrown.error().stack ?? thrown.error().message));
  await context.route(
    (url) => url.protocol.startsWith("http") && !url.href.startsWith(PLAYGROUND_URL),
    (route) => {
      offences.push(`The page asked for ${route.request().url()}`);
      return route.abort();
    },
  );
  onTestFinished(async () => {
    await context.close();
    expect(offences).toEqual([]);
  });
  return context.newPage();
}

/** Opens the playground. The `fragment` starts with its `#`. */
export async function visit(fragment = "", options: BrowserContextOptions = {}): Promise<Page> {
  const page = await newPage(options);
  await page.goto(PLAYGROUND_URL + fragment);
  return page;
}

/** The text that the terminal shows, with no spaces at the ends of its lines. */
export async function screenText(page: Page): Promise<string> {
  const rows = await page
    .locator(".screen-layer:not(.covered) .xterm-rows > div")
    .allTextContents();
  const lines = rows.map((row) => row.replaceAll("\u00a0", " ").trimEnd());
  return lines.join("\n").trimEnd();
}

/** Waits until the terminal shows the text. */
export async function expectOnScreen(page: Page, text: string | RegExp): Promise<void> {
  await expect.poll(() => screenText(page)).toMatch(text);
}
