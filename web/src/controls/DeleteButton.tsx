import type { VNode } from "preact";

interface Props {
  /** The name of what it deletes. */
  what: string;
  disabled?: boolean;
  onDelete: () => void;
}

/** Deletes an item of a list in a dialog, once the visitor has confirmed it. */
export function DeleteButton({ what, disabled, onDelete }: Props): VNode {
  function onClick({ currentTarget }: MouseEvent): void {
    if (!confirm(`Delete “${what}”? This cannot be undone.`)) return;
    // The focus must not vanish with this button.
    (currentTarget as HTMLElement).closest("dialog")?.focus();
    onDelete();
  }

  return (
    <button class="quiet" aria-label={`Delete ${what}`} disabled={disabled} onClick={onClick}>
      Delete
    </button>
  );
}
