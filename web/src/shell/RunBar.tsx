import type { VNode } from "preact";
import { download } from "../controls/download";
import { Icon } from "../controls/Icon";
import type { Project } from "../project/project";
import { Refusal } from "../project/refusal";
import { joinWords, parseSeed, splitWords } from "../project/words";
import { notify } from "./Notice";
import { reportFailure } from "./report";
import { session } from "./services";
import { mode } from "./views";
import "./run-bar.css";

export type RunSettings = Pick<Project, "args" | "seed">;

interface Props {
  project: Project;
  onRun: (settings: RunSettings) => void;
}

/** Names what is running, and starts it again with other arguments or another seed. */
export function RunBar({ project, onRun }: Props): VNode {
  const run = session.run.value;
  const recording = session.recording.value;
  const title = recording ? "recording" : project.title;
  const args = recording ? (run?.info.arguments ?? "") : joinWords(project.args);
  const seed = recording ? "" : (project.seed ?? "");

  function submit(form: HTMLFormElement): void {
    const field = (name: string): string =>
      (form.elements.namedItem(name) as HTMLInputElement).value;
    try {
      if (recording && mode.value !== "edit") void session.replay(recording);
      else if (recording) onRun(project);
      else onRun({ args: splitWords(field("args")), seed: parseSeed(field("seed")) });
      session.screen.focus();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      notify(error.message, "problem");
    }
  }

  function saveRecording(): void {
    run?.save().then((bytes) => download(`${title}.rec`, new Blob([bytes.slice()])), reportFailure);
  }

  const fieldProps = {
    readOnly: recording !== null,
    autocapitalize: "off",
    spellcheck: false,
  } as const;
  return (
    <form
      class="run-bar"
      aria-label="Run"
      autocomplete="off"
      onSubmit={(event) => {
        event.preventDefault();
        submit(event.currentTarget);
      }}
    >
      <h2 title={title}>{title}</h2>
      {/* The keys discard what was typed when another program or other settings come. */}
      <label class="arguments" title="What follows the name on a command line. Try --help.">
        <span>Arguments</span>
        <input
          key={title + args}
          name="args"
          defaultValue={args}
          placeholder="none"
          {...fieldProps}
        />
      </label>
      <label class="seed" title="Without a seed, each run gets a new one">
        <span>Seed</span>
        <input
          key={title + seed}
          name="seed"
          defaultValue={seed}
          placeholder={run?.info.seed.toString()}
          {...fieldProps}
        />
      </label>
      <div class="run-buttons">
        <button type="submit" title="Run from the start">
          <Icon name="restart" /> Run
        </button>
        <button
          type="button"
          class="quiet"
          aria-label="Stop"
          title="Stop the run and discard it"
          disabled={!run && session.status.value !== "starting"}
          onClick={() => session.stop()}
        >
          <Icon name="stop" />
        </button>
        <button
          type="button"
          class="quiet"
          aria-label="Save a recording"
          title="Save a recording, which `mass replay` plays"
          disabled={!run}
          onClick={saveRecording}
        >
          <Icon name="download" />
        </button>
      </div>
    </form>
  );
}
