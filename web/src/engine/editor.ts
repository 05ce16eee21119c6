import type { Connection } from "./connection";
import type {
  BundledProgram,
  Completion,
  Diagnostic,
  Hover,
  Place,
  Project,
  Token,
} from "./protocol";
import type { Answer, Method, Requests } from "./protocol/requests";

/**
 * Answers about text, from the same code as `mass lsp`. They come from a worker of their own, so no
 * run delays them. Questions about an unchanged project share one analysis.
 *
 * C has diagnostics only. A request that fails rejects with an `EngineError`.
 */
export class Editor {
  readonly #connect: () => Promise<Connection>;
  #connection: Promise<Connection> | undefined;

  constructor(connect: () => Promise<Connection>) {
    this.#connect = connect;
  }

  bundledPrograms(): Promise<BundledProgram[]> {
    return this.#request("bundledPrograms");
  }

  /** The names of the main file and of all that it leads to, the bundled ones included. */
  files(project: Project): Promise<string[]> {
    return this.#request("files", project);
  }

  bundledText(name: string): Promise<string | null> {
    return this.#request("bundledText", name);
  }

  /** The tokens of MASS text, for highlighting. Blank space has none. */
  tokens(text: string): Promise<Token[]> {
    return this.#request("tokens", text);
  }

  /** MASS text as `mass fmt` lays it out. An item that has a syntax error stays as it is. */
  format(text: string): Promise<string> {
    return this.#request("format", text);
  }

  /** The errors and then the warnings, in all the project's files. */
  diagnostics(project: Project): Promise<Diagnostic[]> {
    return this.#request("diagnostics", project);
  }

  hover(project: Project, file: string, offset: number): Promise<Hover | null> {
    return this.#request("hover", project, file, offset);
  }

  /** The names that are visible at `offset`, the nearest first, whatever has been typed of one. */
  completions(project: Project, file: string, offset: number): Promise<Completion[]> {
    return this.#request("completions", project, file, offset);
  }

  /** Where the name at `offset` is declared. */
  definitions(project: Project, file: string, offset: number): Promise<Place[]> {
    return this.#request("definitions", project, file, offset);
  }

  /** The worker is started when it is first needed, and again after it has trapped. */
  async #request<M extends Method>(
    method: M,
    ...parameters: Parameters<Requests[M]>
  ): Promise<Answer<M>> {
    this.#connection =
      this.#connection?.then((connection) =>
        connection.isClosed ? this.#connect() : connection,
      ) ?? this.#connect();
    return (await this.#connection).request(method, ...parameters);
  }
}
