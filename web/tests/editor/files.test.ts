import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { button, editor, expectInEditor, showEditor, write } from "../harness/editing";
import { program, visitProgram, visitProject } from "../harness/link";
import { expectOnScreen, visit } from "../harness/page";

function fileList(page: Page) {
  return page.getByRole("combobox", { name: "File", exact: true });
}

async function giveName(page: Page, name: string): Promise<void> {
  await page.getByRole("textbox", { name: "Name", exact: true }).fill(name);
  await page.keyboard.press("Enter");
}

test("files are added, checked, renamed and deleted", async () => {
  const page = await visitProgram("main.mass", "do 1 {}");
  await showEditor(page);
  await button(page, "New file").click();
  await giveName(page, "main.mass");
  await page.getByText("There is a file called main.mass already.").waitFor();
  await giveName(page, "greet.mass");
  await page.locator(".cm-focused").waitFor();

  await write(page, "do greet { prnt(); }");
  await page.getByRole("button", { name: "greet.mass:1 no macro" }).waitFor();
  await write(page, 'do greet { print("from a part"); }');
  await fileList(page).selectOption("main.mass");
  await write(page, 'use "parts/hello.mass"; do 1 { greet(); }');
  const missing = page.getByRole("button", { name: /main.mass:1.*parts\/hello.mass/ });
  await missing.waitFor();

  await button(page, "Files (2)").click();
  await button(page, "Rename greet.mass").click();
  await giveName(page, "parts/hello.mass");
  await button(page, "Rename parts/hello.mass").waitFor();
  await page.keyboard.press("Escape");
  await page.getByText("No problems").waitFor();
  await editor(page).press("ControlOrMeta+Enter");
  await expectOnScreen(page, "from a part");

  page.on("dialog", (question) => void question.accept());
  await button(page, "Files (2)").click();
  await expect.poll(() => button(page, "Delete main.mass").isDisabled()).toBe(true);
  await button(page, "Delete parts/hello.mass").click();
  await page.keyboard.press("Escape");
  await missing.waitFor();
  await expect
    .poll(() => fileList(page).locator("option").allTextContents())
    .toEqual(["main.mass"]);
});

test("a source and data are added from the disk, and the source becomes the main file", async () => {
  const page = await visitProject(program("first.mass", "do 1 {}", { args: ["letter"] }));
  await showEditor(page);
  await button(page, "Files (1)").click();
  const reader = 'start 1; do 1 { open(1); print("read %c", read()); }';
  await page.locator("dialog input[type=file]").setInputFiles([
    { name: "reader.mass", mimeType: "", buffer: Buffer.from(reader) },
    { name: "letter", mimeType: "", buffer: Buffer.from("Q") },
  ]);
  await page.getByRole("radio", { name: "reader.mass is the main file" }).check();
  await page.getByRole("textbox", { name: "The program’s name" }).fill("Reader");
  await page.keyboard.press("Escape");
  await button(page, "Run").click();
  await expectOnScreen(page, "read Q");
  await page.getByRole("heading", { name: "Reader" }).waitFor();
});

test("an edit deep in a bundled program makes a copy that runs", async () => {
  const page = await visit();
  await showEditor(page);
  await expectInEditor(page, "# A sliding puzzle");
  await fileList(page).selectOption("puzzle/play/legend.mass");
  await editor(page).press("ControlOrMeta+f");
  await page.keyboard.type("move the hole\n");
  await page.keyboard.press("Escape");
  await page.keyboard.insertText("push the gap");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expectOnScreen(page, "push the gap");
});
