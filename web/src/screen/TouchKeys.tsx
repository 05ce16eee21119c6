import type { VNode } from "preact";
import { Icon } from "../controls/Icon";
import { plainName } from "../project/names";
import type { Screen } from "./screen";
import "./touch-keys.css";

interface Key {
  /** What the key shows. */
  cap: string;
  /** What a screen reader calls it, if the cap is a symbol. */
  name?: string;
  sends: string;
}

const ARROWS: Key[] = [
  { cap: "↑", name: "Up", sends: "\x1b[A" },
  { cap: "←", name: "Left", sends: "\x1b[D" },
  { cap: "↓", name: "Down", sends: "\x1b[B" },
  { cap: "→", name: "Right", sends: "\x1b[C" },
];

const COMMON_KEYS: Key[] = [
  { cap: "space", sends: " " },
  { cap: "enter", sends: "\r" },
  { cap: "esc", sends: "\x1b" },
  { cap: "q", sends: "q" },
];

/** The keys that a game is played with, by the name of its main file. */
const GAME_KEYS = new Map<string, Key[]>([
  [
    "puzzle.mass",
    [
      { cap: "hint", sends: "h" },
      { cap: "solve", sends: "s" },
      { cap: "undo", sends: "u" },
      { cap: "deal", sends: "d" },
      ...letters("on"),
    ],
  ],
  ["anon.mass", letters("ijklonq")],
  ["life.mass", [{ cap: "space", sends: " " }, ...letters("n+-ior")]],
  ["lights.mass", letters("123456789q")],
]);

function letters(text: string): Key[] {
  return Array.from(text, (letter) => ({ cap: letter, sends: letter }));
}

interface Props {
  screen: Screen;
  /** The name of the program's main file. */
  program: string | undefined;
}

/** Keys for a device without a keyboard. The last one brings up the device's own. */
export function TouchKeys({ screen, program = "" }: Props): VNode {
  const keys = GAME_KEYS.get(plainName(program)) ?? COMMON_KEYS;
  const button = ({ cap, name, sends }: Key): VNode => (
    <button key={cap} aria-label={name} onClick={() => screen.press(sends)}>
      {cap}
    </button>
  );
  return (
    <div class="touch-keys" role="group" aria-label="Keys">
      <div class="other-keys">
        {keys.map(button)}
        <button aria-label="Keyboard" onClick={() => screen.raiseKeyboard()}>
          <Icon name="keyboard" />
        </button>
      </div>
      <div class="arrow-keys">{ARROWS.map(button)}</div>
    </div>
  );
}
