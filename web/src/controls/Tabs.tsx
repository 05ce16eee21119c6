import type { VNode } from "preact";
import "./tabs.css";

interface Props<Id extends string> {
  label: string;
  tabs: readonly { id: Id; title: string }[];
  selected: Id;
  onSelect: (id: Id) => void;
}

const ARROW_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** A row of tabs. It is one stop for the Tab key, and the arrow keys move within it. */
export function Tabs<Id extends string>({ label, tabs, selected, onSelect }: Props<Id>): VNode {
  function onKeyDown(event: KeyboardEvent, index: number): void {
    const step = ARROW_STEPS[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const row = (event.currentTarget as HTMLElement).parentElement;
    const neighbour = row?.querySelectorAll("button")[(index + step + tabs.length) % tabs.length];
    neighbour?.focus();
    neighbour?.click();
  }

  return (
    <div class="tabs" role="tablist" aria-label={label}>
      {tabs.map(({ id, title }, index) => (
        <button
          key={id}
          role="tab"
          aria-selected={id === selected}
          tabIndex={id === selected ? 0 : -1}
          onClick={() => onSelect(id)}
          onKeyDown={(event) => onKeyDown(event, index)}
        >
          {title}
        </button>
      ))}
    </div>
  );
}
