type Attributes = Record<string, string>;

/** Strings among `children` become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function button(
  name: string,
  onClick: (event: MouseEvent) => void,
  className = "",
): HTMLButtonElement {
  const made = element("button", { type: "button", class: className, "data-action": name });
  made.addEventListener("click", (event) => isEnabled(made) && onClick(event));
  return made;
}

/** Not `disabled`: that would drop the focus, and the next D D would reach the notebook. */
export function setEnabled(target: HTMLElement, enabled: boolean): void {
  target.setAttribute("aria-disabled", String(!enabled));
}

export function isEnabled(target: HTMLElement): boolean {
  return target.getAttribute("aria-disabled") !== "true";
}

export function setLabel(target: HTMLElement, label: string): void {
  target.title = label;
  target.setAttribute("aria-label", label);
}

/** Leaves equal text alone, which spares a layout and a screen reader's repetition. */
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

export function svgElement<Tag extends keyof SVGElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Node[]
): SVGElementTagNameMap[Tag] {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/** A line drawing on a 24 by 24 grid, in the colour of the text around it. */
export function icon(path: string): SVGElement {
  const attributes = { viewBox: "0 0 24 24", class: "coinrush-icon", "aria-hidden": "true" };
  return svgElement("svg", attributes, svgElement("path", { d: path }));
}

export const SHUFFLE_ICON =
  "M3 7h2.5c6 0 5 10 11 10H21M3 17h2.5c6 0 5-10 11-10H21M18 4l3 3-3 3M18 14l3 3-3 3";
