// The arguments and the seed, as they are typed.

import { Refusal } from "./refusal";

const MAX_SEED = 2n ** 64n - 1n;

/** Splits a line at its spaces, except between quotes, as a shell does. */
export function splitWords(line: string): string[] {
  const quoted = /"([^"]*)"|'([^']*)'/g;
  if (/["']/.test(line.replace(quoted, ""))) throw new Refusal("A quote is not closed.");
  const words = line.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  return words.map((word) => word.replace(quoted, "$1$2"));
}

/** The line that `splitWords` takes apart into `words`. */
export function joinWords(words: readonly string[]): string {
  const quote = (word: string): string => `'${word.replaceAll("'", `'"'"'`)}'`;
  return words.map((word) => (/^[^\s"']+$/.test(word) ? word : quote(word))).join(" ");
}

/** Whether `text` is a seed as a project holds it. */
export function isSeed(text: string): boolean {
  return /^\d{1,20}$/.test(text) && BigInt(text) <= MAX_SEED;
}

/** Takes the forms that `--seed` takes. An empty text asks for a fresh seed in each run. */
export function parseSeed(text: string): string | null {
  const digits = text.trim().replaceAll("_", "");
  if (digits === "") return null;
  const seed = /^(\d+|0x[\da-f]+)$/i.test(digits) ? BigInt(digits).toString() : "";
  if (!isSeed(seed)) throw new Refusal(`A seed is a whole number from 0 to ${String(MAX_SEED)}.`);
  return seed;
}
