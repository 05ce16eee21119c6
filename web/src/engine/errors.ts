export type ErrorKind =
  /** The program has errors. The message shows them as the command line does. */
  | "compile"
  /** The arguments, the recording or the request cannot be used. After `--help`, it is the help. */
  | "usage"
  /** The program needs more memory, or nests more deeply, than a browser allows. */
  | "limit"
  /** The engine could not be loaded, or has failed. */
  | "crash"
  /** The run was closed before the answer came. There is nothing to tell the user. */
  | "closed";

/** Why a request to the engine failed. Its message is plain text for the user. */
export class EngineError extends Error {
  override readonly name = "EngineError";
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string) {
    super(message);
    this.kind = kind;
  }
}
