/**
 * Keep keys typed inside `root` from the notebook, where D D deletes a cell and digits retype it.
 * Tab, Shift+Enter and shortcuts with Ctrl, Alt or Cmd still go through.
 */
export function keepKeysInside(root: HTMLElement, signal: AbortSignal): void {
  root.addEventListener(
    "keydown",
    (event) => {
      const runsCell = event.key === "Enter" && event.shiftKey;
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (event.key !== "Tab" && !runsCell && !isShortcut) event.stopPropagation();
    },
    { signal },
  );
}
