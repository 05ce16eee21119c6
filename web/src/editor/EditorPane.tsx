import { EditorView } from "@codemirror/view";
import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import { EngineError, type Place } from "../engine";
import { STARTER } from "../examples/catalog";
import { workspace } from "../open/current";
import { languageOf } from "../project/names";
import type { Project, SourceFile } from "../project/project";
import { problemCount, problems } from "./answers/diagnostics";
import { format } from "./answers/format";
import { bufferOf, pickedFile } from "./buffers";
import { editable, fetchCopy } from "./draft";
import { FileBar } from "./files/FileBar";
import { Problems } from "./Problems";
import "./codemirror.css";
import "./editor.css";

export function EditorPane(): VNode {
  const project = editable();
  const named = (name: string | null): SourceFile | undefined =>
    project.files.find((file) => file.name === name);
  const file = named(pickedFile.value) ?? named(project.main);
  return (
    <section class="pane editor" aria-label="Editor">
      {file ? <FileEditor project={project} file={file} /> : <Fetching program={project.main} />}
    </section>
  );
}

function FileEditor({ project, file }: { project: Project; file: SourceFile }): VNode {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const target = useSignal<Place | null>(null);
  // A new view checks the program at once, which is also needed when files come and go.
  const outline = [project.main, ...project.files.map(({ name }) => name)].join("\n");

  useLayoutEffect(() => {
    const made = new EditorView({ state: bufferOf(file), parent: parent.current ?? undefined });
    made.dispatch({ scrollIntoView: true });
    view.current = made;
    problems.value = null;
    return () => made.destroy();
  }, [workspace.openings.value, file.name, outline]);

  useLayoutEffect(() => {
    if (view.current && target.value) moveCursor(view.current, target.value.from);
  }, [target.value]);

  // Whoever asks for a new program wants to type. This comes after the dialog gives the focus back.
  useEffect(() => {
    if (project === STARTER) view.current?.focus();
  }, [workspace.openings.value]);

  // A longer list of problems leaves less room for the text, and must not cover the cursor.
  useLayoutEffect(() => {
    if (view.current?.hasFocus) view.current.dispatch({ scrollIntoView: true });
  }, [problemCount.value]);

  function goTo(place: Place): void {
    pickedFile.value = place.file;
    target.value = { ...place };
  }

  return (
    <>
      <FileBar
        project={project}
        shown={file.name}
        onNewFile={(name) => goTo({ file: name, line: 1, from: 0, to: 0 })}
      >
        {languageOf(file.name) === "mass" && (
          <button class="quiet" onClick={() => view.current && void format(view.current)}>
            Format
          </button>
        )}
      </FileBar>
      <div class="editor-text" ref={parent} />
      <Problems project={project} onPick={goTo} />
    </>
  );
}

function moveCursor(view: EditorView, offset: number): void {
  const anchor = Math.min(offset, view.state.doc.length);
  view.dispatch({ selection: { anchor }, scrollIntoView: true });
  view.focus();
}

/** Stands in for the editor until the files of a bundled program have come. */
function Fetching({ program }: { program: string }): VNode {
  const message = useSignal("");
  useLayoutEffect(() => {
    message.value = "Loading…";
    fetchCopy(program).catch((error: unknown) => {
      if (!(error instanceof EngineError)) throw error;
      message.value = error.message;
    });
  }, [program, message]);
  return <p class="editor-message muted">{message.value}</p>;
}
