import type { VNode } from "preact";
import "./open.css";

interface Props {
  title: string;
  detail: string;
  onClick: () => void;
}

/** One program in a list. */
export function ProgramButton({ title, detail, onClick }: Props): VNode {
  return (
    <button class="program-button" onClick={onClick}>
      <strong>{title}</strong> <span class="muted">{detail}</span>
    </button>
  );
}
