// Runs the grammar in the tokenizer that VS Code itself uses.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { createOnigScanner, createOnigString, loadWASM } from "vscode-oniguruma";
import {
  type IGrammar,
  INITIAL,
  type IRawGrammar,
  parseRawGrammar,
  Registry,
} from "vscode-textmate";

const ROOT = join(__dirname, "../../..");

/** For each kind of text that the sample names, the scopes that it may have. */
const SCOPES: Record<string, RegExp> = {
  plain: /^source\.mass$/,
  comment: /^comment\./,
  string: /^string\./,
  escape: /^constant\.character\.escape\./,
  field: /^constant\.other\.placeholder\./,
  number: /^constant\.numeric\./,
  constant: /^variable\.other\.constant\./,
  keyword: /^(storage|keyword\.other)\./,
  control: /^keyword\.control\./,
  operator: /^keyword\.operator\./,
  type: /^entity\.name\.type\./,
  function: /^entity\.name\.function\./,
  builtin: /^support\.function\./,
  self: /^variable\.language\./,
};

function read(path: string): string {
  return readFileSync(join(ROOT, path), "utf8");
}

async function loadGrammar(): Promise<IGrammar> {
  await loadWASM(readFileSync(require.resolve("vscode-oniguruma/release/onig.wasm")));
  const path = "editors/vscode/syntaxes/mass.tmLanguage.json";
  const registry = new Registry({
    onigLib: Promise.resolve({ createOnigScanner, createOnigString }),
    loadGrammar: (): Promise<IRawGrammar> => Promise.resolve(parseRawGrammar(read(path), path)),
  });
  const grammar = await registry.loadGrammar("source.mass");
  assert.ok(grammar);
  return grammar;
}

const loadedGrammar = loadGrammar();

/** The innermost scope of each character, line by line. */
async function scopesOf(text: string): Promise<string[][]> {
  const grammar = await loadedGrammar;
  const lines: string[][] = [];
  let state = INITIAL;
  for (const line of text.split("\n")) {
    const { tokens, ruleStack } = grammar.tokenizeLine(line, state);
    const scopes = new Array<string>(line.length);
    for (const token of tokens) {
      scopes.fill(token.scopes.at(-1) ?? "", token.startIndex, token.endIndex);
    }
    lines.push(scopes);
    state = ruleStack;
  }
  return lines;
}

void test("the sample has the kinds that its comments say", async () => {
  const text = read("editors/samples/notation.mass");
  const scopes = await scopesOf(text);
  const wrong: string[] = [];
  const kindsSeen = new Set<string>();
  let codeLine = 0;
  for (const [number, line] of text.split("\n").entries()) {
    const [, marks, kind] = /^# *(<-|\^+) (\w+)$/.exec(line) ?? [];
    if (marks === undefined || kind === undefined) {
      codeLine = number;
      continue;
    }
    kindsSeen.add(kind);
    const start = marks === "<-" ? 0 : line.indexOf(marks);
    const end = marks === "<-" ? 1 : start + marks.length;
    for (let column = start; column < end; column++) {
      const scope = scopes[codeLine]?.[column] ?? "nothing";
      if (!SCOPES[kind]?.test(scope)) {
        wrong.push(`${String(codeLine + 1)}:${String(column + 1)} is ${scope}, not ${kind}`);
      }
    }
  }
  assert.deepEqual(wrong, []);
  assert.deepEqual(kindsSeen, new Set(Object.keys(SCOPES)));
});

void test("every public name of the prelude is known", async () => {
  const definitions = read("programs/prelude.mass").matchAll(/^(?:def|do) ([a-z]\w*)/gm);
  const names = Array.from(definitions, ([, name]) => name ?? "");
  assert.ok(names.includes("while"));
  const scopes = await scopesOf(names.map((name) => `${name}()`).join("\n"));
  const isKnown = /^(support\.function|keyword\.control)\./;
  assert.deepEqual(
    names.filter((_, line) => !isKnown.test(scopes[line]?.[0] ?? "")),
    [],
  );
});

void test("a bad escape and a bad number are marked", async () => {
  const [escape, number] = await scopesOf('"\\q"\n12ab');
  assert.match(escape?.[1] ?? "", /^invalid\./);
  assert.match(number?.[0] ?? "", /^invalid\./);
});

void test("no bundled file has anything marked as bad, or ends inside a string", async () => {
  const paths = readdirSync(join(ROOT, "programs"), { recursive: true, encoding: "utf8" });
  for (const path of paths.filter((path) => path.endsWith(".mass"))) {
    const scopes = (await scopesOf(read(`programs/${path}`) + "\n;")).flat();
    assert.ok(!scopes.some((scope) => scope.startsWith("invalid.")), path);
    assert.equal(scopes.at(-1), "source.mass", path);
  }
});
