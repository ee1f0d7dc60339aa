// A press that was meant for one screen must not act on the next, which now lies under it.

const SHIELD_MS = 500;

/** Drops the rest of a double click once `where()` has changed. Going back twice is meant. */
export function dropStrayClicks(root: HTMLElement, where: () => string, signal: AbortSignal): void {
  let clickedAt = "";
  const onClick = (event: MouseEvent) => {
    const isBack = (event.target as Element).closest('[data-action="back"]');
    if (event.detail <= 1 || isBack) clickedAt = where();
    else if (clickedAt !== where()) event.stopPropagation();
  };
  root.addEventListener("click", onClick, { capture: true, signal });
}

/** A result opens over the slots that a quick player is about to press. */
export function shieldBriefly(dialog: HTMLElement | null): void {
  dialog?.animate({ pointerEvents: ["none", "none"] }, SHIELD_MS);
}
