import { expect, test } from "vitest";
import { button } from "../harness/editing";
import { visitProgram } from "../harness/link";
import { expectOnScreen } from "../harness/page";
import { expectInCode, expectNarration, expectTexts, pane, showTab } from "./inspecting";

const TABLE = `#include <stdio.h>
#define TIMES(a, b) ((a) * (b))

short table[2][3];
char grade = 'A';

void fill(int row) {
    for (int column = 0; column < 3; column++) {
        if (row < 0 || column >= 0 || grade) table[row][column] = TIMES(row + 1, column - 3);
    }
}

int main(void) {
    fill(0);
    fill(1);
    printf("%c %d\\n", grade, table[1][0]);
    return 0;
}
`;

test("a C program is shown in C: typed variables, arrays and the preprocessed text", async () => {
  const page = await visitProgram("table.c", TABLE);
  await expectOnScreen(page, "A -6");
  await showTab(page, "Inspect");
  await expectTexts(pane(page, "MASS").locator(".variable-type"), [" short[2][3]", " char"]);

  // Four of these elements share a cell, and each has a writer of its own.
  await button(page, "Show table as an array").click();
  await expectTexts(pane(page, "Array").locator(".cell"), ["-3", "-2", "-1", "-6", "-4", "-2"]);
  await pane(page, "Array").locator("tr").first().locator(".cell").nth(1).click();
  await expectNarration(page, "table[0][1] = -2");
  const stack = pane(page, "Stack");
  await button(stack, "column = 1").waitFor();
  expect((await stack.locator(".frame strong").allTextContents()).join()).toMatch(/fill,main,/);
  await expectInCode(page, "✗row < 0 || ✓column >= 0 || »grade");

  await showTab(page, "Preprocessed");
  await expectInCode(page, "((row + 1) * (column - 3))");
  await expect
    .poll(() => page.locator(".current-line").textContent())
    .toContain("table[row][column]");
});
