// Moving through a run, and looking at it.

import { expect, test } from "vitest";
import type { MarkedRange, Range } from "../../src/engine";
import { launchOf, openEngine, TERMINAL } from "./remote";

// The comment makes bytes and UTF-16 units differ.
const SQUARES = `# é😀
cell total, unused, large, seen[3];
do 1 {
    for (i, 0, 3) {
        total += square(i + 1);
        seen[i] = total;
        print("%d\\n", total);
    }
    large = 9223372036854775807;
}
do square(n) -> r {
    r = n * n;
}`;

function textAt(text: string, range: Range | null | undefined): string | undefined {
  return range ? text.slice(range.from, range.to) : undefined;
}

function marked(text: string, ranges: MarkedRange[]): string[] {
  return ranges.map((range) => `${range.mark}: ${text.slice(range.from, range.to)}`);
}

test("operands are marked in the source and in the expansion, both ways", async () => {
  const text = "# é😀\nstart 2; main { a - 2 || a + 1 || f(2) }";
  const { run } = await (await openEngine()).start(launchOf(text));
  await run.move({ kind: "step" });
  await run.move({ kind: "sourceOperand" });
  const { moment } = await run.move({ kind: "sourceOperand" });
  expect(moment.operand).toEqual({ text: "a + 1", written: "a + 1", value: 3n, skips: 1 });
  expect(textAt(text, moment.place)).toBe("a + 1");

  const expansion = (await run.expansion()) ?? "";
  const marks = await run.marks();
  expect(marked(text, marks.source)).toEqual(["false: a - 2", "true: a + 1", "skipped: f(2)"]);
  expect(marked(expansion, marks.expansion)).toEqual(marked(text, marks.source));
  expect(textAt(expansion, moment.inExpansion)).toBe("a + 1");

  await run.move({ kind: "operandBack" });
  expect(marked(text, (await run.marks()).source)).toContain("toCome: a + 1");
});

test("a breakpoint stops the run both ways, and the stack and the screen follow", async () => {
  const engine = await openEngine();
  const { run, printed } = await engine.start(launchOf(SQUARES, { terminal: TERMINAL }));
  await run.move({ kind: "continue" });
  const breakpoint = await run.setBreakpoint("main.mass", 12);
  expect(breakpoint.place?.line).toBe(12);

  expect((await run.move({ kind: "reverseContinue" })).reason).toBe("breakpoint");
  const [square, loop] = await run.stack(10);
  expect(square?.name).toBe("square");
  expect(square?.locals.map(({ name, values }) => [name, values[0]])).toContainEqual(["n", 3n]);
  expect(textAt(SQUARES, loop?.place)).toBe("square(i + 1)");
  expect(marked(SQUARES, (await run.marks(1)).source)).toContain("running: square(i + 1)");
  expect(await run.screen()).toMatch(/1\r\n5(?![^]*14)/);

  await run.removeBreakpoint(breakpoint.id);
  expect((await run.move({ kind: "continue" })).reason).toBe("end");
  expect(await printed()).toBe("1\r\n5\r\n14\r\n");
});

test("cells have their names and all their digits, and lead to their last writes", async () => {
  const { run } = await (await openEngine()).start(launchOf(SQUARES));
  const end = (await run.move({ kind: "continue" })).moment.step;
  const globals = new Map((await run.globals()).map((global) => [global.name, global]));
  const addressOf = (name: string) => globals.get(name)?.address ?? NaN;
  expect(globals.get("large")?.values[0]).toBe(2n ** 63n - 1n);
  expect([...(await run.cells(addressOf("seen"), 3))]).toEqual([1n, 5n, 14n]);
  expect((await run.recentWrites(3))[0]?.name).toBe("large");

  // The search passes over this breakpoint, and leaves it in place.
  await run.setBreakpoint("main.mass", 12);
  const never = await run.move({ kind: "lastWrite", address: addressOf("unused") });
  expect(never).toMatchObject({ reason: "neverWritten", moment: { step: end } });
  const { moment } = await run.move({ kind: "lastWrite", address: addressOf("seen") + 1 });
  expect(moment.event).toMatchObject({ kind: "write", name: "seen[1]", old: 0n, new: 5n });
  expect(moment).toMatchObject({ furthestStep: end, place: { line: 6 } });
  expect((await run.move({ kind: "continue" })).reason).toBe("breakpoint");
});

test("the graph has the states and their calls", async () => {
  const { run } = await (await openEngine()).start(launchOf(SQUARES));
  const { nodes, edges } = await run.states();
  const loop = nodes.find(({ owner }) => owner === "1");
  const square = nodes.find(({ name }) => name === "square");
  expect(square?.place?.line).toBe(11);
  expect(edges).toContainEqual({ from: loop?.id, to: square?.id, isTail: false });
  expect(edges).toContainEqual({ from: loop?.id, to: loop?.id, isTail: true });
});

test("C is linked from its files, and is shown in its own terms", async () => {
  const main = `#include <stdio.h>
#define TWO 2
int twice(int n);
short grid[2][3];
int main(int argc, char **argv) {
    for (int i = 0; i < 1; i++) grid[0][1] = twice(-4);
    grid[0][2] = TWO;
    printf("%d %s\\n", grid[0][1], argv[1]);
}`;
  const files = [
    { name: "main.c", text: main },
    { name: "twice.c", text: "int twice(int n) {\n    int sum = n + n;\n    return sum;\n}" },
  ];
  const launch = launchOf("", { project: { main: "main.c", files }, arguments: "--x" });
  const { run, info, printed } = await (await openEngine()).start(launch);
  expect(info.language).toBe("c");
  expect(await run.preprocessed()).toContain("grid[0][2] = 2");

  const { id } = await run.setBreakpoint("twice.c", 2);
  await run.move({ kind: "continue" });
  const [twice, caller] = await run.stack(2);
  expect([twice?.name, caller?.name]).toEqual(["twice", "main"]);
  expect(twice?.locals[0]).toMatchObject({ name: "n", typed: { type: "int", value: "-4" } });
  await run.removeBreakpoint(id);
  await run.move({ kind: "continue" });
  expect(await printed()).toBe("-8 --x\n");

  const grid = await run.integers("grid", 1, 2);
  expect({ ...grid, values: [...grid.values] }).toMatchObject({
    length: 6,
    width: 3,
    values: [-8n, 2n],
  });
  const object = { name: "grid", index: 1 };
  const { moment } = await run.move({
    kind: "lastWrite",
    address: grid.addresses[0] ?? NaN,
    object,
  });
  expect(moment.description).toBe("grid[0][1] = -8 (was 0)");
});
