/** Input that cannot be used. Its message is a whole sentence for the visitor. */
export class Refusal extends Error {}

/** The message of a refusal. Any other error is a fault of the page, and is thrown again. */
export function reasonFor(error: unknown): string {
  if (error instanceof Refusal) return error.message;
  throw error;
}

/** A size as messages give it, such as `16 MB`. */
export function megabytes(bytes: number): string {
  return `${Math.round(bytes / 100_000) / 10} MB`;
}
