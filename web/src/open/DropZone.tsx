import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { openFiles } from "./open-files";
import "./open.css";

/** Makes the whole page a place to drop files on, and says so while they are dragged over it. */
export function DropZone(): VNode {
  const isDragging = useSignal(false);

  useLayoutEffect(() => {
    function onDrag(event: DragEvent): void {
      if (!event.dataTransfer?.types.includes("Files")) return;
      // The browser would leave the page for the file, and the editor would paste it into the text.
      event.preventDefault();
      event.stopPropagation();
      isDragging.value = event.type === "dragover";
      if (event.type === "drop") void openFiles([...event.dataTransfer.files]);
    }

    const mounted = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, onDrag, { capture: true, signal: mounted.signal });
    }
    return () => mounted.abort();
  }, [isDragging]);

  return (
    <div class="drop-zone" hidden={!isDragging.value}>
      <p>Drop a source, a Life pattern or a recording to open it.</p>
    </div>
  );
}
