// The project that the page is about.
//
// Opening a project stores nothing. Its first edit makes it one of the visitor's own programs, and
// each edit is saved at once. So there is never any work that the next opening could destroy.

import { batch, signal } from "@preact/signals";
import { notify } from "../shell/Notice";
import type { Project } from "./project";
import { type Origin, Store } from "./store";

export class Workspace {
  readonly store = new Store();
  readonly project;
  /** Where the project is saved. There is none until an example or a link is edited. */
  readonly origin = signal<Origin | null>(null);
  /** Changes when another project is opened, but not when this one is edited. */
  readonly openings = signal(0);

  constructor(project: Project) {
    this.project = signal(project);
  }

  open(project: Project, origin: Origin | null): void {
    batch(() => {
      this.project.value = project;
      this.origin.value = origin;
      this.openings.value += 1;
    });
  }

  edit(project: Project): void {
    const before = this.origin.value;
    const wasUnstored = before !== null && this.store.isUnstored(before.id);
    const saved = this.store.save(project, before);
    batch(() => {
      this.project.value = project;
      this.origin.value = saved;
    });

    if (this.store.isUnstored(saved.id)) {
      if (!wasUnstored) notify(NOT_STORED, "problem");
    } else if (before && before.id !== saved.id) {
      notify("Another tab has changed this program, so your changes are saved as a copy.");
    }
  }

  /** Deletes a saved program. If it is the current one, it stays open until another is opened. */
  delete(id: string): void {
    this.store.delete(id);
    const current = this.origin.value?.id;
    if (current === id) this.origin.value = null;
    // There may be room now for what was refused.
    else if (current !== undefined && this.store.isUnstored(current)) this.edit(this.project.value);
  }
}

const NOT_STORED =
  "This browser’s storage is full or turned off, so your changes last only as long as this tab. " +
  "Use Share to keep them, or delete an old program under Open.";
