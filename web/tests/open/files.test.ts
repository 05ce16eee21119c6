import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { button, editor, expectInEditor, expectNotice, openDialog } from "../harness/editing";
import { savedPrograms, showEditor, write } from "../harness/editing";
import { visitProgram } from "../harness/link";
import { expectOnScreen } from "../harness/page";

const RECORDING = new URL("../../../tests/recording/version-1.rec", import.meta.url);

function visitQuietProgram(): Promise<Page> {
  return visitProgram("quiet.mass", "do 1 {}");
}

async function drop(
  page: Page,
  files: Record<string, string | Buffer>,
  target = page.locator("main"),
): Promise<void> {
  const contents = Object.entries(files).map(([name, it]) => ({
    name,
    bytes: [...Buffer.from(it)],
  }));
  const dataTransfer = await page.evaluateHandle((contents) => {
    const transfer = new DataTransfer();
    for (const { name, bytes } of contents)
      transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, contents);
  await target.dispatchEvent("dragover", { dataTransfer });
  await page.locator(".drop-zone").waitFor();
  await target.dispatchEvent("drop", { dataTransfer });
  await page.locator(".drop-zone").waitFor({ state: "hidden" });
}

test("sources that are dropped on the editor open as a program, and the work stays", async () => {
  const page = await visitQuietProgram();
  await showEditor(page);
  await write(page, "do 1 { 123 }");
  const files = {
    "part.mass": 'do greet { print("dropped"); }',
    "game.mass": 'use "part.mass";\r\ndo 1 { greet(); }\r\n',
  };
  await drop(page, files, editor(page));
  await expectOnScreen(page, "dropped");
  await expectInEditor(page, 'use "part.mass";\ndo 1');

  await savedPrograms(await openDialog(page, "Open")).click();
  await expect.poll(() => editor(page).textContent()).toBe("do 1 { 123 }");
});

test("a source is read as `mass` reads it, whatever is not UTF-8 as Windows-1252", async () => {
  const page = await visitQuietProgram();
  const source = Buffer.concat([
    Buffer.from('\ufeffdo 1 {\r print("ü 漢 '),
    Buffer.from([0xe9, 0x80, 0x20, 0xe9, 0xc3, 0xa9]),
    Buffer.from('");\r\n}\x1a'),
  ]);
  await drop(page, { "old.mass": source });
  await expectOnScreen(page, /^ü 漢 é€ éé$/);
  await expectInEditor(page, 'do 1 {\n print("ü 漢 é€ éé");\n}');
});

test("of several files of C, the main one is not one that only mentions main", async () => {
  const page = await visitQuietProgram();
  await drop(page, {
    "answer.c": "/* This is for main. */ int answer(void) { return 42; }",
    "ask.c": '#include <stdio.h>\nint answer(void);\nint main() { printf("%d", answer()); }',
  });
  await expectOnScreen(page, "42");
  await expect.poll(() => page.locator(".run-bar h2").textContent()).toBe("ask");
});

test("a dropped pattern opens in life, whatever its name and packing", async () => {
  const page = await visitQuietProgram();
  await drop(page, { "block.rle": "x = 2, y = 2\n2o$2o!\n" });
  await expectOnScreen(page, "population 4 ");
  await drop(page, { glider: gzipSync(".OO.\nO..O\n.OO.\n") });
  await expectOnScreen(page, "population 6 ");
});

test("a recording that is chosen by keyboard replays, and its source can be read", async () => {
  const page = await visitQuietProgram();
  const choose = button(await openDialog(page, "Open"), "Choose files");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), choose.press("Enter")]);
  await chooser.setFiles({ name: "run", mimeType: "", buffer: await readFile(RECORDING) });
  await expectNotice(page, "This is a replay of run.");
  await expectOnScreen(page, "fib: 55 1");
  await showEditor(page);
  await expectInEditor(page, 'use "parts/show.mass"');
});

test("a file that cannot be used gets a message that says why", async () => {
  const page = await visitQuietProgram();
  await drop(page, { "wide.mass": Buffer.from("do 1 {}", "utf16le") });
  await expectNotice(page, "wide.mass is UTF-16 text. Save it as UTF-8.");
  await drop(page, { "one.rle": "o!", "two.rle": "o!" });
  await expectNotice(page, "Open one pattern or one recording at a time.");
  await drop(page, { "bad.rec": "MASS recording 999\n" });
  await page.locator(".outcome", { hasText: "version 999" }).waitFor();

  await (
    await openDialog(page, "Open")
  )
    .locator("input[type=file]")
    .setInputFiles({ name: "long.mass", mimeType: "", buffer: Buffer.alloc(2_000_001, " ") });
  await expectNotice(page, "long.mass is too large: a source has at most 2 MB.");
});
