// The editor's answers, and their offsets.

import { expect, test } from "vitest";
import { launchOf, openEngine } from "./remote";

const TEXT = '# The sum.\ncell total;\ndo 1 { print("é😀"); total += totl; }';

test("answers about MASS count UTF-16 units", async () => {
  const { editor } = await openEngine();
  const { project } = launchOf(TEXT);
  const at = (word: string) => ({
    from: TEXT.lastIndexOf(word),
    to: TEXT.lastIndexOf(word) + word.length,
  });

  expect(await editor.diagnostics(project)).toMatchObject([
    { severity: "error", hint: "did you mean `total`?", place: { ...at("totl"), line: 3 } },
  ]);
  expect(await editor.tokens(TEXT)).toEqual(
    expect.arrayContaining([
      { ...at("print"), kind: "builtIn" },
      { ...at("+="), kind: "operator" },
    ]),
  );
  const hover = await editor.hover(project, "main.mass", at("total").from + 1);
  expect(hover).toMatchObject(at("total"));
  expect(hover?.markdown).toContain("The sum.");
  const completions = await editor.completions(project, "main.mass", at("totl").to);
  expect(completions.find(({ name }) => name === "total")?.kind).toBe("cell");
  const definitions = await editor.definitions(project, "main.mass", at("total").from);
  expect(definitions).toMatchObject([{ from: TEXT.indexOf("total"), line: 2 }]);
  expect(await editor.format("cell   x;")).toBe("cell x;\n");
});

test("C has its compile errors", async () => {
  const { editor } = await openEngine();
  const text = "/* é😀 */ int main(void) { return missing; }";
  const [error] = await editor.diagnostics(launchOf(text, {}, "main.c").project);
  expect(error?.message).toContain("missing");
  expect(text.slice(error?.place.from, error?.place.to)).toBe("missing");
});

test("a bundled program leads to its parts", async () => {
  const { editor } = await openEngine();
  const files = await editor.files({ main: "bundled:anon.mass", files: [] });
  expect(files).toContain("bundled:anon/rand.mass");
  expect(await editor.bundledText("bundled:anon/rand.mass")).toMatch(/^#/);
  expect(await editor.bundledText("bundled:nothing.mass")).toBeNull();
});
