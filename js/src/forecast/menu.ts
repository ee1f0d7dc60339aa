import { element, setText } from "../kit/dom";

export type Choice = [value: string, text: string];

/** A labelled drop-down that is left alone unless it changes, since it may be open. */
export class Menu {
  readonly root: HTMLElement;
  private readonly label = element("span");
  private readonly select: HTMLSelectElement;
  private shownChoices = "";

  constructor(name: string, onChoose: (value: string) => void) {
    this.select = element("select", { name });
    this.select.addEventListener("change", () => onChoose(this.select.value));
    this.root = element("label", {}, this.label, this.select);
  }

  show(label: string, choices: Choice[], value: string): void {
    setText(this.label, label);
    if (JSON.stringify(choices) !== this.shownChoices) {
      this.shownChoices = JSON.stringify(choices);
      this.select.replaceChildren(
        ...choices.map(([value, text]) => element("option", { value }, text)),
      );
    }
    if (this.select.value !== value) this.select.value = value;
  }
}
