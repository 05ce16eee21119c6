import { Editor, Session } from "../../../engine/out/mass.js";
import type { Method, Notice, Requests } from "../protocol/requests";
import { Driver } from "./driver";

/** The answers are made in Rust, so the type checker cannot see into them. */
type Handlers = { [M in Method]: (...parameters: Parameters<Requests[M]>) => unknown };

/** What to do for each request. */
export function createHandlers(notify: (notice: Notice) => void): Handlers {
  // The page has no `Run` to make requests with until `open` has set these.
  let session: Session;
  let driver: Driver;
  const open = (opened: Session): unknown => {
    session = opened;
    driver = new Driver(session, notify);
    return session.info();
  };
  let madeEditor: Editor | undefined;
  const editor = (): Editor => (madeEditor ??= new Editor());

  return {
    start: (launch) => open(Session.start(launch)),
    replay: (recording, terminal) => open(Session.replay(recording, terminal)),
    move: (move) => driver.move(move),
    pause: () => driver.pause(),
    type: (text) => {
      driver.type(text);
    },
    outputShown: (bytes) => {
      driver.outputShown(bytes);
    },
    moment: (): unknown => session.moment(),
    screen: () => session.screen(),
    marks: (frame): unknown => session.marks(frame),
    stack: (count): unknown => session.stack(count),
    globals: (): unknown => session.globals(),
    recentWrites: (steps): unknown => session.recentWrites(steps),
    cells: (address, count) => session.cells(address, count),
    integers: (array, first, count): unknown => session.integers(array, first, count),
    cellName: (address) => session.cellName(address),
    evaluate: (expression) => session.evaluate(expression),
    states: (): unknown => session.states(),
    source: (file) => session.source(file),
    expansion: (): unknown => session.expansion(),
    preprocessed: (): unknown => session.preprocessed(),
    setBreakpoint: (file, line): unknown => session.setBreakpoint(file, line),
    removeBreakpoint: (id) => {
      session.removeBreakpoint(id);
    },
    save: () => session.save(),

    bundledPrograms: (): unknown => editor().bundledPrograms(),
    bundledText: (name): unknown => editor().bundledText(name),
    files: (project): unknown => editor().files(project),
    tokens: (text): unknown => editor().tokens(text),
    format: (text) => editor().format(text),
    diagnostics: (project): unknown => editor().diagnostics(project),
    hover: (project, file, offset): unknown => editor().hover(project, file, offset),
    completions: (project, file, offset): unknown => editor().completions(project, file, offset),
    definitions: (project, file, offset): unknown => editor().definitions(project, file, offset),
  };
}
