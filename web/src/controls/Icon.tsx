import type { VNode } from "preact";

/** Each icon is one stroked path on a grid of 16 by 16. */
const PATHS = {
  play: "M4.5 2.8v10.4L13 8z",
  pause: "M5 3v10M11 3v10",
  stop: "M3.5 3.5h9v9h-9z",
  restart: "M2.8 8a5.2 5.2 0 1 0 1.7-3.9L2.5 6M2.5 2.5V6H6",
  rewind: "M8 4 3 8l5 4zM13.5 4l-5 4 5 4z",
  stepBack: "M3.5 3.5v9M12.5 3.5 6 8l6.5 4.5z",
  step: "M12.5 3.5v9M3.5 3.5 10 8l-6.5 4.5z",
  left: "M10 3.5 5.5 8l4.5 4.5",
  over: "M2.5 9a5.5 5.5 0 0 1 10.4-1.5M13.5 4v4h-4M8 12.5h.1",
  out: "M8 10V2.5M4.8 5.5 8 2.3l3.2 3.2M8 13.5h.1",
  right: "M6 3.5 10.5 8 6 12.5",
  slow: "M4 2h8M4 14h8M5 2v2.5L11 11.5V14M11 2v2.5L5 11.5V14",
  download: "M8 2v8M4.5 7 8 10.5 11.5 7M2.5 13.5h11",
  share: "M8 10V2M5 4.5l3-3 3 3M3 8v5.5h10V8",
  open: "M2 3.5h4.5L8 5h6v7.5H2z",
  tour: "M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8zM10.5 5.5 9 9l-3.5 1.5L7 7z",
  theme: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 2v12M8 5h5M8 8h6M8 11h5",
  keyboard: "M1.5 4h13v8h-13zM4.5 7h.1M8 7h.1M11.5 7h.1M5.5 9.5h5",
  plus: "M8 3v10M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
};

export type IconName = keyof typeof PATHS;

const SOLID: IconName[] = ["play", "stop"];

/** A decoration. The control around it carries the name that a screen reader says. */
export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} fill={SOLID.includes(name) ? "currentColor" : undefined} />
    </svg>
  );
}
