// The one workspace of the hosted page, and the ways to open and run its project.

import { PUZZLE } from "../examples/catalog";
import type { Project } from "../project/project";
import type { Origin } from "../project/store";
import { Workspace } from "../project/workspace";
import { session } from "../shell/services";

export const workspace = new Workspace(PUZZLE);

interface Options {
  /** The saved program that it is. */
  origin?: Origin;
  paused?: boolean;
}

/** Makes a project the current one, and runs it. */
export async function openProject(project: Project, options: Options = {}): Promise<void> {
  workspace.open(project, options.origin ?? null);
  await session.start(project, { paused: options.paused });
}

/** Runs the current project from its start. */
export function runProject({ args, seed }: Pick<Project, "args" | "seed">): void {
  const project = workspace.project.value;
  const isChanged = JSON.stringify([args, seed]) !== JSON.stringify([project.args, project.seed]);
  if (isChanged) workspace.edit({ ...project, args, seed });
  void session.start(workspace.project.value);
}
