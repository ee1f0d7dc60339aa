// The outer element of every view: its theme, its language, and its hold on keys and presses.

import { type ComponentChildren, h, render } from "preact";
import { browserLanguage, LANGUAGE_TAGS, type Language } from "../words";
import cardStyles from "./card.css";
import { ShellContext } from "./controls";
import { element, focusedElement, hasFocus } from "./dom";
import { FullScreen } from "./full-screen";
import { HOST_STYLES } from "./hosts";
import { keepKeysInside } from "./keys";
import type { Envelope, Health } from "./link";
import { guardPresses } from "./press-guard";
import baseStyles from "./shell.css";
import { hostTheme, onHostThemeChange } from "./theme";

export class Shell {
  readonly root: HTMLElement;
  readonly fullScreen: FullScreen;
  language: Language = browserLanguage();
  private chosenTheme: Envelope["theme"] = null;
  /** True during a render that began with the focus inside the view. */
  private hadFocus = false;
  private isRendering = false;
  private nextRender?: () => void;
  private readonly content = element("div", { class: "coinrush-content" });
  private readonly live = element("div", {
    class: "coinrush-live coinrush-unseen",
    "aria-live": "polite",
  });

  constructor(el: HTMLElement, className: string, styles: string, signal: AbortSignal) {
    const style = element("style", {}, HOST_STYLES, baseStyles, cardStyles, styles);
    const attributes = { class: className, role: "group", tabindex: "-1" };
    this.root = element("div", attributes, style, this.live, this.content);
    this.root.classList.add("coinrush-shell");
    el.append(this.root);
    signal.addEventListener("abort", () => {
      render(null, this.content);
      this.root.remove();
    });
    this.fullScreen = new FullScreen(el, this.root, signal);
    keepKeysInside(this.root, signal);
    guardPresses(this.root, signal);
    onHostThemeChange(el, () => this.applyTheme(), signal);
    // Focus rings are for those who use the keyboard, whatever moved the focus.
    for (const [type, input] of Object.entries({ keydown: "keys", pointerdown: "pointer" })) {
      const note = () => this.root.setAttribute("data-input", input);
      this.root.addEventListener(type, note, { capture: true, signal });
    }
  }

  show(state: Envelope, health: Health): void {
    this.language = state.language ?? browserLanguage();
    this.chosenTheme = state.theme;
    this.root.lang = LANGUAGE_TAGS[this.language];
    this.fullScreen.show(this.language);
    Object.assign(this.root.dataset, { health, revision: state.revision });
    this.applyTheme();
  }

  /**
   * Renders the view's components, at once.
   *
   * If that removes or hides the focused element, `fallback` gets the focus. Otherwise the next keys
   * would reach the notebook, where D D deletes a cell.
   */
  render(children: ComponentChildren, fallback?: () => HTMLElement | null | undefined): void {
    // Moving the focus fires events, whose handlers may ask for a render in the middle of one.
    if (this.isRendering) {
      this.nextRender = () => this.render(children, fallback);
      return;
    }
    [this.isRendering, this.hadFocus] = [true, hasFocus(this.root)];
    try {
      render(h(ShellContext.Provider, { value: this }, children), this.content);
      const dialog = this.content.querySelector<HTMLElement>(":scope > .coinrush-veil");
      if (this.hasLostFocus) this.offerFocus(dialog ?? fallback?.());
      if (this.hasLostFocus) this.offerFocus(this.root);
    } finally {
      this.isRendering = this.hadFocus = false;
    }
    const next = this.nextRender;
    this.nextRender = undefined;
    next?.();
  }

  /** Whether the user is working in this view. It stays true through a render that drops the focus. */
  get hasFocus(): boolean {
    return this.hadFocus || hasFocus(this.root);
  }

  /** Focuses `target`, unless the user is working outside this view. Returns whether it did. */
  offerFocus(target: HTMLElement | null | undefined): boolean {
    if (!target || !this.hasFocus) return false;
    target.focus({ preventScroll: true });
    return true;
  }

  /** Say something to a screen reader. A new node is read out even if its text is not new. */
  announce(text: string): void {
    if (!text) return;
    this.live.append(element("p", {}, text));
    if (this.live.childElementCount > 3) this.live.firstElementChild?.remove();
  }

  /** If `change` hides the focused element, the next D D would otherwise reach the notebook. */
  keepingFocus(change: () => void, fallback: () => HTMLElement = () => this.root): void {
    const focused = hasFocus(this.root) ? this.root.querySelector<HTMLElement>(":focus") : null;
    change();
    if (focused?.getClientRects().length !== 0) return;
    if (this.root.querySelector(":focus")?.getClientRects().length) return; // It was handed on.
    fallback().focus({ preventScroll: true });
  }

  private get hasLostFocus(): boolean {
    return this.hadFocus && !focusedElement(this.root)?.getClientRects().length;
  }

  private applyTheme(): void {
    this.root.dataset.theme = this.chosenTheme ?? hostTheme(this.root);
  }
}
