// Pointers and keys, turned into lifting, dragging and dropping coins.

import type { SlotFocus } from "../hud/slots";
import { COLUMNS, type Point } from "../scene/layout";
import type { Stage } from "../stage";
import type { Hand } from "./hand";

/** A press that strays less than this is a click. */
const DRAG_AFTER_PX = 6;
const ARROW_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: COLUMNS,
  ArrowDown: -COLUMNS,
};
const LETTER_ACTIONS: Record<string, string> = { d: "deal", u: "undo", r: "redo", h: "hint" };

interface Press {
  pointerId: number;
  start: Point;
  slot: number;
  /** The press lifted coins, or began on those already lifted, or chose where they should go. */
  role: "lift" | "again" | "target";
  isDrag: boolean;
}

export function listenToPointers(
  stage: Stage,
  hand: Hand,
  slots: SlotFocus,
  signal: AbortSignal,
): void {
  let press: Press | undefined;
  const on = (type: `${"lost" | ""}pointer${string}`, handler: (event: PointerEvent) => void) =>
    stage.el.addEventListener(type, handler as EventListener, { signal });

  on("pointerdown", (event) => {
    if (event.button !== 0 || press || !hand.canPlay) return;
    const start = stage.pointOf(event);
    const slot = stage.viewpoint.slotAt(start);
    if (slot === undefined) return hand.cancel();
    event.preventDefault();
    slots.focus(slot);
    const role = hand.source === undefined ? "lift" : hand.source === slot ? "again" : "target";
    // A finger or a pen may be about to scroll, so its choice counts only when it lifts.
    if (role === "target" && event.pointerType === "mouse") return hand.drop(slot);
    if (role === "lift" && !hand.lift(slot)) return;
    press = { pointerId: event.pointerId, start, slot, role, isDrag: false };
    stage.el.setPointerCapture(event.pointerId);
  });

  on("pointermove", (event) => {
    const point = stage.pointOf(event);
    if (!press) return hand.aim(stage.viewpoint.slotAt(point));
    if (event.pointerId !== press.pointerId || press.role === "target") return;
    press.isDrag ||= Math.hypot(point.x - press.start.x, point.y - press.start.y) > DRAG_AFTER_PX;
    if (press.isDrag) hand.dragTo(point);
  });

  on("pointerup", (event) => {
    if (event.pointerId !== press?.pointerId) return;
    const { isDrag, role, slot } = press;
    const under = stage.viewpoint.slotAt(stage.pointOf(event));
    press = undefined;
    if (role === "target" ? under === slot : isDrag || role === "again") hand.drop(under);
  });

  for (const type of ["pointercancel", "lostpointercapture"] as const) {
    on(type, (event) => {
      if (event.pointerId !== press?.pointerId) return;
      press = undefined;
      hand.cancel();
    });
  }
}

export function listenToKeys(
  root: HTMLElement,
  hand: Hand,
  slots: SlotFocus,
  signal: AbortSignal,
): void {
  const onKey = (event: KeyboardEvent) => {
    if ((event.target as Element).matches("input, textarea") || event.altKey) return;
    const step = event.ctrlKey || event.metaKey ? undefined : ARROW_STEPS[event.key];
    const action = actionOf(event);
    if (step) {
      hand.aim(slots.step(step));
    } else if (event.key === "Escape") {
      hand.cancel();
    } else if (action) {
      const repeats = event.repeat ? "[data-repeats]" : "";
      root.querySelector<HTMLElement>(`[data-action="${action}"]${repeats}`)?.click();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  };
  root.addEventListener("keydown", onKey, { signal });

  const onBlur = ({ relatedTarget }: FocusEvent) => {
    if (!(relatedTarget as Element | null)?.matches("[data-slot]")) hand.cancel();
  };
  root.addEventListener("focusout", onBlur, { signal });
  window.addEventListener("blur", () => hand.cancel(), { signal });
}

/** The name of the button that a key is the shortcut for. */
export function actionOf({
  key,
  code,
  ctrlKey,
  metaKey,
  shiftKey,
}: KeyboardEvent): string | undefined {
  // With an input method or a non-Latin layout, `key` is no letter, but the key's place is known.
  const letter = (/^[a-z]$/i.test(key) ? key : code.replace(/^Key/, "")).toLowerCase();
  if (!ctrlKey && !metaKey) return LETTER_ACTIONS[letter];
  if (letter === "z") return shiftKey ? "redo" : "undo";
  return letter === "y" ? "redo" : undefined;
}
