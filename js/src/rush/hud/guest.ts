// Another widget, such as a review, that Python has asked to show in place of the board.
import type { Embed } from "../../kit/anywidget";
import { element, hasFocus } from "../../kit/dom";
import type { Shell } from "../../kit/shell";

export class Guest {
  readonly el = element("div", { class: "coinrush-guest", tabindex: "-1", hidden: "" });
  private widget: string | null = null;
  private stay = new AbortController();

  constructor(
    private readonly shell: Shell,
    private readonly embed: Embed,
  ) {}

  /** `door` is the button that let it in. The board stays until the guest has drawn itself. */
  show(widget: string | null, door: HTMLElement): void {
    if (widget === this.widget) return;
    const { root } = this.shell;
    const hadFocus = hasFocus(this.el);
    this.widget = widget;
    this.stay.abort();
    this.stay = new AbortController();
    this.el.replaceChildren();
    this.el.hidden = true;
    if (hadFocus) door.focus({ preventScroll: true });
    if (!widget) return;
    const { signal } = this.stay;
    void this.embed(widget, this.el, signal).then(() => {
      if (signal.aborted) return;
      const isFocused = hasFocus(root);
      this.el.hidden = false;
      const first = this.el.querySelector<HTMLElement>("h2") ?? this.el;
      if (isFocused) first.focus({ preventScroll: true });
    });
  }
}
