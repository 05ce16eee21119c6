import { EngineError } from "../engine";
import { notify } from "./Notice";

/** Tells the visitor why a request to the engine failed, unless its run has only been replaced. */
export function reportFailure(error: unknown): void {
  if (!(error instanceof EngineError)) throw error;
  if (error.kind !== "closed") notify(error.message, "problem");
}
