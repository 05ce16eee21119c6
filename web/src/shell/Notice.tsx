import { signal } from "@preact/signals";
import type { VNode } from "preact";
import { Icon } from "../controls/Icon";
import "./notice.css";

type Kind = "news" | "problem";

const NEWS_MS = 6000;

const notice = signal<{ text: string; kind: Kind }>();
let expiry: number | undefined;

/** Tells the visitor something. News fades, and a problem stays until it is dismissed. */
export function notify(text: string, kind: Kind = "news"): void {
  notice.value = { text, kind };
  window.clearTimeout(expiry);
  if (kind === "news") expiry = window.setTimeout(dismiss, NEWS_MS);
}

/** Takes a notice back, unless another has replaced it. */
export function withdraw(text: string): void {
  if (notice.peek()?.text === text) dismiss();
}

function dismiss(): void {
  notice.value = undefined;
}

export function Notice(): VNode {
  const shown = notice.value;
  return (
    <div class="notices" aria-live="polite">
      {shown && (
        <div class={`notice ${shown.kind}`} role={shown.kind === "problem" ? "alert" : undefined}>
          <p>{shown.text}</p>
          <button class="quiet" aria-label="Dismiss" onClick={dismiss}>
            <Icon name="close" />
          </button>
        </div>
      )}
    </div>
  );
}
