import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Dialog } from "../../controls/Dialog";
import { reasonFor } from "../../project/refusal";

interface Props {
  title: string;
  /** The label of the button that accepts the name. */
  action: string;
  /** What the field holds at first. */
  name: string;
  /** It may throw a `Refusal`, and then the dialog shows why and stays open. */
  onName: (name: string) => void;
  onClose: () => void;
}

/** Asks for the name of a file. */
export function NameDialog({ title, action, name, onName, onClose }: Props): VNode {
  const field = useRef<HTMLInputElement>(null);
  const complaint = useSignal("");

  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.setSelectionRange(name.lastIndexOf("/") + 1, name.lastIndexOf("."));
  }, [name]);

  function onSubmit(event: Event): void {
    event.preventDefault();
    try {
      onName(field.current?.value.trim() ?? "");
      onClose();
    } catch (error) {
      complaint.value = reasonFor(error);
    }
  }

  return (
    <Dialog title={title} onClose={onClose}>
      <form class="name-form" onSubmit={onSubmit}>
        <input ref={field} aria-label="Name" defaultValue={name} autocapitalize="off" />
        <button class="primary">{action}</button>
      </form>
      <p class="complaint" role="alert">
        {complaint.value}
      </p>
    </Dialog>
  );
}
