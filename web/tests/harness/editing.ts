// What a visitor does in the editor and in the dialogs.

import { readFile } from "node:fs/promises";
import type { Locator, Page } from "playwright-core";
import { expect } from "vitest";

export function button(within: Page | Locator, name: string | RegExp): Locator {
  return within.getByRole("button", { name, exact: true });
}

export function editor(page: Page): Locator {
  return page.locator(".editor .cm-content");
}

export async function showEditor(page: Page): Promise<void> {
  await page.getByRole("tab", { name: "Edit" }).click();
  await editor(page).waitFor();
}

/** The lines that the editor has drawn. */
export async function editorText(page: Page): Promise<string> {
  return (await editor(page).locator(".cm-line").allTextContents()).join("\n");
}

export async function expectInEditor(page: Page, text: string): Promise<void> {
  await expect.poll(() => editorText(page)).toContain(text);
}

/** Replaces all the text, as a paste would. */
export async function write(page: Page, text: string): Promise<void> {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
  await expectInEditor(page, text);
}

/** Opens the dialog behind a button of the header. */
export async function openDialog(page: Page, name: "Open" | "Share"): Promise<Locator> {
  await button(page.getByRole("banner"), name).click();
  const dialog = page.getByRole("dialog");
  await dialog.waitFor();
  return dialog;
}

export function savedPrograms(dialog: Locator): Locator {
  return dialog.locator(".saved .program-button");
}

export async function expectNotice(page: Page, text: string): Promise<void> {
  await expect.poll(() => page.locator(".notices").textContent()).toContain(text);
}

/** Clicks something that starts a download, and gives the file. */
export async function downloadFrom(control: Locator): Promise<{ name: string; bytes: Buffer }> {
  const [download] = await Promise.all([control.page().waitForEvent("download"), control.click()]);
  const chunks = (await (await download.createReadStream()).toArray()) as Buffer[];
  return { name: download.suggestedFilename(), bytes: Buffer.concat(chunks) };
}

/** The one line of a file beside a test. */
export async function sample(url: URL): Promise<string> {
  return (await readFile(url, "utf8")).trimEnd();
}
