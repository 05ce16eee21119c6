import { expect, test } from "vitest";
import { joinWords, parseSeed, splitWords } from "../../src/project/words";

test("arguments are split as a shell splits them", () => {
  expect(splitWords(`  3 --rule "B3 S23" a'b c'd ''`)).toEqual([
    "3",
    "--rule",
    "B3 S23",
    "ab cd",
    "",
  ]);
  expect(() => splitWords("it's")).toThrow("A quote is not closed.");
});

test("any words come back from their line", () => {
  const words = ["plain", "", "two words", "it's", '"', `'"'`, "back\\slash", "$&"];
  expect(splitWords(joinWords(words))).toEqual(words);
});

test("a seed has the forms and the range of --seed", () => {
  expect(["", " 7 ", "1_000", "0xff", "18446744073709551615"].map(parseSeed)).toEqual([
    null,
    "7",
    "1000",
    "255",
    "18446744073709551615",
  ]);
  for (const wrong of ["-1", "1.5", "seven", "18446744073709551616"]) {
    expect(() => parseSeed(wrong)).toThrow("A seed is a whole number");
  }
});
