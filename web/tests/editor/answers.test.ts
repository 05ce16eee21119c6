import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import {
  button,
  editor,
  editorText,
  expectInEditor,
  openDialog,
  showEditor,
  write,
} from "../harness/editing";
import { visitProgram } from "../harness/link";
import { expectOnScreen, PHONE, visit } from "../harness/page";

const SOURCE = `# The sum, <b>so far</b>.
cell total;
do 1 { total = 5; print("%d", total); }`;

async function edit(name: string, text: string): Promise<Page> {
  const page = await visitProgram(name, text);
  await showEditor(page);
  return page;
}

async function expectMarked(page: Page, className: string, texts: string[]): Promise<void> {
  await expect.poll(() => editor(page).locator(`.${className}`).allTextContents()).toEqual(texts);
}

test("MASS is highlighted, and an error is marked for as long as it is there", async () => {
  const page = await edit("sum.mass", SOURCE);
  await expectMarked(page, "syntax-keyword", ["cell", "do"]);
  await expectMarked(page, "syntax-string", ['"%d"']);

  await write(page, 'cell total; do 1 { print("😀"); totl = 1; }');
  await expectMarked(page, "cm-lintRange-error", ["totl"]);
  const problem = page.getByRole("list", { name: "Problems" }).getByRole("button");
  await expect
    .poll(() => problem.textContent())
    .toBe("error sum.mass:1 unknown name `totl` (did you mean `total`?)");

  await problem.click();
  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "a"]) await page.keyboard.press(key);
  await page.getByText("No problems").waitFor();
  await expectMarked(page, "cm-lintRange-error", []);
});

test("a name is explained under the pointer, and at the cursor", async () => {
  const page = await edit("sum.mass", SOURCE);
  const card = page.locator(".hover-card");
  await editor(page).locator(".syntax-name", { hasText: "print" }).hover();
  await expect.poll(() => card.textContent()).toContain("print(");
  await page.mouse.move(0, 0);
  await card.waitFor({ state: "hidden" });

  await editor(page).press("ControlOrMeta+End");
  for (let left = 0; left < 6; left++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ControlOrMeta+i");
  await expect.poll(() => card.textContent()).toContain("The sum, <b>so far</b>.");
  await page.keyboard.press("Escape");
  await card.waitFor({ state: "hidden" });
});

test("names are completed, those of a module too", async () => {
  const page = await edit("queue.mass", 'use "lib/queue.mass" as queue;\ndo 1 {\n}');
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("queue.cou");
  const first = page.locator(".cm-completionLabel").first();
  await expect.poll(() => first.textContent()).toBe("count");
  await first.click();
  await expectInEditor(page, "queue.count}");
});

test("formatting is one edit, and a new line is indented", async () => {
  const page = await edit("tight.mass", "cell x;do 1{x=1+2;}");
  await button(page, "Format").click();
  await expectInEditor(page, "cell x;\ndo 1 { x = 1 + 2; }");
  await editor(page).press("ControlOrMeta+z");
  await expect.poll(() => editorText(page)).toBe("cell x;do 1{x=1+2;}");

  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("do 1 {\n1;\n2;");
  await expect.poll(() => editorText(page)).toBe("do 1 {\n    1;\n    2;\n}");
  await page.keyboard.press("Tab");
  await expect.poll(() => page.locator(".cm-focused").count()).toBe(0);
});

test("the editor has the keys that its manual gives", async () => {
  const page = await edit("keys.mass", "do 1{nope();}");
  await expectMarked(page, "cm-lintRange-error", ["nope"]);
  await editor(page).press("F8");
  await page.keyboard.insertText("exit");
  await page.keyboard.press("Shift+Alt+F");
  await expectInEditor(page, "do 1 { exit(); }");

  await page.keyboard.press("ControlOrMeta+]");
  await page.keyboard.press("ControlOrMeta+/");
  await expectInEditor(page, "    # do 1");
  await page.keyboard.press("ControlOrMeta+/");
  await page.keyboard.press("ControlOrMeta+[");
  await expect.poll(() => editorText(page)).toMatch(/^do 1/);

  await page.keyboard.press("Control+Space");
  await page.locator(".cm-tooltip-autocomplete").waitFor();
  await page.keyboard.press("ControlOrMeta+f");
  await page.getByRole("textbox", { name: "Replace" }).waitFor();
});

test("an edit asks for a new run, which has the arguments that stand in the field", async () => {
  const page = await edit("count.mass", 'do 1 { print("old"); }');
  const reminder = page.getByText("to try your changes");
  await expectOnScreen(page, "old");
  await page.getByLabel("Arguments").fill("one two");
  await write(page, 'do 3 { print("two arguments"); }');
  await reminder.waitFor();

  await page.keyboard.press("ControlOrMeta+Enter");
  await expectOnScreen(page, "two arguments");
  await reminder.waitFor({ state: "hidden" });
});

test("a new program takes typing at once, and wraps a long line on a phone", async () => {
  const page = await visit("", PHONE);
  await button(await openDialog(page, "Open"), "New program").tap();
  await page.locator(".editor .cm-focused").waitFor();
  await page.keyboard.insertText(`# ${"long ".repeat(40)}\n`);
  await expectInEditor(page, "long \ndo 1");
  const hiddenWidth = (scroller: Element): number => scroller.scrollWidth - scroller.clientWidth;
  expect(await page.locator(".editor .cm-scroller").evaluate(hiddenWidth)).toBe(0);
});

test("C is highlighted, checked and run", async () => {
  const page = await edit("one.c", "int main(void) { return missing; } /* note */");
  await expectMarked(page, "syntax-comment", ["/* note */"]);
  await expectMarked(page, "cm-lintRange-error", ["missing"]);

  await write(page, '#include <stdio.h>\nint main(void) { printf("%d", 6 * 7); }');
  await page.getByText("No problems").waitFor();
  await page.keyboard.press("ControlOrMeta+Enter");
  await expectOnScreen(page, "42");
});
