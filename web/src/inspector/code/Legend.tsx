import type { ComponentChildren, VNode } from "preact";
import { SYMBOLS } from "./marks";

const EXPLAINED = ["true", "false", "skipped", "running"] as const;

/** The foot of the code's pane. It says what the marks mean, and has room for more at its end. */
export function Legend({ children }: { children?: ComponentChildren }): VNode {
  return (
    <div class="legend">
      {EXPLAINED.map((mark) => (
        <span key={mark}>
          <span class={`symbol ${mark}`}>{SYMBOLS[mark]}</span> {mark}
        </span>
      ))}
      <span class="legend-end">{children}</span>
    </div>
  );
}
