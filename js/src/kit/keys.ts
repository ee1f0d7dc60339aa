import { suppressShortcuts } from "./hosts";

/**
 * Whether a key belongs to the view, and not to the notebook around it.
 *
 * Tab and shortcuts with Ctrl, Alt or Cmd are the host's, except undo and redo. So is Shift+Enter,
 * unless the focused element is marked with `data-takes-shift-enter`.
 */
export function isViewKey(event: KeyboardEvent): boolean {
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
  const takesShiftEnter = (event.composedPath()[0] as Element).matches("[data-takes-shift-enter]");
  if (ctrlKey || metaKey) return /^[yz]$/i.test(key);
  return !altKey && key !== "Tab" && !(key === "Enter" && shiftKey && !takesShiftEnter);
}

/** Keep keys typed inside `root` from the notebook, where D D would delete a cell. */
export function keepKeysInside(root: HTMLElement, signal: AbortSignal): void {
  root.addEventListener("keydown", (event) => isViewKey(event) && event.stopPropagation(), {
    signal,
  });
  const mark = (event: KeyboardEvent) => {
    const [target] = event.composedPath();
    if (target instanceof Element && root.contains(target)) {
      suppressShortcuts(target, isViewKey(event));
    }
  };
  window.addEventListener("keydown", mark, { capture: true, signal });
}
