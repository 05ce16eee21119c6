/** The script of a worker. It serves the requests of one `Run`, or those of the `Editor`. */

import { initSync, onPanic } from "../../../engine/out/mass.js";
import type { FromWorker, ToWorker } from "../protocol/requests";
import { explain, notePanic } from "./failures";
import { createHandlers } from "./handlers";

function send(message: FromWorker): void {
  postMessage(message);
}

const handlers = createHandlers(send);

async function serve(message: ToWorker): Promise<void> {
  if (message.kind === "load") {
    initSync({ module: message.wasm });
    onPanic(notePanic);
    return;
  }
  const handler = handlers[message.method] as (...parameters: unknown[]) => unknown;
  send({ kind: "answer", id: message.id, answer: await handler(...message.parameters) });
}

onmessage = ({ data: message }: MessageEvent<ToWorker>) => {
  serve(message).catch((thrown: unknown) => {
    const { isFatal, ...failure } = explain(thrown);
    if (isFatal || message.kind === "load") send({ kind: "death", ...failure });
    else send({ kind: "refusal", id: message.id, ...failure });
  });
};
