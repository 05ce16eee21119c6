import type { Project } from "../project/project";

export interface Example {
  readonly project: Project;
  /** A few words for the list. */
  readonly summary: string;
}
