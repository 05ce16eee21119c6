/** What to tell the user about something that the WebAssembly has thrown. */

import type { ErrorKind } from "../errors";

export interface Failure {
  error: ErrorKind;
  message: string;
  /** Whether the instance was stopped in the middle of its work, and cannot be trusted any more. */
  isFatal: boolean;
}

let panic: string | undefined;

export function notePanic(message: string): void {
  panic = message;
}

export function explain(thrown: unknown): Failure {
  // The engine throws its own refusals as plain objects.
  if (!(thrown instanceof Error))
    return { ...(thrown as Omit<Failure, "isFatal">), isFatal: false };

  const fatal = (error: ErrorKind, message: string): Failure => ({ error, message, isFatal: true });
  // Browsers word this differently, and Firefox speaks of recursion.
  if (/call stack|recursion/i.test(thrown.message)) {
    return fatal("limit", "the program nests more deeply than this browser's stack allows");
  }
  // Rust aborts without a panic only when an allocation fails, and panics at one of over 2 GiB.
  const isAbort = thrown instanceof WebAssembly.RuntimeError && /unreachable/i.test(thrown.message);
  if (panic === undefined ? isAbort : panic.includes("capacity overflow")) {
    return fatal("limit", "out of memory: the program needs more than this browser allows");
  }
  return fatal("crash", `the engine has failed: ${panic ?? thrown.message}`);
}
