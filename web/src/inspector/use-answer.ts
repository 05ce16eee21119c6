import { useEffect, useState } from "preact/hooks";
import type { Run } from "../engine";
import { oneAtATime } from "../run/one-at-a-time";
import { reportFailure } from "../shell/report";

/**
 * Asks the engine, and asks again whenever a dependency changes. The last answer stays until the
 * next has come, so that a view does not blink, and there is none before the first.
 */
export function useAnswer<T>(
  run: Run,
  ask: () => Promise<T>,
  dependencies: readonly unknown[],
): T | undefined {
  const [enqueue] = useState(oneAtATime);
  const [latest, setLatest] = useState<{ run: Run; answer: T }>();
  useEffect(() => {
    enqueue(() => ask().then((answer) => setLatest({ run, answer }), reportFailure));
  }, [run, ...dependencies]);
  return latest?.run === run ? latest.answer : undefined;
}
