import { useRef } from "preact/hooks";
import type { Observation } from "../observation";

interface Changes {
  count: number;
  /** The observation that brought the last one. */
  lastSeen?: Observation;
}

/** Keeps track of how a text changes from one rendering to the next. */
export function useChanges(text: string, seen: Observation): Changes {
  const last = useRef<Changes & { text: string }>({ text, count: 0 });
  if (last.current.text !== text) {
    last.current = { text, count: last.current.count + 1, lastSeen: seen };
  }
  return last.current;
}
