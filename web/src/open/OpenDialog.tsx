import type { VNode } from "preact";
import { Dialog } from "../controls/Dialog";
import { Icon } from "../controls/Icon";
import { EXAMPLE_GROUPS, STARTER } from "../examples/catalog";
import { showView } from "../shell/views";
import { ChooseFiles } from "./ChooseFiles";
import { openProject } from "./current";
import { openFiles } from "./open-files";
import { ProgramButton } from "./ProgramButton";
import { SavedPrograms } from "./SavedPrograms";

export function OpenDialog({ onClose }: { onClose: () => void }): VNode {
  function startNew(): void {
    onClose();
    void openProject(STARTER);
    showView("edit");
  }

  function openChosen(files: File[]): void {
    onClose();
    void openFiles(files);
  }

  return (
    <Dialog title="Open a program" onClose={onClose}>
      <div class="open-dialog">
        <div class="open-ways">
          <button onClick={startNew}>
            <Icon name="plus" /> New program
          </button>
          <ChooseFiles onChoose={openChosen}>
            <Icon name="open" /> Choose files
          </ChooseFiles>
          <p class="muted">Or drop a source, a Life pattern or a recording on the page.</p>
        </div>
        <SavedPrograms onOpen={onClose} />
        {EXAMPLE_GROUPS.map(({ heading, examples }) => (
          <section key={heading}>
            <h3>{heading}</h3>
            <ul class="program-list">
              {examples.map(({ project, summary }) => (
                <li key={project.title}>
                  <ProgramButton
                    title={project.title}
                    detail={summary}
                    onClick={() => {
                      onClose();
                      void openProject(project);
                    }}
                  />
                </li>
              ))}
            </ul>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
