import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { button, editor, editorText, expectInEditor, showEditor, write } from "../harness/editing";
import { visitProgram } from "../harness/link";
import { expectOnScreen } from "../harness/page";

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
  expect(await problem.textContent()).toBe(
    "error sum.mass:1 unknown name `totl` (did you mean `total`?)",
  );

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
  expect(await editorText(page)).toBe("cell x;do 1{x=1+2;}");

  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.type("do 1 {\n1;\n2;");
  expect(await editorText(page)).toBe("do 1 {\n    1;\n    2;\n}");
  await page.keyboard.press("Tab");
  expect(await page.locator(".cm-focused").count()).toBe(0);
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
