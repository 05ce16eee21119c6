// Where the visitor is in the tour.

import { signal } from "@preact/signals";
import { openProject } from "../open/current";
import { session } from "../shell/services";
import { showView } from "../shell/views";
import { type Page, type Stop, STOPS } from "./stops";

export interface TourPage extends Page {
  readonly stop: Stop;
}

export const PAGES: readonly TourPage[] = STOPS.flatMap((stop) =>
  stop.pages.map((page) => ({ ...page, stop })),
);

/** It is `null` while there is no tour. */
export const currentPage = signal<TourPage | null>(null);

/** Settles when the run is ready for the current page. */
let arrival: Promise<void> = Promise.resolve();

export function startTour(): void {
  turnTo(PAGES[0]);
}

/** Without a page, the tour ends and the program stays. */
export function turnTo(page: TourPage | undefined): void {
  currentPage.value = page ?? null;
  if (page) arrival = arriveAt(page);
}

/** Does the page's action, on the page's program even if the visitor has opened another since. */
export async function perform(page: TourPage): Promise<void> {
  await arrival;
  if (currentPage.value !== page) return;
  if (!isRunning(page)) await (arrival = arriveAt(page));
  if (currentPage.value === page) await page.action.perform();
}

async function arriveAt(page: TourPage): Promise<void> {
  for (const view of page.views) showView(view);
  if (!isRunning(page)) await openProject(page.project, { paused: true });
  if (currentPage.value === page && isRunning(page)) await page.prepare();
}

function isRunning({ project }: Page): boolean {
  return session.project.value === project && session.run.value !== null;
}
