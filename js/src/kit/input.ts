// Sends keys and presses where they were meant to go. Keys stay out of the notebook, and a press
// that was meant for one button doesn't act on whatever replaces it.
import { suppressShortcuts } from "./hosts";

const SHIELD_MS = 500;
/** Each ignored press keeps the shield up for this much longer. */
const QUIET_MS = 250;
export const DOUBLE_TAP = { ms: 350, px: 32 };

/** The time at which each element's temporary attribute is removed. */
const deadlines = new WeakMap<Element, number>();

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

/** Makes the buttons in `card` ignore presses until a player could have seen it appear. */
export function shield(card: Element | null): void {
  if (card) markBriefly(card, "data-shielded", SHIELD_MS);
}

/** Drops stray presses on every button in `root`. Quick presses on one button still count. */
export function guardPresses(root: HTMLElement, signal: AbortSignal): void {
  const options = { capture: true, signal };
  root.addEventListener("keydown", dropHeldKey, options);
  root.addEventListener("click", dropIfShielded, options);
  dropRestOfDoublePress(root, options);
}

/** Drops the repeats of a held Enter or Space, except on a button marked `data-repeats`. */
function dropHeldKey(event: KeyboardEvent): void {
  const presses = event.key === "Enter" || event.key === " ";
  if (event.repeat && presses && closest(event, "button:not([data-repeats])")) drop(event);
}

function dropIfShielded(event: MouseEvent): void {
  const card = closest(event, "[data-shielded]");
  if (!card) return;
  drop(event);
  markBriefly(card, "data-shielded", QUIET_MS);
}

/** The second half of a double click or tap counts only on the button that took the first. */
function dropRestOfDoublePress(root: HTMLElement, options: AddEventListenerOptions): void {
  let first: { action?: string; x: number; y: number } = { x: 0, y: 0 };
  let isTouch = false;
  let isSecondTap = false;
  const actionAt = (event: Event) => closest(event, "[data-action]")?.dataset.action;
  const isNear = ({ clientX, clientY }: MouseEvent) =>
    Math.hypot(clientX - first.x, clientY - first.y) < DOUBLE_TAP.px;

  // Browsers count a mouse's clicks, but not all of them count taps.
  const onPress = (event: PointerEvent) => {
    isTouch = event.pointerType === "touch";
    isSecondTap = isTouch && root.hasAttribute("data-tapped") && isNear(event);
  };
  const check = (event: MouseEvent) => {
    if (event.type === "click" && event.detail === 0) return; // A key or a screen reader.
    const action = actionAt(event);
    const isSecond = isTouch ? isSecondTap && isNear(event) : event.detail > 1;
    if (isSecond && action !== first.action) return drop(event);
    if (event.type !== (isTouch ? "click" : "mousedown")) return;
    first = { action, x: event.clientX, y: event.clientY };
    if (isTouch && action) markBriefly(root, "data-tapped", DOUBLE_TAP.ms);
  };
  root.addEventListener("pointerdown", onPress, options);
  for (const type of ["mousedown", "pointerup", "click"] as const) {
    root.addEventListener(type, check, options);
  }
}

function markBriefly(target: Element, mark: string, ms: number): void {
  const deadline = performance.now() + ms;
  if (deadline <= (deadlines.get(target) ?? 0)) return;
  deadlines.set(target, deadline);
  target.setAttribute(mark, "");
  setTimeout(() => deadlines.get(target) === deadline && target.removeAttribute(mark), ms);
}

function closest(event: Event, selector: string): HTMLElement | null {
  return (event.target as Element).closest(selector);
}

function drop(event: Event): void {
  event.preventDefault();
  event.stopPropagation();
}
