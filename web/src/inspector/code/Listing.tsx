import { standardKeymap } from "@codemirror/commands";
import { Compartment, EditorState } from "@codemirror/state";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { hangingIndent } from "../../editor/hanging-indent";
import { syntaxFor } from "../../editor/syntax";
import { breakpointGutter, breakpointLines } from "./breakpoint-gutter";
import { decorate, type Highlights } from "./marks";

interface Props {
  /** A file name, which decides the language. */
  name: string;
  text: string;
  highlights: Highlights;
  /** The offset to bring into view, each time this object changes. */
  focus: { from: number } | null;
  breakpoints: readonly number[];
  /** Without it, the text has no breakpoints. */
  onToggleBreakpoint?: (line: number) => void;
}

const annotations = new Compartment();

/** A text that cannot be edited. CodeMirror draws only the lines in view, so it may be long. */
export function Listing(props: Props): VNode {
  const { name, text, highlights, focus, breakpoints, onToggleBreakpoint } = props;
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);

  useLayoutEffect(() => {
    const created = new EditorView({
      parent: parent.current ?? undefined,
      doc: text,
      extensions: [
        onToggleBreakpoint ? breakpointGutter(onToggleBreakpoint) : lineNumbers(),
        keymap.of(standardKeymap),
        syntaxFor(name),
        annotations.of([]),
        EditorState.readOnly.of(true),
        hangingIndent,
        EditorView.contentAttributes.of({ "aria-label": name, inputmode: "none" }),
        EditorView.scrollHandler.of(scrollWithinPane),
      ],
    });
    view.current = created;
    return () => created.destroy();
  }, [name, text]);

  useLayoutEffect(() => {
    if (!view.current) return;
    const decorations = EditorView.outerDecorations.of(
      decorate(view.current.state.doc, highlights),
    );
    view.current.dispatch({
      effects: annotations.reconfigure([decorations, breakpointLines.of(breakpoints)]),
    });
  }, [name, text, highlights, breakpoints.join()]);

  useLayoutEffect(() => {
    if (focus) view.current?.dispatch({ selection: { anchor: focus.from }, scrollIntoView: true });
  }, [name, text, focus]);

  return <div class="listing" ref={parent} />;
}

/**
 * Centres a place that has left the view. CodeMirror's own way would scroll the page as well, which
 * on a phone pulls it away from the pane that is being read.
 */
function scrollWithinPane(view: EditorView, { head }: { head: number }): boolean {
  const pane = view.scrollDOM;
  const margin = 3 * view.defaultLineHeight;
  const line = view.lineBlockAt(head);
  // A line of the expansion may wrap into more rows than the pane has.
  const top = line.top + (line.height * (head - line.from)) / (line.length + 1);
  const isInView =
    top > pane.scrollTop + margin && top < pane.scrollTop + pane.clientHeight - margin;
  if (!isInView) pane.scrollTop = top - pane.clientHeight / 3;
  return true;
}
