import type { VNode } from "preact";
import { Tabs } from "../../controls/Tabs";
import { type CodeView, codeView, showView } from "../../shell/views";
import type { PaneProps } from "../pane";
import { GeneratedView } from "./GeneratedView";
import { SourceView } from "./SourceView";
import "./code.css";

const TABS: { id: CodeView; title: string }[] = [
  { id: "source", title: "Source" },
  { id: "preprocessed", title: "Preprocessed" },
  { id: "expansion", title: "Expansion" },
];

/** The program, as it was written or as the machine runs it. */
export function CodePane({ run, seen }: PaneProps): VNode {
  const tabs = TABS.filter(({ id }) => id !== "preprocessed" || run.info.language === "c");
  const shown = tabs.some(({ id }) => id === codeView.value) ? codeView.value : "source";
  return (
    <section class="pane inspector-pane code-pane" aria-label="Code">
      <div class="pane-title">
        <Tabs label="Form of the code" tabs={tabs} selected={shown} onSelect={showView} />
      </div>
      {shown === "source" ? (
        <SourceView run={run} seen={seen} />
      ) : (
        <GeneratedView key={shown} run={run} seen={seen} form={shown} />
      )}
    </section>
  );
}
