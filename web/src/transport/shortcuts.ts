import { session } from "../shell/services";
import { mode } from "../shell/views";
import { COMMANDS } from "./commands";

/** Where a letter is typed as a letter. The inspector's code is read-only, so it is not among them. */
const TEXT_ENTRY = `input:not([type="range"]), select, textarea, dialog,
  [contenteditable]:not([aria-readonly])`;

/** Lets single keys give the commands. The answer undoes that. */
export function listenForShortcuts(): () => void {
  document.addEventListener("keydown", onKeyDown);
  return () => document.removeEventListener("keydown", onKeyDown);
}

function onKeyDown(event: KeyboardEvent): void {
  if (event.ctrlKey || event.metaKey || event.altKey || !isShortcutMeant(event.target)) return;
  const command = Object.values(COMMANDS).find(({ key }) => key === event.key);
  if (!command?.isPossible()) return;
  event.preventDefault();
  command.give();
}

/** A player who is still pressing a game's keys when it ends does not mean to debug it. */
function isShortcutMeant(target: EventTarget | null): boolean {
  if (mode.value !== "inspect" || !(target instanceof Element)) return false;
  return target.closest(".screen") ? !session.isMoving.value : !target.closest(TEXT_ENTRY);
}
