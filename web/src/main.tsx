import { render } from "preact";
import { bundledProject } from "./project/project";
import { session } from "./shell/services";
import { Shell } from "./shell/Shell";

const project = bundledProject("puzzle");

render(
  <Shell
    project={project}
    onRun={(settings) => void session.start({ ...project, ...settings })}
    actions={null}
    suggestions={null}
    editor={null}
    tour={null}
  />,
  document.body,
);
void session.start(project);
