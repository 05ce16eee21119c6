import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { Icon, type IconName } from "./controls/Icon";
import { lazy } from "./controls/lazy";
import { runProject, workspace } from "./open/current";
import { DropZone } from "./open/DropZone";
import { OpenDialog } from "./open/OpenDialog";
import { Suggestions } from "./open/Suggestions";
import { ShareDialog } from "./share/ShareDialog";
import { Shell } from "./shell/Shell";
import { currentPage, startTour } from "./tour/tour";
import { TourPanel } from "./tour/TourPanel";

const EditorPane = lazy(async () => (await import("./editor/EditorPane")).EditorPane);

/** The whole page: the shell, with the parts that fill its places. */
export function App(): VNode {
  const dialog = useSignal<"open" | "share" | null>(null);
  const close = (): null => (dialog.value = null);
  const tourPage = currentPage.value;

  return (
    <>
      <Shell
        project={workspace.project.value}
        onRun={runProject}
        actions={
          <>
            <Action icon="tour" label="Tour" onClick={startTour} />
            <Action icon="open" label="Open" onClick={() => (dialog.value = "open")} />
            <Action icon="share" label="Share" onClick={() => (dialog.value = "share")} />
          </>
        }
        suggestions={tourPage ? null : <Suggestions onTour={startTour} />}
        editor={<EditorPane />}
        tour={tourPage && <TourPanel page={tourPage} />}
      />
      {dialog.value === "open" && <OpenDialog onClose={close} />}
      {dialog.value === "share" && <ShareDialog onClose={close} />}
      <DropZone />
    </>
  );
}

interface ActionProps {
  icon: IconName;
  label: string;
  onClick: () => void;
}

function Action({ icon, label, onClick }: ActionProps): VNode {
  return (
    <button class="quiet" aria-label={label} onClick={onClick}>
      <Icon name={icon} /> <span>{label}</span>
    </button>
  );
}
