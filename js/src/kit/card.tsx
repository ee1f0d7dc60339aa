// The one card and the one dialog. card.css keeps both inside the space that they are given.
import type { ComponentChildren, JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useShell } from "./controls";
import { focusedElement, hasFocus } from "./dom";
import { isViewKey, shield } from "./input";

const TAB_STOPS =
  ':is(button, input, textarea, select, summary, [href], [tabindex]):not([tabindex="-1"])';

export type CardProps = Omit<JSX.IntrinsicElements["div"], "title" | "class"> & {
  class?: string;
  title?: ComponentChildren;
  /** Buttons and fields, which stay in sight under the body. */
  actions?: ComponentChildren;
};

/** A title, a body and buttons. When there is too little room, only the body scrolls. */
export function Card({ title, actions, children, class: className = "", ...rest }: CardProps) {
  return (
    <div class={`coinrush-card coinrush-card-layout ${className}`} {...rest}>
      {title && (
        <h2 class="coinrush-card-title" tabIndex={-1} dir="auto">
          {title}
        </h2>
      )}
      <div class="coinrush-card-body">{children}</div>
      <div class="coinrush-card-actions">{actions}</div>
    </div>
  );
}

/** Buttons or fields side by side. They wrap where the card is narrow. */
export const Row = ({ children }: { children: ComponentChildren }) => (
  <div class="coinrush-row">{children}</div>
);

/**
 * Centres a `Card` over the nearest positioned ancestor, and limits the card to that size.
 *
 * Presses beside the card reach what is underneath. To block those, use `Dialog`.
 */
export const Overlay = ({ class: className = "", ...rest }: Omit<CardProps, "title">) => (
  <div class={`coinrush-overlay ${className}`} {...rest} />
);

type DialogProps = CardProps & {
  title: string;
  /** What Escape does. A dialog without it opened unasked, and ignores presses for a moment. */
  onClose?: () => void;
};

/**
 * A modal `Card` over the whole view. Render it at the top level of `Shell.render`.
 *
 * While it is open, its siblings are inert, Tab stays inside it, and no key reaches the game.
 * The native `<dialog>` won't do, because it would block the whole notebook.
 */
export function Dialog({ onClose, ...rest }: DialogProps) {
  const veil = useRef<HTMLDivElement>(null);
  const card = useRef<HTMLDivElement>(null);
  // The siblings must be live again before the focus can return to one of them.
  useInertSiblings(veil);
  useFocusWhileShown(card);
  useShieldOnMount(card, !onClose);
  const onKeyDown = (event: KeyboardEvent) => {
    if (isViewKey(event)) event.stopPropagation();
    if (event.key === "Tab") wrapTab(event);
    if (event.key === "Escape" && !event.repeat && !event.isComposing) onClose?.();
  };
  return (
    <Overlay class="coinrush-veil" ref={veil} tabIndex={-1} onKeyDown={onKeyDown}>
      <Card role="dialog" aria-label={rest.title} ref={card} {...rest} />
    </Overlay>
  );
}

/**
 * Moves the focus into `container` when the component appears, and back when it goes.
 *
 * The focus goes to the element marked `data-autofocus`, or else to the title, where a key that was
 * meant for the game presses nothing. It is never taken from outside the view.
 */
export function useFocusWhileShown(container: RefObject<HTMLElement | null>): void {
  const shell = useShell();
  useLayoutEffect(() => {
    const shown = container.current as HTMLElement;
    const opener = focusedElement(shell.root);
    const marked = shown.querySelector<HTMLElement>("[data-autofocus]");
    if (shell.offerFocus(marked ?? shown.querySelector("h2"))) {
      shown.scrollIntoView({ block: "nearest" });
    }
    return () => {
      if (hasFocus(shown)) opener?.focus({ preventScroll: true });
    };
  }, []);
}

/** Makes the buttons in `container` ignore presses for a moment after the component appears. */
export function useShieldOnMount(container: RefObject<HTMLElement | null>, isNeeded = true): void {
  useLayoutEffect(() => {
    if (isNeeded) shield(container.current);
  }, []);
}

/** Status lines stay live, so that a screen reader still hears of an error. */
function useInertSiblings(veil: RefObject<HTMLElement | null>): void {
  useLayoutEffect(() => {
    const all = veil.current?.parentElement?.children ?? [];
    const siblings = [...all].filter((it) => !it.matches(".coinrush-veil, [role=status]"));
    for (const sibling of siblings) sibling.toggleAttribute("inert", true);
    return () => {
      for (const sibling of siblings) sibling.removeAttribute("inert");
    };
  }, []);
}

/** Makes Tab go round from the dialog's last control to its first, and Shift+Tab the other way. */
function wrapTab(event: KeyboardEvent): void {
  const all = (event.currentTarget as Element).querySelectorAll<HTMLElement>(TAB_STOPS);
  const stops = [...all].filter((stop) => stop.getClientRects().length > 0);
  if (event.shiftKey) stops.reverse();
  const ahead = event.shiftKey
    ? Node.DOCUMENT_POSITION_PRECEDING
    : Node.DOCUMENT_POSITION_FOLLOWING;
  if (stops.some((stop) => (event.target as Node).compareDocumentPosition(stop) & ahead)) return;
  event.preventDefault();
  stops[0]?.focus();
}
