import { randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { toJson } from "../../src/project/json";
import { fromFragment, toFragment } from "../../src/share/link";
import { button, expectNotice, openDialog, sample, showEditor, write } from "../harness/editing";
import { program, visitProject } from "../harness/link";
import { expectOnScreen, PLAYGROUND_URL, screenText, visit } from "../harness/page";

const GREETING = program("hi.mass", 'do 1 { print("hi"); }');

function pack(content: string | Buffer): string {
  return `#program=${gzipSync(content).toString("base64url")}`;
}

function packChanged(change: object): string {
  return pack(JSON.stringify({ ...toJson(GREETING), ...change }));
}

test("a link holds the text as edited, the arguments, and the seed of the run", async () => {
  const page = await visitProject(
    { ...GREETING, args: ["two words"], seed: null },
    { permissions: ["clipboard-read", "clipboard-write"] },
  );
  await showEditor(page);
  await write(page, 'start 1; do 1 { print("%c %d %d.", arg(1, 4), argc(), random(1000000000)); }');
  await page.keyboard.press("ControlOrMeta+Enter");
  await expectOnScreen(page, /^w 2 \d+\./);

  const dialog = await openDialog(page, "Share");
  await button(dialog, "Copy link").click();
  await dialog.getByText("The link is copied.").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  expect(link).toContain(`${PLAYGROUND_URL}#`);

  const friend = await visit(new URL(link).hash);
  await expectOnScreen(friend, await screenText(page));
});

test("a link of version 1 opens", async () => {
  const page = await visit(await sample(new URL("version-1.link", import.meta.url)));
  await expectOnScreen(page, "héllo 3 Z -2");
});

test("a damaged or huge link gets a message, and the page goes on", async () => {
  const sound = await toFragment(GREETING);
  const page = await visit(sound.slice(0, -9));
  await expectNotice(page, "This link is damaged");
  await expectOnScreen(page, "Puzzle 4x4");

  for (const [fragment, message] of [
    [pack(Buffer.alloc(300_000_000, " ")), "it unpacks to over 4 MB"],
    [`#program=${"A".repeat(1_000_000)}`, "it has more than 500,000 characters"],
    [packChanged({ version: 2 }), "from a newer version"],
    ["#%<b>", "This link is damaged"],
  ] as const) {
    await page.goto(PLAYGROUND_URL + fragment);
    await expectNotice(page, message);
  }
  await page.goto(PLAYGROUND_URL + sound);
  await expectOnScreen(page, /^hi$/);
  expect(await page.locator(".notices").textContent()).toBe("");
});

test("no link that is cut short or has a changed character opens as another program", async () => {
  const sound = await toFragment(GREETING);
  for (let at = 1; at < sound.length; at++) {
    await expect(fromFragment(sound.slice(0, at))).rejects.toThrow("This link is damaged");
    const changed = sound.slice(0, at) + (sound[at] === "A" ? "B" : "A") + sound.slice(at + 1);
    // A few bytes of gzip's header mean nothing, so a change there leaves the program as it is.
    expect(await fromFragment(changed).catch(() => GREETING)).toEqual(GREETING);
  }
});

test.each([
  { main: "missing.mass" },
  { files: [...GREETING.files, ...GREETING.files] },
  { files: [...GREETING.files, { name: "../outside.mass", text: "" }] },
  { seed: "18446744073709551616" },
  { args: "3 3" },
  { data: [{ name: "data", base64: "%" }] },
])("a link with %j is damaged", async (change) => {
  await expect(fromFragment(packChanged(change))).rejects.toThrow("This link is damaged");
});

test("no link is made that could not be opened", async () => {
  for (const bytes of [randomBytes(400_000), new Uint8Array(3_000_000)]) {
    const large = { ...GREETING, data: [{ name: "large", bytes }] };
    await expect(toFragment(large)).rejects.toThrow("too large for a link");
  }
});
