// A browser that has no more memory to give. Here the engine runs in Node, where a test can reach
// its memory and use up the addresses without touching them.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { explain, type Failure } from "../../src/engine/worker/failures";
import { bundled } from "./remote";

const WASM = readFileSync(join(import.meta.dirname, "../../engine/out/mass_bg.wasm"));
const PAGE_BYTES = 1 << 16;
const ALL_BYTES = 2 ** 32;

/** Starts `life` in a new instance whose memory can grow by only so many bytes. */
async function failureWithRoomFor(bytes: number): Promise<Failure | null> {
  vi.resetModules();
  const { initSync, Session } = await import("../../engine/out/mass.js");
  const { memory } = initSync({ module: WASM });
  memory.grow((ALL_BYTES - bytes - memory.buffer.byteLength) / PAGE_BYTES);
  try {
    Session.start(bundled("life")).free();
    return null;
  } catch (thrown) {
    return explain(thrown);
  }
}

test("a lack of memory gets a message, for the MASS and in the compiler", async () => {
  expect(await failureWithRoomFor(1536 << 20)).toBeNull();

  const forMass = await failureWithRoomFor(256 << 20);
  expect(forMass).toMatchObject({ error: "limit", isFatal: false });
  expect(forMass?.message).toMatch(/^out of memory: the system refused a MASS/);

  const inCompiler = await failureWithRoomFor(2 << 20);
  expect(inCompiler).toMatchObject({ error: "limit", isFatal: true });
  expect(inCompiler?.message).toMatch(/^out of memory: the program needs more/);
});
