import { EngineError } from "../engine";

/** Gives no answer if a request does not fit the program, as when it names what is not there. */
export async function unlessRefused<T>(request: Promise<T>): Promise<T | undefined> {
  try {
    return await request;
  } catch (error) {
    if (error instanceof EngineError && error.kind === "usage") return undefined;
    throw error;
  }
}
