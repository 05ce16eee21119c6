import { EngineError } from "../engine";
import { reasonFor } from "../project/refusal";
import { notify, withdraw } from "./Notice";

let lastRefusal = "";

/** Tells the visitor why a request to the engine failed, unless its run has only been replaced. */
export function reportFailure(error: unknown): void {
  if (!(error instanceof EngineError)) throw error;
  if (error.kind !== "closed") notify(error.message, "problem");
}

/** Tells the visitor why a link, a file or a field cannot be used. */
export function reportRefusal(error: unknown): void {
  lastRefusal = reasonFor(error);
  notify(lastRefusal, "problem");
}

/** Once another try has worked, that message would seem to be about it. */
export function withdrawRefusal(): void {
  withdraw(lastRefusal);
}
