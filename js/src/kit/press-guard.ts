// A press that was meant for one thing must not act on the next, which has taken its place.

const SHIELD_MS = 500;
/** A shield outlasts a run of presses that are closer together than this. */
const QUIET_MS = 250;
const DOUBLE_TAP = { ms: 350, px: 32 };

/** When each element loses its mark. */
const deadlines = new WeakMap<Element, number>();

/** Call when `card` appears unasked. Its buttons take no press until a player could have seen it. */
export function shield(card: Element | null): void {
  if (card) markBriefly(card, "data-shielded", SHIELD_MS);
}

/** Covers every button in `root`. Pressing one button quickly, again and again, stays possible. */
export function guardPresses(root: HTMLElement, signal: AbortSignal): void {
  const options = { capture: true, signal };
  root.addEventListener("keydown", dropHeldKey, options);
  root.addEventListener("click", dropIfShielded, options);
  dropRestOfDoublePress(root, options);
}

/** A button that is safe to hold down, such as Undo, says so with `data-repeats`. */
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
  const judge = (event: MouseEvent) => {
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
    root.addEventListener(type, judge, options);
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
