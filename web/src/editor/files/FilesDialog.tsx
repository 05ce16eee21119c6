import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { DeleteButton } from "../../controls/DeleteButton";
import { Dialog } from "../../controls/Dialog";
import { Icon } from "../../controls/Icon";
import { ChooseFiles } from "../../open/ChooseFiles";
import { workspace } from "../../open/current";
import { readFiles, withFiles } from "../../open/local-files";
import { withoutFile, withRenamedSource } from "../../project/edits";
import { MAX_NAME_LENGTH } from "../../project/names";
import type { Project } from "../../project/project";
import { reasonFor } from "../../project/refusal";
import { pickedFile } from "../buffers";
import { editable } from "../draft";
import { NameDialog } from "./NameDialog";

interface Props {
  project: Project;
  onClose: () => void;
}

/** Names the program, and lets its files be renamed, deleted and added from the disk. */
export function FilesDialog({ project, onClose }: Props): VNode {
  const renamed = useSignal<string | null>(null);
  const complaint = useSignal("");

  function retitle(title: string): void {
    if (title !== "") workspace.edit({ ...workspace.project.value, title });
  }

  function rename(from: string, to: string): void {
    if (from === to) return;
    workspace.edit(withRenamedSource(project, from, to));
    if (pickedFile.value === from) pickedFile.value = to;
  }

  function remove(name: string): void {
    workspace.edit(withoutFile(project, name));
  }

  async function add(chosen: File[]): Promise<void> {
    try {
      const files = await readFiles(chosen);
      workspace.edit(withFiles(editable(), files));
      complaint.value = "";
    } catch (error) {
      complaint.value = reasonFor(error);
    }
  }

  const from = renamed.value;
  return (
    <Dialog title="Files" onClose={onClose}>
      <label class="name-form">
        The program’s name
        <input
          defaultValue={project.title}
          maxLength={MAX_NAME_LENGTH}
          onInput={(event) => retitle(event.currentTarget.value.trim())}
        />
      </label>
      <ul class="file-list">
        {project.files.map(({ name }) => (
          <li key={name}>
            <code>{name}</code>
            <MainChoice project={project} name={name} />
            <button
              class="quiet"
              aria-label={`Rename ${name}`}
              onClick={() => (renamed.value = name)}
            >
              Rename
            </button>
            <DeleteButton
              what={name}
              disabled={name === project.main}
              onDelete={() => remove(name)}
            />
          </li>
        ))}
        {project.data.map(({ name, bytes }) => (
          <li key={name}>
            <code>{name}</code>
            <span class="muted">data, {bytes.length.toLocaleString("en")} bytes</span>
            <DeleteButton what={name} onDelete={() => remove(name)} />
          </li>
        ))}
      </ul>
      <div class="name-form">
        <ChooseFiles onChoose={(chosen) => void add(chosen)}>
          <Icon name="plus" /> Add from disk
        </ChooseFiles>
        <span class="muted">A program can open a data file that its arguments name.</span>
      </div>
      <p class="complaint" role="alert">
        {complaint.value}
      </p>
      {from !== null && (
        <NameDialog
          title={`Rename ${from}`}
          action="Rename"
          name={from}
          onName={(to) => rename(from, to)}
          onClose={() => (renamed.value = null)}
        />
      )}
    </Dialog>
  );
}

function MainChoice({ project, name }: { project: Project; name: string }): VNode {
  return (
    <label>
      <input
        type="radio"
        name="main"
        aria-label={`${name} is the main file`}
        checked={name === project.main}
        onChange={() => workspace.edit({ ...project, main: name })}
      />{" "}
      main
    </label>
  );
}
