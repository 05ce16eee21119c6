// The one engine and the one session of the hosted page.

import { hostedAssets } from "../engine/hosted";
import { Engine } from "../engine";
import { Session } from "../run/session";

export const engine = new Engine(hostedAssets);
export const session = new Session(engine);
