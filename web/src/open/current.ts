// The one workspace of the hosted page, and the ways to open and run its project.

import { PUZZLE } from "../examples/catalog";
import type { Project } from "../project/project";
import type { Origin } from "../project/store";
import { Workspace } from "../project/workspace";
import { reportRefusal, withdrawRefusal } from "../shell/report";
import { discardTyped, withTyped } from "../shell/run-fields";
import { session } from "../shell/services";

export const workspace = new Workspace(PUZZLE);
workspace.openings.subscribe(discardTyped);

interface Options {
  /** The saved program that it is. */
  origin?: Origin;
  paused?: boolean;
}

/** Makes a project the current one, and runs it. */
export async function openProject(project: Project, options: Options = {}): Promise<void> {
  withdrawRefusal();
  workspace.open(project, options.origin ?? null);
  await session.start(project, { paused: options.paused });
}

/** Runs the current project from its start, and says whether its arguments and seed allowed that. */
export function runProject(): boolean {
  try {
    const project = withTyped(workspace.project.value);
    if (project !== workspace.project.value) workspace.edit(project);
  } catch (error) {
    reportRefusal(error);
    return false;
  }
  withdrawRefusal();
  discardTyped();
  void session.start(workspace.project.value);
  return true;
}
