import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Icon } from "../controls/Icon";
import { Markdown } from "../controls/Markdown";
import { isBundled } from "../project/project";
import { STOPS } from "./stops";
import { PAGES, perform, type TourPage, turnTo } from "./tour";
import "./tour.css";

export function TourPanel({ page }: { page: TourPage }): VNode {
  const actionButton = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement;
    actionButton.current?.focus();
    return () => opener instanceof HTMLElement && opener.focus();
  }, []);

  const index = PAGES.indexOf(page);
  const previous = PAGES[index - 1];
  const next = PAGES[index + 1];
  return (
    <section class={isBundled(page.project) ? "tour" : "tour small-program"} aria-label="Tour">
      <header>
        <h2>{page.stop.title}</h2>
        <nav aria-label="The stops of the tour">
          {STOPS.map((stop, number) => (
            <button
              key={stop.title}
              class="quiet"
              title={stop.title}
              aria-label={`${number + 1}: ${stop.title}`}
              aria-current={stop === page.stop ? "step" : undefined}
              onClick={() => turnTo(PAGES.find((first) => first.stop === stop))}
            >
              {number + 1}
            </button>
          ))}
        </nav>
        <button class="quiet" aria-label="End the tour" onClick={() => turnTo(undefined)}>
          <Icon name="close" />
        </button>
      </header>
      <div class="tour-text" aria-live="polite">
        <Markdown text={page.text} />
      </div>
      <div class="tour-buttons">
        <button class="primary" ref={actionButton} onClick={() => void perform(page)}>
          {page.action.label}
        </button>
        <button aria-disabled={!previous} onClick={() => previous && turnTo(previous)}>
          Back
        </button>
        <button onClick={() => turnTo(next)}>{next ? "Next" : "Finish"}</button>
      </div>
    </section>
  );
}
