// Opens a test's own program, by way of a link.

import type { BrowserContextOptions, Page } from "playwright-core";
import type { Project } from "../../src/project/project";
import { toFragment } from "../../src/share/link";
import { visit } from "./page";

/** A program of one file, with no arguments and the seed 1 unless `rest` says otherwise. */
export function program(name: string, text: string, rest: Partial<Project> = {}): Project {
  const files = [{ name, text }];
  return { title: name, files, main: name, args: [], seed: "1", data: [], ...rest };
}

export async function visitProject(
  project: Project,
  options?: BrowserContextOptions,
): Promise<Page> {
  return visit(await toFragment(project), options);
}

export function visitProgram(name: string, text: string): Promise<Page> {
  return visitProject(program(name, text));
}
