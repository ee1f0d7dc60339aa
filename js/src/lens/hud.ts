// The bar above the field: the cue, the clock and the run's counts.
import { element, setText } from "../kit/dom";
import type { LensWords } from "../words";
import type { HuntState, Look } from "./state";

const HURRY_SECONDS = 3;

export class Swatch {
  private readonly thing = element("i");
  readonly el = element("span", { class: "lenshunt-swatch", "aria-hidden": "true" }, this.thing);

  show({ color, shape, blink, halo }: Look): void {
    this.thing.style.color = color;
    Object.assign(this.thing.dataset, { shape, blink: blink !== null, halo });
  }
}

class Stat {
  readonly label = element("small");
  readonly value = element("b");
  readonly el = element("p", {}, this.label, this.value);

  constructor(name: string) {
    this.value.dataset.stat = name;
  }

  show(label: string, value: string): void {
    setText(this.label, label);
    setText(this.value, value);
  }
}

export class Hud {
  private readonly swatch = new Swatch();
  private readonly cue = element("span");
  private readonly level = new Stat("level");
  private readonly score = new Stat("score");
  private readonly misses = new Stat("misses");
  private readonly seconds = element("b", { role: "timer", "data-stat": "time" });
  private readonly bar = element("i");
  private readonly clock = element(
    "div",
    { class: "lenshunt-clock" },
    element("span", {}, this.bar),
    this.seconds,
  );
  readonly el = element(
    "div",
    { class: "lenshunt-hud coinrush-card" },
    element("p", { class: "lenshunt-cue" }, this.swatch.el, this.cue),
    element("div", { class: "lenshunt-stats" }, this.level.el, this.score.el, this.misses.el),
    this.clock,
  );

  show(state: HuntState, words: LensWords): void {
    const { misses, rules } = state;
    this.swatch.show(state.cue);
    setText(this.cue, words.cue(state));
    this.level.show(words.level, `${state.level}/${state.levels}`);
    this.score.show(words.score, state.score.toLocaleString("en"));
    this.misses.show(words.misses, `${misses}/${rules.maxMisses}`);
    this.misses.value.toggleAttribute("data-urgent", misses >= rules.maxMisses - 1);
  }

  showClock(left: number, whole: number, words: LensWords): void {
    const text = words.seconds(Math.max(0, left).toFixed(1));
    if (text === this.seconds.textContent) return;
    this.seconds.textContent = text;
    this.bar.style.scale = `${Math.max(0, left) / whole} 1`;
    this.clock.toggleAttribute("data-urgent", left <= HURRY_SECONDS);
  }
}
