// The sliders under the field.
import { element, setText } from "../kit/dom";
import type { LensWords } from "../words";
import { type HuntState, type Intent, SLIDERS, type Slider } from "./state";

export class Settings {
  private readonly summary = element("summary");
  private readonly note = element("p");
  private readonly colorblind = element("input", { type: "checkbox", name: "colorblind" });
  private readonly colorblindLabel = element("span");
  private readonly rows = SLIDERS.map((name) => ({
    name,
    label: element("span"),
    input: element("input", { type: "range", name }),
    readout: element("b", { "aria-hidden": "true" }),
  }));
  readonly el: HTMLElement;

  constructor(send: (intent: Intent) => void) {
    const labels = this.rows.map(({ name, label, input, readout }) => {
      input.addEventListener("input", () => setText(readout, shown(name, input.valueAsNumber)));
      input.addEventListener("change", () => {
        send({ kind: "set", name, value: input.valueAsNumber });
      });
      return element("label", {}, label, input, readout);
    });
    this.colorblind.addEventListener("change", () => {
      send({ kind: "set", name: "colorblind", value: this.colorblind.checked });
    });
    const palette = element("label", {}, this.colorblind, this.colorblindLabel);
    const body = element("div", {}, ...labels, palette, this.note);
    this.el = element("details", { class: "lenshunt-settings coinrush-card" }, this.summary, body);
  }

  /** While a change is unanswered, the state's older values would pull the slider back. */
  show({ settings, ranges }: HuntState, words: LensWords, isAnswered: boolean): void {
    setText(this.summary, words.settings);
    setText(this.note, words.appliesLater);
    setText(this.colorblindLabel, words.colorblind);
    for (const { name, label } of this.rows) setText(label, words[name]);
    if (!isAnswered) return;
    this.colorblind.checked = settings.colorblind;
    for (const { name, input, readout } of this.rows) {
      if (input.matches(":active")) continue;
      const [min, max, step] = ranges[name];
      Object.assign(input, { min, max, step, value: settings[name] });
      setText(readout, shown(name, settings[name]));
    }
  }
}

function shown(name: Slider, value: number): string {
  return name === "lens_radius" ? String(value) : `${value}×`;
}
