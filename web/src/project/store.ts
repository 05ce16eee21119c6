// The visitor's own programs, kept in the browser's local storage.
//
// Each program has a key of its own, so a damaged one harms no other, and tabs that work on
// different programs never meet. A tab overwrites only what it has itself read or written. If
// another tab has changed the program since, the edit is saved under a new key, and both survive.
// What the browser refuses to store stays in memory, and is listed like the rest.

import { signal } from "@preact/signals";
import * as v from "valibot";
import { fromJson, parseJson, toJson, type Unreadable } from "./json";
import type { Project } from "./project";

const KEY_PREFIX = "mass.program.";

const Dated = v.object({ savedAt: v.pipe(v.number(), v.minValue(0), v.maxValue(8.64e15)) });

export interface Entry {
  readonly id: string;
  /** Exactly what is stored, so that even an unreadable entry can be downloaded. */
  readonly text: string;
  readonly project: Project | Unreadable;
  /** In milliseconds since 1970, or 0 if that is not known. */
  readonly savedAt: number;
}

/** Which entry a project came from, and what that held at the time. */
export type Origin = Pick<Entry, "id" | "text">;

/** A program that the browser has refused to store. */
interface Unstored {
  readonly text: string;
  /** What the storage held under its id at the time. */
  readonly replaces: string | null;
}

export class Store {
  readonly #unstored = signal<ReadonlyMap<string, Unstored>>(new Map());

  /** Whether closing the page would lose work. */
  get hasUnstored(): boolean {
    return this.#unstored.value.size > 0;
  }

  isUnstored(id: string): boolean {
    return this.#unstored.value.has(id);
  }

  /** The latest comes first. */
  list(): Entry[] {
    const ids = new Set([...storedIds(), ...this.#unstored.value.keys()]);
    const entries = [...ids].flatMap((id) => this.load(id) ?? []);
    return entries.sort((first, second) => second.savedAt - first.savedAt);
  }

  load(id: string): Entry | null {
    const text = this.#unstored.value.get(id)?.text ?? read(id);
    if (text === null) return null;
    const json = parseJson(text);
    return { id, text, project: fromJson(json), savedAt: v.is(Dated, json) ? json.savedAt : 0 };
  }

  /** Saves over `origin` if that loses nothing, and otherwise as a new entry. */
  save(project: Project, origin: Origin | null): Origin {
    const id = origin && !this.#wasChangedElsewhere(origin) ? origin.id : newId();
    const text = JSON.stringify({ ...toJson(project), savedAt: Date.now() });
    if (origin) this.#setUnstored(origin.id, null);
    try {
      localStorage.setItem(KEY_PREFIX + id, text);
    } catch {
      this.#setUnstored(id, { text, replaces: read(id) });
    }
    return { id, text };
  }

  delete(id: string): void {
    if (read(id) !== null) localStorage.removeItem(KEY_PREFIX + id);
    this.#setUnstored(id, null);
  }

  #wasChangedElsewhere({ id, text }: Origin): boolean {
    const stored = read(id);
    const unstored = this.#unstored.value.get(id);
    return stored !== null && stored !== (unstored ? unstored.replaces : text);
  }

  #setUnstored(id: string, program: Unstored | null): void {
    const unstored = new Map(this.#unstored.value);
    if (program) unstored.set(id, program);
    else unstored.delete(id);
    this.#unstored.value = unstored;
  }
}

// Where storage is turned off, even the mention of `localStorage` throws.

function storedIds(): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX));
    return keys.map((key) => key.slice(KEY_PREFIX.length));
  } catch {
    return [];
  }
}

function read(id: string): string | null {
  try {
    return localStorage.getItem(KEY_PREFIX + id);
  } catch {
    return null;
  }
}

/** `crypto.randomUUID` would do, but a page that is served over plain HTTP lacks it. */
function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1)).join("");
}
