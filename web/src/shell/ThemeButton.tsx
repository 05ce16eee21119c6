import type { VNode } from "preact";
import { Icon } from "../controls/Icon";

const STORAGE_KEY = "mass.theme";

const root = document.documentElement;

/** Applies the theme that the visitor chose before. Without one, the page follows the system. */
export function restoreTheme(): void {
  try {
    const theme = localStorage.getItem(STORAGE_KEY);
    if (theme !== null) root.dataset.theme = theme;
  } catch {
    // A browser that refuses storage has no choice to restore.
  }
}

function switchTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  root.dataset.theme = theme;
  try {
    localStorage.setItem(STORAGE_KEY, theme);
  } catch {
    // The choice then lasts for this visit only.
  }
}

export function ThemeButton(): VNode {
  const label = "Switch between light and dark";
  return (
    <button class="quiet" aria-label={label} title={label} onClick={switchTheme}>
      <Icon name="theme" />
    </button>
  );
}
