type Job = () => Promise<void>;

/**
 * Makes a queue with room for one job. While a job runs, a newer one replaces any that is waiting.
 * So requests that come faster than the engine answers never pile up, and the last one is served.
 */
export function oneAtATime(): (job: Job) => void {
  let waiting: Job | undefined;
  let isBusy = false;

  function runNext(): void {
    const job = waiting;
    waiting = undefined;
    isBusy = job !== undefined;
    void job?.().finally(runNext);
  }

  return (job) => {
    waiting = job;
    if (!isBusy) runNext();
  };
}
