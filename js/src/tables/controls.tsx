// What both editors are built from: their context, dragging, coins and the field for a number.
import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { Disc } from "../kit/rule-table";
import type { TablesWords } from "../words";
import type { Edits } from "./edits";
import type { State } from "./python.generated";

export interface Editing {
  state: State;
  words: TablesWords;
  edits: Edits;
  /** Shows a line about a refused input, until the next press. */
  warn(text: string): void;
}

export const EditingContext = createContext({} as Editing);
export const useEditing = () => useContext(EditingContext);

export const clamp = (value: number, low: number, high: number) =>
  Math.max(low, Math.min(high, value));

/** The whole numbers from `first` to `last`. */
export const span = (first: number, last: number) =>
  Array.from({ length: last - first + 1 }, (_, index) => first + index);

interface Drag {
  move(event: PointerEvent): void;
  end(): void;
  cancel(): void;
}

/** Follows the pointer from `press` to its release. Escape, a scroll or a lost focus cancels. */
export function drag(press: PointerEvent, { move, end, cancel }: Drag): void {
  if (press.button !== 0 || !press.isPrimary) return;
  const target = press.currentTarget as HTMLElement;
  const dragging = new AbortController();
  const options = { signal: dragging.signal, capture: true };
  const finish = (then: () => void) => {
    dragging.abort();
    then();
  };
  const follow = (type: "pointermove" | "pointerup" | "pointercancel", act: Drag["move"]) =>
    addEventListener(type, (event) => event.pointerId === press.pointerId && act(event), options);
  target.setPointerCapture(press.pointerId);
  follow("pointermove", move);
  follow("pointerup", () => finish(end));
  follow("pointercancel", () => finish(cancel));
  addEventListener("keydown", ({ key }) => key === "Escape" && finish(cancel), options);
  addEventListener("blur", () => finish(cancel), { signal: dragging.signal });
}

/** How far each arrow key moves, to the right and down. */
export const ARROWS: Record<string, readonly [number, number] | undefined> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const Coin = (props: { tier: number; text?: string; name?: string }) => (
  <Disc colors={useEditing().state.colors} {...props} />
);

/** Reads a whole number as people type it, with full-width digits or grouped thousands. */
export function readWholeNumber(typed: string): number | undefined {
  const text = typed.normalize("NFKC").trim().replace(/\s*%$/, "");
  return /^(\d+|\d{1,3}([, ]\d{3})+)$/.test(text) ? Number(text.replace(/\D/g, "")) : undefined;
}

interface NumberFieldProps {
  name: string;
  label: string;
  /** Undefined if there is no single value to show. */
  value: number | undefined;
  most: number;
  isDisabled?: boolean;
  onEnter(value: number): void;
  /** Called when Enter or Escape has ended the typing. */
  onDone?(): void;
}

/** A field for a whole number from 0 to `most`, which applies on Enter or when it is left. */
export function NumberField(props: NumberFieldProps) {
  const { state, words, warn } = useEditing();
  const [, redraw] = useState({});
  // The press that ends the typing may choose other cells, so the first handler is the one kept.
  const [draft] = useState<{ typed?: string; onEnter?: NumberFieldProps["onEnter"] }>({});
  const finish = (isKept: boolean) => {
    const { typed, onEnter } = draft;
    draft.typed = draft.onEnter = undefined;
    redraw({});
    if (typed === undefined || !isKept) return;
    const value = readWholeNumber(typed);
    if (value === undefined || value > props.most) warn(words.wholeNumber(props.most));
    else onEnter?.(value);
  };
  return (
    <input
      class="coinrush-whole"
      name={props.name}
      inputMode="numeric"
      autocomplete="off"
      aria-label={props.label}
      readOnly={state.isLocked || props.isDisabled}
      value={draft.typed ?? props.value ?? ""}
      onFocus={({ currentTarget }) => currentTarget.select()}
      onInput={({ currentTarget }) => {
        draft.typed = currentTarget.value;
        draft.onEnter ??= props.onEnter;
      }}
      onBlur={() => finish(true)}
      onKeyDown={({ key, isComposing }) => {
        if (isComposing || (key !== "Enter" && key !== "Escape")) return;
        finish(key === "Enter");
        props.onDone?.();
      }}
    />
  );
}
