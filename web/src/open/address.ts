// Keeps the tab's address and the workspace in step.
//
// An address with a fragment is a link, and says all. Otherwise the tab's history entry remembers
// what was open. That entry belongs to one tab and survives a reload, and a new visit has none.

import { effect } from "@preact/signals";
import * as v from "valibot";
import { fromJson, toJson } from "../project/json";
import type { Project } from "../project/project";
import { fromFragment } from "../share/link";
import { notify } from "../shell/Notice";
import { reportRefusal } from "../shell/report";
import { showView } from "../shell/views";
import { openProject, workspace } from "./current";

const Remembered = v.union([
  v.object({ savedAs: v.string() }),
  v.object({ project: v.unknown(), isEdited: v.boolean() }),
]);

/** The project that the fragment in the address holds, if it has one. */
let linked: Project | null = null;

export async function followAddress(): Promise<void> {
  window.addEventListener("popstate", () => void openAddress());
  window.addEventListener("beforeunload", (event) => {
    if (workspace.store.hasUnstored) event.preventDefault();
  });
  await openAddress();
  effect(remember);
}

async function openAddress(): Promise<void> {
  const fragment = location.hash;
  if (fragment === "") {
    restore(history.state);
    return;
  }
  try {
    const project = await fromFragment(fragment);
    if (location.hash !== fragment) return;
    linked = project;
    void openProject(project);
  } catch (error) {
    linked = null;
    reopen();
    remember();
    reportRefusal(error);
  }
}

function restore(remembered: unknown): void {
  if (!v.is(Remembered, remembered)) reopen();
  else if ("savedAs" in remembered) restoreSaved(remembered.savedAs);
  else restoreUnsaved(remembered.project, remembered.isEdited);
}

function restoreSaved(id: string): void {
  const entry = workspace.store.load(id);
  if (entry === null || typeof entry.project === "string") {
    notify("The program that was open here has been deleted, or cannot be read.", "problem");
    reopen();
    return;
  }
  void openProject(entry.project, { origin: entry });
  showView("edit");
}

function restoreUnsaved(json: unknown, isEdited: boolean): void {
  const project = fromJson(json);
  if (typeof project === "string") {
    reopen();
  } else if (isEdited) {
    void openProject(project);
    workspace.edit(project);
    showView("edit");
  } else {
    void openProject(project);
  }
}

/** Stays with the current project, which at first is the puzzle. */
function reopen(): void {
  void openProject(workspace.project.value, { origin: workspace.origin.value ?? undefined });
}

function remember(): void {
  const project = workspace.project.value;
  const origin = workspace.origin.value;
  const remembered: v.InferOutput<typeof Remembered> =
    origin && !workspace.store.isUnstored(origin.id)
      ? { savedAs: origin.id }
      : { project: toJson(project), isEdited: origin !== null };
  if (project !== linked) linked = null;
  const fragment = linked ? location.hash : "";
  try {
    history.replaceState(remembered, "", location.pathname + location.search + fragment);
  } catch {
    // A browser limits how much is remembered, and how often. A reload then finds an earlier entry.
  }
}
