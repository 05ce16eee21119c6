import type { Run } from "../engine";
import type { Observation } from "./observation";

/** A pane renders a `pane-tools` and a `pane-body`, which its place puts below or beside a title. */
export interface PaneProps {
  run: Run;
  seen: Observation;
}
