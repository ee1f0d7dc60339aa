// Small helpers for the page, where it is handled without Preact: canvases, effects and the focus.

/** Makes an element. Strings among `children` become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** Sets an element's text. Equal text is left alone, so that it causes no mutation or layout. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/** The focused element, if it is in `container`. This works inside a shadow root too. */
export function focusedElement(container: HTMLElement): HTMLElement | null {
  const focused = (container.getRootNode() as Document | ShadowRoot).activeElement;
  return container.contains(focused ?? null) ? (focused as HTMLElement) : null;
}

export function hasFocus(container: HTMLElement): boolean {
  return focusedElement(container) !== null;
}

export function canvas2d(width: number, height: number): CanvasRenderingContext2D {
  const canvas = element("canvas");
  Object.assign(canvas, { width, height });
  return canvas.getContext("2d") as CanvasRenderingContext2D;
}

/** A signal that aborts when either does. Safari has `AbortSignal.any` only from 17.4. */
export function eitherSignal(first: AbortSignal, second: AbortSignal): AbortSignal {
  const either = new AbortController();
  for (const signal of [first, second]) {
    if (signal.aborted) either.abort();
    signal.addEventListener("abort", () => either.abort(), { signal: either.signal });
  }
  return either.signal;
}

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
