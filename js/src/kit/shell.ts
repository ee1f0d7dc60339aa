// The outer element of every view. It renders the view's components, and sees to their theme,
// language and focus.

import { type ComponentChildren, h, render } from "preact";
import { browserLanguage, LANGUAGE_TAGS, type Language } from "../words";
import cardStyles from "./card.css";
import { ShellContext } from "./controls";
import { element, focusedElement, hasFocus } from "./dom";
import forcedColorStyles from "./forced-colors.css";
import { FullScreen } from "./full-screen";
import { HOST_STYLES, markedTheme, revealOnceLaidOut, THEME_ATTRIBUTES } from "./hosts";
import { guardPresses, keepKeysInside } from "./input";
import type { Envelope, Health } from "./link";
import baseStyles from "./shell.css";

export class Shell {
  readonly root: HTMLElement;
  readonly fullScreen: FullScreen;
  language: Language = browserLanguage();
  private chosenTheme: Envelope["theme"] = null;
  private readonly systemIsDark = matchMedia("(prefers-color-scheme: dark)");
  private readonly colorsAreForced = matchMedia("(forced-colors: active)");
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
    const style = element(
      "style",
      {},
      HOST_STYLES,
      baseStyles,
      cardStyles,
      styles,
      forcedColorStyles,
    );
    const attributes = { class: className, role: "group", tabindex: "-1" };
    this.root = element("div", attributes, style, this.live, this.content);
    this.root.classList.add("coinrush-shell");
    el.append(this.root);
    signal.addEventListener("abort", () => {
      render(null, this.content);
      this.root.remove();
    });
    this.fullScreen = new FullScreen(el, this.root, signal);
    revealOnceLaidOut(this.root, signal);
    keepKeysInside(this.root, signal);
    guardPresses(this.root, signal);
    this.followHostTheme(signal);
    // Focus rings are for those who use the keyboard, whatever moved the focus.
    for (const [type, input] of Object.entries({ keydown: "keys", pointerdown: "pointer" })) {
      const note = () => this.root.setAttribute("data-input", input);
      this.root.addEventListener(type, note, { capture: true, signal });
    }
  }

  /** Applies a state's language and theme. Call it before `render`. */
  show(state: Envelope, health: Health): void {
    this.language = state.language ?? browserLanguage();
    this.chosenTheme = state.theme;
    this.root.lang = LANGUAGE_TAGS[this.language];
    Object.assign(this.root.dataset, { health, revision: state.revision });
    this.applyTheme();
  }

  /**
   * Renders the view's components, at once.
   *
   * If that removes or hides the focused element, `fallback` gets the focus. Otherwise the next
   * keys would reach the notebook, where D D deletes a cell.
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

  /** Whether the focus is in this view, or was when the present render began. */
  get hasFocus(): boolean {
    return this.hadFocus || hasFocus(this.root);
  }

  /** Focuses `target`, unless the user is working outside this view. Returns whether it did. */
  offerFocus(target: HTMLElement | null | undefined): boolean {
    if (!target || !this.hasFocus) return false;
    target.focus({ preventScroll: true });
    return true;
  }

  /** Says something to a screen reader. A new node is read out even if its text is not new. */
  announce(text: string): void {
    if (!text) return;
    this.live.append(element("p", {}, text));
    if (this.live.childElementCount > 3) this.live.firstElementChild?.remove();
  }

  private get hasLostFocus(): boolean {
    return this.hadFocus && !focusedElement(this.root)?.getClientRects().length;
  }

  private applyTheme(): void {
    const hostTheme = markedTheme(this.root.ownerDocument);
    const systemTheme = this.systemIsDark.matches ? "dark" : "light";
    // Under forced colours, the charts are drawn on the system's background, whatever the host's.
    const theme = this.colorsAreForced.matches ? undefined : (this.chosenTheme ?? hostTheme);
    this.root.dataset.theme = theme ?? systemTheme;
  }

  private followHostTheme(signal: AbortSignal): void {
    const apply = () => this.applyTheme();
    const observer = new MutationObserver(apply);
    const { body, documentElement } = this.root.ownerDocument;
    for (const marked of [body, documentElement]) {
      observer.observe(marked, { attributeFilter: THEME_ATTRIBUTES });
    }
    signal.addEventListener("abort", () => observer.disconnect());
    for (const query of [this.systemIsDark, this.colorsAreForced]) {
      query.addEventListener("change", apply, { signal });
    }
  }
}
