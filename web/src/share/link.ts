// A project in the fragment of an address, which a browser sends to no server.
//
// The fragment is `program=` and then the project's JSON, gzipped and in base64url. The JSON
// carries the version.

import { fromBase64Url, toBase64Url } from "../project/base64";
import { fromJson, parseJson, toJson } from "../project/json";
import type { Project } from "../project/project";
import { megabytes, Refusal } from "../project/refusal";
import { gunzip, gzip, TooLarge } from "./gzip";

const PREFIX = "#program=";
/** Browsers refuse addresses that are a few times longer. */
const MAX_FRAGMENT_LENGTH = 500_000;
const MAX_JSON_BYTES = 4_000_000;

const DAMAGED = "This link is damaged. It may have been cut short when it was copied.";

/** The fragment, with its `#`. A project that `fromFragment` would refuse is refused here. */
export async function toFragment(project: Project): Promise<string> {
  const json = new TextEncoder().encode(JSON.stringify(toJson(project)));
  if (json.length <= MAX_JSON_BYTES) {
    const fragment = PREFIX + toBase64Url(await gzip(json));
    if (fragment.length <= MAX_FRAGMENT_LENGTH) return fragment;
  }
  throw new Refusal("This program is too large for a link. Download it instead.");
}

export async function fromFragment(fragment: string): Promise<Project> {
  if (fragment.length > MAX_FRAGMENT_LENGTH) {
    const most = MAX_FRAGMENT_LENGTH.toLocaleString("en");
    throw new Refusal(`This link is too large: it has more than ${most} characters.`);
  }
  if (!fragment.startsWith(PREFIX)) throw new Refusal(DAMAGED);

  const json = await unpack(fragment.slice(PREFIX.length));
  const project = fromJson(parseJson(new TextDecoder().decode(json)));
  if (project === "damaged") throw new Refusal(DAMAGED);
  if (project === "newer") {
    throw new Refusal("This link is from a newer version of the playground.");
  }
  return project;
}

async function unpack(base64Url: string): Promise<ArrayBuffer> {
  try {
    return await gunzip(fromBase64Url(base64Url), MAX_JSON_BYTES);
  } catch (error) {
    if (!(error instanceof TooLarge)) throw new Refusal(DAMAGED);
    throw new Refusal(`This link is too large: it unpacks to over ${megabytes(MAX_JSON_BYTES)}.`);
  }
}
