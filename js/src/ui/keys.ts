/** Tab, Shift+Enter and shortcuts with Ctrl, Alt or Cmd are the host's, except undo and redo. */
function isOurs({ key, shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey) return /^[yz]$/i.test(key);
  return !altKey && key !== "Tab" && !(key === "Enter" && shiftKey);
}

/** Keep keys typed inside `root` from the notebook, where D D deletes a cell and digits retype it. */
export function keepKeysInside(root: HTMLElement, signal: AbortSignal): void {
  root.addEventListener("keydown", (event) => isOurs(event) && event.stopPropagation(), { signal });
  // Notebook 7 hears a key before we can stop it, and heeds only a mark on the key's own target.
  const mark = (event: KeyboardEvent) => {
    const [target] = event.composedPath();
    if (target instanceof Element && root.contains(target)) {
      target.toggleAttribute("data-lm-suppress-shortcuts", isOurs(event));
    }
  };
  window.addEventListener("keydown", mark, { capture: true, signal });
}
