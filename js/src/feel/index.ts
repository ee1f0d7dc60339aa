// Ask for a feel: two numbers in a sentence, and what the search for them has come to.
import { renderer } from "../kit/anywidget";
import { button, element, setEnabled, setLabel, setText } from "../kit/dom";
import type { Link } from "../kit/link";
import { Shell } from "../kit/shell";
import { FEEL_WORDS, type FeelWords, KERNEL_WORDS } from "../words";
import styles from "./feel.css";
import type { Intent, State } from "./python.generated";

/** A whole number with words before and after it. */
class Blank {
  readonly input: HTMLInputElement;
  private readonly before = element("span");
  private readonly after = element("span");
  readonly root: HTMLElement;
  private shown?: number;

  constructor(name: string) {
    this.input = element("input", { name, type: "number", required: "" });
    this.root = element("label", {}, this.before, this.input, this.after);
  }

  show([before, after]: string[], value: number, [min, max]: readonly number[]): void {
    setText(this.before, before ?? "");
    setText(this.after, after ?? "");
    Object.assign(this.input, { min, max });
    if (value !== this.shown) this.input.valueAsNumber = value; // Or it would undo typing.
    this.shown = value;
  }
}

class FeelView {
  private readonly shell: Shell;
  private readonly deals = new Blank("deals");
  private readonly chains = new Blank("chain-every");
  private readonly find = button("find-rules", () => this.search());
  private readonly apply = button("apply-rules", () => this.link.send({ kind: "apply" }));
  private readonly dismiss = button("dismiss-rules", () => this.link.send({ kind: "dismiss" }));
  private readonly title = element("b");
  private readonly detail = element("span");
  private readonly status = element("p", { role: "status" }, this.title, this.detail);

  constructor(
    el: HTMLElement,
    private readonly link: Link<State, Intent>,
    signal: AbortSignal,
  ) {
    this.shell = new Shell(el, "coinrush-feel", styles, signal);
    this.shell.root.append(
      element("div", { class: "coinrush-wish" }, this.deals.root, this.chains.root, this.find),
      element("div", { class: "coinrush-outcome" }, this.status, this.dismiss, this.apply),
    );
    for (const { input } of [this.deals, this.chains]) {
      input.addEventListener("keydown", ({ key }) => key === "Enter" && this.search());
      input.addEventListener("input", () => this.show());
    }
    const show = () =>
      this.shell.keepingFocus(
        () => this.show(),
        () => this.find,
      );
    link.listen({ onState: show, onHealth: show });
    this.show();
  }

  private get isValid(): boolean {
    return this.deals.input.validity.valid && this.chains.input.validity.valid;
  }

  private search(): void {
    if (!this.isValid) return;
    const [deals, chain_every] = [this.deals.input.valueAsNumber, this.chains.input.valueAsNumber];
    this.link.send({ kind: "search", deals, chain_every });
  }

  private show(): void {
    const { state, health } = this.link;
    const { root } = this.shell;
    this.shell.show(state, health);
    const words = FEEL_WORDS[this.shell.language];
    Object.assign(root.dataset, { phase: state.phase, locked: state.isLocked, lab: !state.noLab });
    root.setAttribute("aria-label", words.title);
    this.deals.show(words.deals, state.deals, state.dealsRange);
    this.chains.show(words.chains, state.chainEvery, state.chainEveryRange);
    setText(this.find, words.find);
    setEnabled(this.find, this.isValid);
    setText(this.apply, words.apply);
    this.apply.hidden = !state.canApply;
    setText(this.dismiss, "×");
    setLabel(this.dismiss, state.phase === "searching" ? words.stop : words.dismiss);
    this.dismiss.hidden = state.phase === "idle" || state.phase === "applied";
    const [title, detail] = this.sentence(state, words);
    setText(this.title, title ?? "");
    setText(this.detail, detail ?? "");
    this.status.title = this.status.textContent ?? "";
  }

  private sentence(state: State, words: FeelWords): string[] {
    const kernel = KERNEL_WORDS[this.shell.language];
    const problem = state.problem ?? state.error;
    if (state.noLab) return [words.needsLab, state.noLab[this.shell.language]];
    if (problem) return [`${kernel.error}: `, problem];
    if (this.link.health !== "ready") return ["", words.waiting];
    if (!this.isValid) return ["", words.ranges(state.dealsRange, state.chainEveryRange)];
    if (!state.measured) return words.phases[state.phase];
    const [title = ""] = words.phases[state.phase];
    const { deals, chainEvery } = state.measured;
    return [
      state.phase === "met" && !state.canApply ? words.alreadySo : title,
      words.measured(deals, chainEvery?.toFixed(1) ?? null),
    ];
  }
}

export const render = renderer<State, Intent>((el, link, signal) => {
  new FeelView(el, link, signal);
});
