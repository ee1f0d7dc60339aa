// The panel's floating remarks, and its question before a game is given up.
import { guardPresses } from "../kit/press-guard";

/** A remark lies over other controls, so the next press puts it away. Escape declines a question. */
export function dismissOnPress(root: HTMLElement, signal: AbortSignal): void {
  const dismiss = (event: Event) => {
    if (event instanceof KeyboardEvent && event.repeat) return;
    for (const remark of root.querySelectorAll(".coinrush-remark")) {
      remark.toggleAttribute("data-dismissed", true);
    }
    if (event instanceof KeyboardEvent && event.key === "Escape") {
      const keep = root.querySelector<HTMLElement>(".coinrush-keep");
      if (keep?.offsetParent) keep.click();
    }
  };
  for (const type of ["pointerdown", "keydown"]) {
    root.addEventListener(type, dismiss, { capture: true, signal });
  }
}

/** The question takes the focus and hands it back, so a held Enter would press each button. */
export function guardNewGame(root: HTMLElement, signal: AbortSignal): void {
  // ipywidgets may not have drawn these controls yet.
  const guard = ({ target }: Event) => {
    const controls = (target as Element).closest<HTMLElement>(".coinrush-seed");
    if (!controls) return;
    root.removeEventListener("focusin", guard);
    guardPresses(controls, signal);
  };
  root.addEventListener("focusin", guard, { signal });
}
