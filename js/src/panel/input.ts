// The input that ipywidgets doesn't pass on to Python: a slider that is being held, and typed text.
import { draggedSlider, isReadout, onSliderChange, type Slider, sliderOf } from "../kit/hosts";
import type { Intent } from "./python.generated";

/** A slider that a pointer or key has moved, and not yet released. */
export interface Held {
  name: string;
  value: number;
}

const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -5,
  PageUp: 5,
  Home: -Infinity,
  End: Infinity,
};

/** Report the held slider as it moves, and null on release. ipywidgets reports only the release. */
export function watchSliders(
  root: HTMLElement,
  names: readonly string[],
  onChange: (held: Held | null) => void,
  signal: AbortSignal,
): void {
  let keyed: Slider | undefined;
  const report = () => {
    const slider = keyed ?? draggedSlider(root);
    const name = slider && sliderName(slider.handle, names);
    onChange(name && slider ? { name, value: slider.value } : null);
  };
  onSliderChange(root, report, signal);

  // Treat a held key like a drag. Otherwise each step that it passes over would change the game.
  const step = (event: KeyboardEvent) => {
    const steps = KEY_STEPS[event.key];
    const slider = sliderOf(event.target);
    if (!steps || !slider || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    keyed = slider;
    slider.moveBy(steps);
  };
  const release = () => {
    const slider = keyed;
    if (!slider) return;
    keyed = undefined;
    slider.commit();
    report();
  };
  const options = { capture: true, signal };
  root.addEventListener("keydown", step, options);
  root.addEventListener("keyup", (event) => event.key in KEY_STEPS && release(), options);
  root.addEventListener("blur", release, options);
}

/**
 * Send the text typed into a slider's readout or the seed box to Python, unparsed.
 * ipywidgets would silently read "1,5" as 1, and clamp 99 to the slider's maximum.
 */
export function watchTyping(
  root: HTMLElement,
  names: readonly string[],
  send: (intent: Intent) => void,
  signal: AbortSignal,
): void {
  /** What the readout said before the typing began. */
  let textBefore: string | undefined;
  /** Restore the readout, and return the text that was typed into it, if any. */
  const takeTyped = (readout: HTMLElement) => {
    if (textBefore === undefined) return undefined;
    const typed = readout.textContent ?? "";
    [readout.textContent, textBefore] = [textBefore, undefined];
    return typed;
  };
  const submitNumber = (event: Event) => {
    const { target } = event;
    // Ignore the synthetic blur with which `Slider.commit` ends a move by key.
    if (!isReadout(target) || !event.isTrusted) return;
    event.preventDefault();
    event.stopPropagation();
    const [name, text] = [sliderName(target, names), takeTyped(target)];
    if (name && text !== undefined) send({ kind: "type_number", name, text });
  };
  const onEnter = (event: KeyboardEvent) => {
    const { target } = event;
    if (target instanceof HTMLInputElement && target.closest(".coinrush-seed")) {
      // Send the text too, since ipywidgets can report Enter before the box's new value.
      event.preventDefault();
      if (!event.repeat) send({ kind: "enter_seed", text: target.value });
    } else submitNumber(event);
  };
  const onKey = (event: KeyboardEvent) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) onEnter(event);
    if (event.key === "Escape" && isReadout(event.target)) takeTyped(event.target);
  };
  const onTyping = ({ target }: Event) => {
    if (isReadout(target)) textBefore ??= target.textContent ?? "";
  };
  const options = { capture: true, signal };
  root.addEventListener("beforeinput", onTyping, options);
  root.addEventListener("keydown", onKey, options);
  root.addEventListener("blur", submitNumber, options);
}

/** Report the keys for undo and redo among the rules, except in text that is being typed. */
export function watchUndoKeys(
  root: HTMLElement,
  onKey: (kind: "undo" | "redo") => void,
  signal: AbortSignal,
): void {
  const listener = (event: KeyboardEvent) => {
    const [target, key] = [event.target as Element, event.key.toLowerCase()];
    if (!(event.ctrlKey || event.metaKey) || (key !== "z" && key !== "y")) return;
    const isText = isReadout(target) || target.matches("input:not([type]), [type=number]");
    if (isText || !target.closest(".coinrush-rules")) return;
    event.preventDefault();
    onKey(key === "y" || event.shiftKey ? "redo" : "undo");
  };
  root.addEventListener("keydown", listener, { capture: true, signal });
}

/** The name of the slider that contains `part`, if that is one of `names`. */
export function sliderName(part: Element, names: readonly string[]): string | undefined {
  return names.find((name) => part.closest(`.coinrush-${name}`));
}
