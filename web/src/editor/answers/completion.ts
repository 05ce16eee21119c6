import {
  autocompletion,
  type Completion as Option,
  type CompletionContext,
  type CompletionResult,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import type { Completion } from "../../engine";
import { ask } from "./ask";
import { programAround } from "./program";

/** Offers names while one is typed, after a dot, and on Ctrl-Space. */
export function completion(file: string): Extension {
  async function complete(context: CompletionContext): Promise<CompletionResult | null> {
    const word = context.matchBefore(/\b[A-Za-z_]\w*/);
    const isAfterDot = context.matchBefore(/[\w\])]\./) !== null;
    if (!word && !isAfterDot && !context.explicit) return null;

    const names = await ask(async (editor) =>
      editor.completions(await programAround(file), file, context.pos),
    );
    if (!names) return null;
    return { from: word?.from ?? context.pos, options: names.map(toOption), validFor: /^\w*$/ };
  }

  return autocompletion({ override: [complete], icons: false });
}

function toOption({ name, declaration, comment }: Completion, rank: number): Option {
  return {
    label: name,
    detail: declaration === name ? undefined : declaration,
    info: comment || undefined,
    // Among names that match equally well, this keeps the engine's order: the nearest first.
    sortText: String(rank).padStart(6, "0"),
  };
}
