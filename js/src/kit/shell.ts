// The outer element of every view: its theme, its language, and its hold on keys and presses.

import { browserLanguage, LANGUAGE_TAGS, type Language } from "../words";
import { element, hasFocus } from "./dom";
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
  private readonly live = element("div", {
    class: "coinrush-live coinrush-unseen",
    "aria-live": "polite",
  });

  constructor(el: HTMLElement, className: string, styles: string, signal: AbortSignal) {
    const style = element("style", {}, HOST_STYLES, baseStyles, styles);
    const attributes = { class: className, role: "group", tabindex: "-1" };
    this.root = element("div", attributes, style, this.live);
    this.root.classList.add("coinrush-shell");
    el.append(this.root);
    signal.addEventListener("abort", () => this.root.remove());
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

  private applyTheme(): void {
    this.root.dataset.theme = this.chosenTheme ?? hostTheme(this.root);
  }
}
