import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Session } from "../run/session";
import { Outcome } from "./Outcome";
import { TouchKeys } from "./TouchKeys";
import "../styles/base.css";
import "./player.css";

interface Props {
  session: Session;
  /** Starts the program anew, and gives it the keys. */
  onRestart: () => void;
}

/** All that is needed to play: the screen, why the run is over if it is, and keys to touch. */
export function Player({ session, onRestart }: Props): VNode {
  const screen = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (screen.current) session.screen.attach(screen.current);
  }, [session]);

  return (
    <section class="player" aria-label="The program's screen">
      <div class="bezel">
        <div class="screen" ref={screen} />
        <Outcome session={session} onRestart={onRestart} />
        <button class="reader-switch" onClick={() => session.screen.enableScreenReader()}>
          Let a screen reader read the terminal
        </button>
      </div>
      <TouchKeys screen={session.screen} program={session.run.value?.info.main} />
    </section>
  );
}
