import type { Page } from "playwright-core";
import { expect, test } from "vitest";
import { toFragment } from "../../src/share/link";
import { button, downloadFrom, expectInEditor, expectNotice, openDialog } from "../harness/editing";
import { sample, savedPrograms, showEditor, write } from "../harness/editing";
import { program, visitProgram } from "../harness/link";
import { expectOnScreen, newPage, PLAYGROUND_URL } from "../harness/page";

const printing = (text: string): string => `do 1 { print("${text}"); }`;

async function startWork(text: string): Promise<Page> {
  const page = await visitProgram("work.mass", printing("original"));
  await showEditor(page);
  await write(page, printing(text));
  return page;
}

async function openSaved(page: Page, index = 0): Promise<void> {
  await savedPrograms(await openDialog(page, "Open"))
    .nth(index)
    .click();
}

async function openHello(page: Page): Promise<void> {
  await button(await openDialog(page, "Open"), /^hello/).click();
  await expectOnScreen(page, "Hello, world");
}

test("work survives a reload, an example and a link", async () => {
  const page = await startWork("mine");
  await page.reload();
  await expectInEditor(page, printing("mine"));
  await expectOnScreen(page, "mine");

  await openHello(page);
  await page.goto(PLAYGROUND_URL + (await toFragment(program("work.mass", printing("linked")))));
  await expectOnScreen(page, "linked");
  await write(page, printing("second"));

  await openSaved(page, 1);
  await expectInEditor(page, printing("mine"));
  await openSaved(page, 0);
  await expectInEditor(page, printing("second"));
});

test("two tabs that edit one program both keep their work", async () => {
  const first = await startWork("shared");
  const second = await first.context().newPage();
  await second.goto(PLAYGROUND_URL);
  await openSaved(second);
  await write(second, printing("from the second"));

  await first.waitForFunction(() => JSON.stringify(localStorage).includes("from the second"));
  await write(first, printing("from the first"));
  await expectNotice(first, "your changes are saved as a copy");

  await openSaved(first, 1);
  await expectInEditor(first, printing("from the second"));
  await openSaved(first, 0);
  await expectInEditor(first, printing("from the first"));
});

test("when the storage is full, work stays in the tab and is saved once there is room", async () => {
  const page = await startWork("small");
  await page.evaluate(() => {
    let filler = "";
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem("mass.program.filler", filler + "x".repeat(size));
        filler += "x".repeat(size);
      } catch {
        // That much does not fit, so half of it is tried next.
      }
    }
  });
  await write(page, printing("much larger"));
  await expectNotice(page, "storage is full or turned off");
  await openHello(page);
  await openSaved(page);
  await expectInEditor(page, printing("much larger"));

  page.on("dialog", (question) => void question.accept());
  await button(await openDialog(page, "Open"), "Delete A damaged program").click();
  await page.getByText("Saved in this browser").waitFor();
  await expect
    .poll(() => page.evaluate(() => JSON.stringify(localStorage)))
    .toContain("much larger");
});

test("without any storage, the page works, warns before it closes, and survives a reload", async () => {
  const page = await newPage();
  await page.addInitScript(`Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied.", "SecurityError"); },
  })`);
  await page.goto(PLAYGROUND_URL + (await toFragment(program("work.mass", printing("original")))));
  await showEditor(page);
  await write(page, printing("unstored"));
  await expectNotice(page, "storage is full or turned off");

  const questions: string[] = [];
  page.on("dialog", (question) => {
    questions.push(question.type());
    void question.accept();
  });
  await page.reload();
  await expectInEditor(page, printing("unstored"));
  expect(questions).toEqual(["beforeunload"]);
});

test("a program stored by version 1 opens, beside ones that cannot be read", async () => {
  const frozen = await sample(new URL("version-1.stored", import.meta.url));
  const stored = {
    "mass.program.1": frozen,
    "mass.program.2": frozen.slice(0, 100),
    "mass.program.3": '{"version":99,"savedAt":5}',
  };
  const localStorage = Object.entries(stored).map(([name, value]) => ({ name, value }));
  const origins = [{ origin: new URL(PLAYGROUND_URL).origin, localStorage }];
  const page = await newPage({ storageState: { cookies: [], origins } });
  await page.goto(PLAYGROUND_URL);

  const saved = savedPrograms(await openDialog(page, "Open"));
  await expect
    .poll(() => saved.locator("strong").allTextContents())
    .toEqual([
      "frozen letter.txt 'two words'",
      "A program from a newer playground",
      "A damaged program",
    ]);
  expect((await downloadFrom(saved.last())).bytes.toString()).toBe(stored["mass.program.2"]);
  await saved.first().click();
  await expectOnScreen(page, "héllo 3 Z -2");
  expect(
    await page.evaluate(() => Object.fromEntries(Object.entries(window.localStorage))),
  ).toEqual(stored);
});
