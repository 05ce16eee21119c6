// What the fields for the arguments and the seed hold. Every way to start a run takes it from here,
// so a run never has other arguments than those that the visitor sees.

import { signal } from "@preact/signals";
import type { Project } from "../project/project";
import { joinWords, parseSeed, splitWords } from "../project/words";

export interface RunFields {
  args: string;
  seed: string;
}

/** What has been typed since the project was opened or last run. */
const typed = signal<Partial<RunFields>>({});

export function fieldsOf({ args, seed }: Project): RunFields {
  return { args: joinWords(args), seed: seed ?? "", ...typed.value };
}

export function typeInto(field: keyof RunFields, text: string): void {
  typed.value = { ...typed.value, [field]: text };
}

export function discardTyped(): void {
  typed.value = {};
}

/** The project with what the fields hold, or itself if that is no change. It may throw a `Refusal`. */
export function withTyped(project: Project): Project {
  const fields = fieldsOf(project);
  const args = splitWords(fields.args);
  const seed = parseSeed(fields.seed);
  const isSame = joinWords(args) === joinWords(project.args) && seed === project.seed;
  return isSame ? project : { ...project, args, seed };
}
