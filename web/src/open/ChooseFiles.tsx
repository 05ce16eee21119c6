import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  onChoose: (files: File[]) => void;
  children: ComponentChildren;
}

/** A button that asks for files from the disk. */
export function ChooseFiles({ onChoose, children }: Props): VNode {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button onClick={() => input.current?.click()}>{children}</button>
      <input
        ref={input}
        type="file"
        multiple
        hidden
        onChange={({ currentTarget }) => {
          onChoose([...(currentTarget.files ?? [])]);
          // Otherwise the same file could not be chosen twice in a row.
          currentTarget.value = "";
        }}
      />
    </>
  );
}
