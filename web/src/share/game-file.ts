// Makes the one HTML file that plays a project from disk.
//
// The file holds the player of `src/offline/`, the engine and the project. The player's script and
// styles are `data:` addresses. All else is one JSON text in which every `<` is escaped, so nothing
// in it can end its element or start a comment.

import { hostedAssets } from "../engine/hosted";
import type { Game } from "../offline/game";
import { toBase64 } from "../project/base64";
import { toJson } from "../project/json";
import type { Project } from "../project/project";
import { Refusal } from "../project/refusal";
import { gzip } from "./gzip";

/** The file can reach nothing outside itself. The terminal emulator writes styles of its own. */
const POLICY =
  "default-src 'none'; script-src data: blob: 'wasm-unsafe-eval'; style-src data: 'unsafe-inline'";

export async function gameFile(project: Project): Promise<Blob> {
  const [player, worker, wasm] = await Promise.all([
    import("virtual:offline-player"),
    fetchBytes(hostedAssets.workerUrl),
    fetchBytes(hostedAssets.wasmUrl),
  ]).catch(() => {
    throw new Refusal("The player could not be fetched. Check the connection, and try again.");
  });
  const game: Game = {
    project: toJson(project),
    workerText: new TextDecoder().decode(worker),
    packedWasm: toBase64(await gzip(wasm)),
  };
  const html = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>A MASS program</title>
<link rel="stylesheet" href="${dataUrl("text/css", player.styles)}">
<script id="game" type="application/json">${JSON.stringify(game).replaceAll("<", "\\u003c")}</script>
<script defer src="${dataUrl("text/javascript", player.script)}"></script>
<body>
<noscript>This game needs JavaScript.</noscript>
`;
  return new Blob([html], { type: "text/html" });
}

async function fetchBytes(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

function dataUrl(type: string, text: string): string {
  return `data:${type};charset=utf-8;base64,${toBase64(new TextEncoder().encode(text))}`;
}
