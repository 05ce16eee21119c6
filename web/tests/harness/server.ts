// Serves the built folder on loopback. It does so under a sub-path, and answers nothing else, so
// that an absolute address in the page fails every test.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

export const BUILT_FOLDER = join(import.meta.dirname, "../../dist");

const SUB_PATH = "/some/where/";

const MEDIA_TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export async function serveBuiltFolder(): Promise<{ url: string; close: () => void }> {
  const server = createServer((request, response) => {
    const path = new URL(request.url ?? "", "http://127.0.0.1").pathname;
    if (!path.startsWith(SUB_PATH)) {
      response.writeHead(404).end();
      return;
    }
    const name = path.slice(SUB_PATH.length) || "index.html";
    const type = MEDIA_TYPES[extname(name)] ?? "application/octet-stream";
    readFile(join(BUILT_FOLDER, name)).then(
      (bytes) => response.writeHead(200, { "content-type": type }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}${SUB_PATH}`, close: () => server.close() };
}
