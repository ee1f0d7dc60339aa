import { element } from "../../ui/dom";

export type Fact = readonly [label: string, value: string];

/** A short table of labelled values. */
export class Facts {
  readonly el = element("dl", { class: "coinrush-facts" });
  private shown = "";

  show(facts: readonly Fact[]): void {
    this.el.hidden = facts.length === 0;
    if (this.shown === `${facts}`) return;
    this.shown = `${facts}`;
    const rows = facts.map(([label, value]) =>
      element("div", {}, element("dt", {}, label), element("dd", {}, value)),
    );
    this.el.replaceChildren(...rows);
  }
}
