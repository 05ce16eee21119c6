import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { Tabs } from "../../controls/Tabs";
import { type CodeView, codeView, showView } from "../../shell/views";
import type { PaneProps } from "../pane";
import { useAnswer } from "../use-answer";
import { Legend } from "./Legend";
import { Listing } from "./Listing";
import type { Highlights } from "./marks";
import { SourceView } from "./SourceView";
import "./code.css";

const TABS: { id: CodeView; title: string }[] = [
  { id: "source", title: "Source" },
  { id: "preprocessed", title: "Preprocessed" },
  { id: "expansion", title: "Expansion" },
];

const NO_HIGHLIGHTS: Highlights = { operands: [], guards: [], current: null };

/** The program, as it was written or as the machine runs it. */
export function CodePane({ run, seen }: PaneProps): VNode {
  const tabs = TABS.filter(({ id }) => id !== "preprocessed" || run.info.language === "c");
  const shown = tabs.some(({ id }) => id === codeView.value) ? codeView.value : "source";
  const View = { source: SourceView, preprocessed: PreprocessedView, expansion: ExpansionView }[
    shown
  ];
  return (
    <section class="pane inspector-pane code-pane" aria-label="Code">
      <div class="pane-title">
        <Tabs label="Form of the code" tabs={tabs} selected={shown} onSelect={showView} />
      </div>
      <View run={run} seen={seen} />
    </section>
  );
}

function ExpansionView({ run, seen }: PaneProps): VNode {
  const text = useAnswer(run, () => run.expansion(), []);
  const operands = seen.marks?.expansion ?? [];
  const innermostRunning = operands.findLast(({ mark }) => mark === "running");
  const current =
    (seen.frame === 0 ? seen.marks && seen.moment.inExpansion : innermostRunning) ?? null;
  const highlights = useMemo(() => ({ operands, guards: [], current }), [seen.marks]);
  return (
    <div class="pane-body code-body">
      {text === null && <p class="pane-note">The expansion is too long to be shown.</p>}
      {text && (
        <Listing
          name="expansion.mass"
          text={text}
          highlights={highlights}
          focus={current}
          breakpoints={[]}
        />
      )}
      <Legend>This is all that the machine runs.</Legend>
    </div>
  );
}

function PreprocessedView({ run }: PaneProps): VNode {
  const text = useAnswer(run, () => run.preprocessed(), []);
  return (
    <div class="pane-body code-body">
      {text && (
        <Listing
          name="preprocessed.c"
          text={text}
          highlights={NO_HIGHLIGHTS}
          focus={null}
          breakpoints={[]}
        />
      )}
    </div>
  );
}
