import { suppressShortcuts } from "./hosts";

/** Tab, Shift+Enter and shortcuts with Ctrl, Alt or Cmd are the host's, except undo and redo. */
function isOurs({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey) return /^[yz]$/i.test(key);
  return !altKey && key !== "Tab" && !(key === "Enter" && shiftKey);
}

/** Keep keys typed inside `root` from the notebook, where D D would delete a cell. */
export function keepKeysInside(root: HTMLElement, signal: AbortSignal): void {
  root.addEventListener("keydown", (event) => isOurs(event) && event.stopPropagation(), { signal });
  const mark = (event: KeyboardEvent) => {
    const [target] = event.composedPath();
    if (target instanceof Element && root.contains(target)) {
      suppressShortcuts(target, isOurs(event));
    }
  };
  window.addEventListener("keydown", mark, { capture: true, signal });
}
