import type { VNode } from "preact";
import { DeleteButton } from "../controls/DeleteButton";
import { download } from "../controls/download";
import { isBundled } from "../project/project";
import type { Entry } from "../project/store";
import { joinWords } from "../project/words";
import { showView } from "../shell/views";
import { openProject, workspace } from "./current";
import { ProgramButton } from "./ProgramButton";

/** The visitor's own programs. It shows nothing while there are none. */
export function SavedPrograms({ onOpen }: { onOpen: () => void }): VNode | null {
  const entries = workspace.store.list();
  if (entries.length === 0) return null;
  return (
    <section>
      <h3>Your programs</h3>
      <ul class="program-list saved">
        {entries.map((entry) => (
          <li key={entry.id}>
            <SavedProgram entry={entry} onOpen={onOpen} />
            <DeleteButton what={titleOf(entry)} onDelete={() => workspace.delete(entry.id)} />
          </li>
        ))}
      </ul>
    </section>
  );
}

function SavedProgram({ entry, onOpen }: { entry: Entry; onOpen: () => void }): VNode {
  const { project } = entry;
  if (typeof project === "string") {
    return (
      <ProgramButton
        title={titleOf(entry)}
        detail="It cannot be opened. Click to download what is stored."
        onClick={() => download("program.json", new Blob([entry.text]))}
      />
    );
  }
  return (
    <ProgramButton
      title={`${project.title} ${joinWords(project.args)}`.trim()}
      detail={workspace.store.isUnstored(entry.id) ? "Only in this tab" : dateOf(entry)}
      onClick={() => {
        onOpen();
        void openProject(project, { origin: entry });
        if (!isBundled(project)) showView("edit");
      }}
    />
  );
}

function titleOf({ project }: Entry): string {
  if (project === "damaged") return "A damaged program";
  if (project === "newer") return "A program from a newer playground";
  return project.title;
}

function dateOf({ savedAt }: Entry): string {
  return new Date(savedAt).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
}
