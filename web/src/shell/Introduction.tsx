import type { VNode } from "preact";

/** What the first screen says about the page. */
export function Introduction(): VNode {
  return (
    <div class="introduction">
      <h2>Every program here is one boolean expression.</h2>
      <p class="muted">
        MASS is a tiny machine with one array. Play, then pause to watch it think, forwards and
        backwards.
      </p>
    </div>
  );
}
