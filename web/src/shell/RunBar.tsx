import type { VNode } from "preact";
import { download } from "../controls/download";
import { Icon } from "../controls/Icon";
import type { Project } from "../project/project";
import { reportFailure } from "./report";
import { fieldsOf, type RunFields, typeInto } from "./run-fields";
import { session } from "./services";
import "./run-bar.css";

interface Props {
  project: Project;
  onRun: () => void;
}

/** Names what is running, and starts it again with other arguments or another seed. */
export function RunBar({ project, onRun }: Props): VNode {
  const run = session.run.value;
  const recording = session.recording.value;
  const title = recording ? "recording" : project.title;
  const fields = recording ? { args: run?.info.arguments ?? "", seed: "" } : fieldsOf(project);

  function saveRecording(): void {
    run?.save().then((bytes) => download(`${title}.rec`, new Blob([bytes.slice()])), reportFailure);
  }

  const field = (name: keyof RunFields, placeholder: string | undefined): VNode => (
    <input
      name={name}
      value={fields[name]}
      placeholder={placeholder}
      readOnly={recording !== null}
      autocapitalize="off"
      spellcheck={false}
      onInput={(event) => typeInto(name, event.currentTarget.value)}
    />
  );

  return (
    <form
      class="run-bar"
      aria-label="Run"
      autocomplete="off"
      onSubmit={(event) => {
        event.preventDefault();
        onRun();
      }}
    >
      <h2 title={title}>{title}</h2>
      <label class="arguments" title="What follows the name on a command line. Try --help.">
        <span>Arguments</span>
        {field("args", "none")}
      </label>
      <label class="seed" title="Without a seed, each run gets a new one">
        <span>Seed</span>
        {field("seed", run?.info.seed.toString())}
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
