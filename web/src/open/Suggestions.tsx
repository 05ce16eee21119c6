import type { VNode } from "preact";
import { Icon } from "../controls/Icon";
import { EXAMPLE_GROUPS } from "../examples/catalog";
import { openProject, workspace } from "./current";
import "./open.css";

/** What the first screen offers: the tour, and every example as one small button. */
export function Suggestions({ onTour }: { onTour: () => void }): VNode {
  return (
    <>
      <button class="tour-invitation" onClick={onTour}>
        <Icon name="tour" /> Take the five-minute tour
      </button>
      <nav class="example-rows" aria-label="Examples">
        {EXAMPLE_GROUPS.map(({ heading, examples }) => (
          <div key={heading} role="group" aria-label={heading}>
            <span class="muted">{heading}</span>
            {examples.map(({ project, summary }) => (
              <button
                key={project.title}
                class="quiet"
                title={summary}
                aria-current={project === workspace.project.value}
                onClick={() => void openProject(project)}
              >
                {project.title}
              </button>
            ))}
          </div>
        ))}
      </nav>
    </>
  );
}
