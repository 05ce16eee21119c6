// The page inside a downloaded game: a title and the player.

import { render, type VNode } from "preact";
import { Icon } from "../controls/Icon";
import { Engine } from "../engine";
import { fromBase64 } from "../project/base64";
import { fromJson } from "../project/json";
import type { Project } from "../project/project";
import { Session } from "../run/session";
import { Player } from "../screen/Player";
import { gunzip } from "../share/gzip";
import type { Game } from "./game";
import "./offline.css";

interface Props {
  project: Project;
  session: Session;
}

function GamePage({ project, session }: Props): VNode {
  const isPaused = session.status.value === "paused";

  function restart(): void {
    void session.start(project);
    session.screen.focus();
  }

  function pauseOrContinue(): void {
    void (isPaused ? session.move({ kind: "continue" }) : session.pause());
    if (isPaused) session.screen.focus();
  }

  return (
    <main class="game-page">
      <header>
        <h1>{project.title}</h1>
        <button disabled={!isPaused && !session.isMoving.value} onClick={pauseOrContinue}>
          <Icon name={isPaused ? "play" : "pause"} /> {isPaused ? "Continue" : "Pause"}
        </button>
        <button onClick={restart}>
          <Icon name="restart" /> Restart
        </button>
      </header>
      <Player session={session} onRestart={restart} />
    </main>
  );
}

async function play(): Promise<void> {
  const game = JSON.parse(document.getElementById("game")?.textContent ?? "") as Game;
  const project = fromJson(game.project);
  if (typeof project === "string") throw new Error(`its program is ${project}`);
  const wasmBytes = new Uint8Array(await gunzip(fromBase64(game.packedWasm)));
  const session = new Session(new Engine({ workerText: game.workerText, wasmBytes }));

  document.title = project.title;
  render(<GamePage project={project} session={session} />, document.body);
  session.screen.focus();
  await session.start(project);
}

play().catch((error: unknown) => {
  render(<p role="alert">This file cannot be played: {String(error)}</p>, document.body);
});
