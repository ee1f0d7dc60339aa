import { element } from "../../kit/dom";

export type Fact = readonly [label: string, value: string];

/** A short table of labelled values. Not a `dl`, which JupyterLab lays out its own way. */
export class Facts {
  readonly el = element("div", { class: "coinrush-facts" });
  private shown = "";

  show(facts: readonly Fact[]): void {
    this.el.hidden = facts.length === 0;
    if (this.shown === `${facts}`) return;
    this.shown = `${facts}`;
    const rows = facts.map(([label, value]) =>
      element("p", {}, element("span", {}, label), " ", element("b", {}, value)),
    );
    this.el.replaceChildren(...rows);
  }
}
