import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Dialog } from "../controls/Dialog";
import { download } from "../controls/download";
import { Icon } from "../controls/Icon";
import { workspace } from "../open/current";
import { isBundled, type Project } from "../project/project";
import { reasonFor } from "../project/refusal";
import { session } from "../shell/services";
import { gameFile } from "./game-file";
import { toFragment } from "./link";
import { sourcesFile } from "./sources";
import "./share.css";

export function ShareDialog({ onClose }: { onClose: () => void }): VNode {
  const current = workspace.project.value;
  const keepsSeed = useSignal(true);
  // A project without a seed gets a fresh one in each run, and a friend should see this very run.
  const seed = current.seed ?? session.run.value?.info.seed.toString() ?? null;
  const project = { ...current, seed: keepsSeed.value ? seed : null };

  return (
    <Dialog title={`Share ${project.title}`} onClose={onClose}>
      <div class="share-dialog">
        <LinkSection project={project} />
        <DownloadSection project={project} />
        {seed !== null && (
          <label>
            <input
              type="checkbox"
              checked={keepsSeed.value}
              onChange={(event) => (keepsSeed.value = event.currentTarget.checked)}
            />{" "}
            Start with the seed {seed}, so that everyone gets the same game
          </label>
        )}
      </div>
    </Dialog>
  );
}

function LinkSection({ project }: { project: Project }): VNode {
  const link = useSignal("");
  const remark = useSignal("");
  const field = useRef<HTMLInputElement>(null);

  useEffect(() => {
    let isCurrent = true;
    const show = (address: string, message: string): void => {
      if (isCurrent) [link.value, remark.value] = [address, message];
    };
    toFragment(project).then(
      (fragment) => show(new URL(fragment, location.href).href, ""),
      (error: unknown) => show("", reasonFor(error)),
    );
    return () => (isCurrent = false);
  }, [project, link, remark]);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link.value);
      remark.value = "The link is copied.";
    } catch {
      field.current?.select();
      remark.value = "The browser did not let the page copy. The link is selected for you to copy.";
    }
  }

  return (
    <section>
      <h3>A link</h3>
      <p class="muted">It holds the program, its arguments and its seed. Nothing is uploaded.</p>
      <div class="share-row">
        <input
          ref={field}
          aria-label="Link"
          readOnly
          value={link.value}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button class="primary" disabled={link.value === ""} onClick={() => void copy()}>
          Copy link
        </button>
      </div>
      <p role="status">{remark.value}</p>
    </section>
  );
}

function DownloadSection({ project }: { project: Project }): VNode {
  const remark = useSignal("");

  async function downloadGame(): Promise<void> {
    remark.value = "Packing…";
    try {
      download(`${project.title}.html`, await gameFile(project));
      remark.value = "";
    } catch (error) {
      remark.value = reasonFor(error);
    }
  }

  function downloadSources(): void {
    const file = sourcesFile(project);
    download(file.name, file);
  }

  return (
    <section>
      <h3>A file</h3>
      <p class="muted">The game is one HTML file. It plays from disk, with no connection.</p>
      <div class="share-row">
        <button onClick={() => void downloadGame()}>
          <Icon name="download" /> Download the game
        </button>
        {!isBundled(project) && (
          <button onClick={downloadSources}>
            <Icon name="download" /> Download the sources
          </button>
        )}
      </div>
      <p role="status">{remark.value}</p>
    </section>
  );
}
