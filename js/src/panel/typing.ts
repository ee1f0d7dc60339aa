// What is typed goes to Python as it stands. ipywidgets would read "1,5" as 1, and 99 as the most.
import { isReadout } from "../kit/hosts";
import type { Intent } from "./python.generated";

export function sliderName(part: Element, names: readonly string[]): string | undefined {
  return names.find((name) => part.closest(`.coinrush-${name}`));
}

export function watchTyping(
  root: HTMLElement,
  names: readonly string[],
  send: (intent: Intent) => void,
  signal: AbortSignal,
): void {
  /** What the readout said before the typing began. */
  let untouched: string | undefined;
  const takeTyped = (readout: HTMLElement) => {
    if (untouched === undefined) return undefined;
    const typed = readout.textContent ?? "";
    [readout.textContent, untouched] = [untouched, undefined];
    return typed;
  };
  const submitNumber = (event: Event) => {
    const { target } = event;
    // A slider that was moved by a key is committed with a blur of our own making.
    if (!isReadout(target) || !event.isTrusted) return;
    event.preventDefault();
    event.stopPropagation();
    const [name, text] = [sliderName(target, names), takeTyped(target)];
    if (name && text !== undefined) send({ kind: "type_number", name, text });
  };
  const onEnter = (event: KeyboardEvent) => {
    const { target } = event;
    if (target instanceof HTMLInputElement && target.closest(".coinrush-seed")) {
      // The box's own report of Enter can overtake that of its text.
      event.preventDefault();
      if (!event.repeat) send({ kind: "enter_seed", text: target.value });
    } else submitNumber(event);
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) onEnter(event);
    if (event.key === "Escape" && isReadout(event.target)) takeTyped(event.target);
  };
  const onTyping = ({ target }: Event) => {
    if (isReadout(target)) untouched ??= target.textContent ?? "";
  };
  const options = { capture: true, signal };
  root.addEventListener("beforeinput", onTyping, options);
  root.addEventListener("keydown", onKey, options);
  root.addEventListener("blur", submitNumber, options);
}
