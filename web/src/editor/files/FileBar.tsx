import { useSignal } from "@preact/signals";
import type { ComponentChildren, VNode } from "preact";
import { Icon } from "../../controls/Icon";
import { workspace } from "../../open/current";
import { withSource } from "../../project/edits";
import { languageOf } from "../../project/names";
import type { Project } from "../../project/project";
import { pickedFile } from "../buffers";
import { FilesDialog } from "./FilesDialog";
import { NameDialog } from "./NameDialog";
import "./files.css";

interface Props {
  project: Project;
  /** The name of the file in the editor. */
  shown: string;
  onNewFile: (name: string) => void;
  /** Further buttons. */
  children: ComponentChildren;
}

/** The top of the editor: which file it shows, and the ways to change the files. */
export function FileBar({ project, shown, onNewFile, children }: Props): VNode {
  const dialog = useSignal<"new" | "files" | null>(null);
  const close = (): null => (dialog.value = null);

  function create(name: string): void {
    workspace.edit(withSource(project, { name, text: "" }));
    onNewFile(name);
  }

  return (
    <div class="pane-bar file-bar">
      <select
        aria-label="File"
        value={shown}
        onChange={(event) => (pickedFile.value = event.currentTarget.value)}
      >
        {project.files.map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
      <button class="quiet" aria-label="New file" onClick={() => (dialog.value = "new")}>
        <Icon name="plus" /> New
      </button>
      <button class="quiet" onClick={() => (dialog.value = "files")}>
        Files ({project.files.length + project.data.length})
      </button>
      {children}
      {dialog.value === "new" && (
        <NameDialog
          title="New file"
          action="Create"
          name={languageOf(project.main) === "c" ? "part.c" : "part.mass"}
          onName={create}
          onClose={close}
        />
      )}
      {dialog.value === "files" && <FilesDialog project={project} onClose={close} />}
    </div>
  );
}
