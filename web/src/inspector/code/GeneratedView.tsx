import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { Range } from "../../engine";
import type { Observation } from "../observation";
import type { PaneProps } from "../pane";
import { useAnswer } from "../use-answer";
import { Legend } from "./Legend";
import { Listing } from "./Listing";

type Form = "expansion" | "preprocessed";

const FORMS: Record<Form, { name: string; note: string }> = {
  expansion: { name: "expansion.mass", note: "This is all that the machine runs." },
  preprocessed: { name: "preprocessed.c", note: "This is the C with its macros replaced." },
};

/** A text that is made from the source. It has marks, but no breakpoints. */
export function GeneratedView({ run, seen, form }: PaneProps & { form: Form }): VNode {
  const { name, note } = FORMS[form];
  const text = useAnswer(run, () => run[form](), []);
  const highlights = useMemo(
    () => ({ operands: seen.marks?.[form] ?? [], guards: [], current: currentRange(seen, form) }),
    [seen.marks],
  );
  return (
    <div class="pane-body code-body">
      {text === null && <p class="pane-note">This text is too long to be shown.</p>}
      {text && (
        <Listing
          name={name}
          text={text}
          highlights={highlights}
          focus={highlights.current}
          breakpoints={[]}
        />
      )}
      <Legend>{note}</Legend>
    </div>
  );
}

function currentRange({ marks, moment, frame }: Observation, form: Form): Range | null {
  if (!marks) return null;
  if (frame > 0) return marks[form].findLast(({ mark }) => mark === "running") ?? null;
  return form === "expansion" ? moment.inExpansion : moment.inPreprocessed;
}
