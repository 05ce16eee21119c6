import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { nativeBinary } from "../../scripts/native";
import { button, downloadFrom } from "../harness/editing";
import { visitProgram } from "../harness/link";
import { expectOnScreen } from "../harness/page";

const BUILD_MS = 30 * 60_000;

beforeAll(() => void nativeBinary(), BUILD_MS);

test("the button saves a recording that `mass replay` plays, with the keys", async () => {
  const page = await visitProgram("ask.mass", 'do 1 { print("key? "); print("got %c", key(-1)); }');
  await expectOnScreen(page, "key?");
  await page.keyboard.press("z");
  await expectOnScreen(page, "key? got z");
  const { name, bytes } = await downloadFrom(button(page, "Save a recording"));

  const folder = mkdtempSync(join(tmpdir(), "mass-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), bytes);
  const replay = spawnSync(nativeBinary(), ["replay", join(folder, name)], { encoding: "utf8" });
  expect(replay).toMatchObject({ stdout: "key? got z", stderr: "", status: 0 });
});
