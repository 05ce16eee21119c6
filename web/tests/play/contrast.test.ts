import { readFileSync } from "node:fs";
import { expect, test } from "vitest";

const TOKENS = readFileSync(new URL("../../src/styles/tokens.css", import.meta.url), "utf8");

const TEXT = ["text", "muted", "accent", "true", "false", "written"];
const SYNTAX = ["syntax-keyword", "syntax-string", "syntax-number", "syntax-name"];
const BACKGROUNDS = ["page", "surface", "sunken", "accent-tint", "true-tint", "false-tint"];

const PAIRS = [
  ...[...TEXT, ...SYNTAX].flatMap((text) => BACKGROUNDS.map((back) => [text, back] as const)),
  ["written", "written-tint"] as const,
  ["on-accent", "accent"] as const,
];

/** The relative luminance of a token, as WCAG defines it. */
function luminance(token: string, theme: string): number {
  const pattern = new RegExp(`--${token}: light-dark\\(#(?<light>\\w+), #(?<dark>\\w+)\\)`);
  const digits = pattern.exec(TOKENS)?.groups?.[theme] ?? "";
  const [red = NaN, green = NaN, blue = NaN] = Array.from(Buffer.from(digits, "hex"), (byte) => {
    const share = byte / 255;
    return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
  });
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
}

test.each(["light", "dark"])("text has a contrast of 4.5 on every background, when %s", (theme) => {
  for (const [text, background] of PAIRS) {
    const both = [luminance(text, theme) + 0.05, luminance(background, theme) + 0.05];
    const contrast = Math.max(...both) / Math.min(...both);
    expect(contrast, `${text} on ${background}`).toBeGreaterThanOrEqual(4.5);
  }
});
