// What lies over the field: the cover before a level or in a pause, and the result.
import { button, element, setEnabled, setText } from "../kit/dom";
import type { LensWords } from "../words";
import { Swatch } from "./hud";
import { FIELD, type HuntState } from "./state";

export class Cover {
  private readonly title = element("p", { class: "lenshunt-title" });
  private readonly swatch = new Swatch();
  private readonly cue = element("p", { class: "lenshunt-brief" });
  private readonly detail = element("p");
  readonly el = element("div", { class: "lenshunt-cover" });
  readonly button: HTMLButtonElement;

  constructor(onStart: (event: MouseEvent) => void) {
    this.button = button("start", onStart, "coinrush-big-button");
    this.el.append(this.title, this.swatch.el, this.cue, this.detail, this.button);
  }

  show(state: HuntState, words: LensWords, isPaused: boolean, canStart: boolean): void {
    const stakes = words.stakes(state.seconds, state.rules.missSeconds);
    this.swatch.show(state.cue);
    setText(this.title, isPaused ? words.paused : words.levelOf(state.level, state.levels));
    setText(this.cue, words.cue(state));
    setText(this.detail, isPaused ? words.clockStopped : stakes);
    setText(this.button, isPaused ? words.resume : words.start);
    setEnabled(this.button, canStart);
  }
}

export class Result {
  private readonly title = element("p", { class: "lenshunt-title" });
  private readonly comfort = element("p");
  private readonly grade = element("p", { class: "lenshunt-grade", role: "img" });
  private readonly score = element("p", { class: "lenshunt-score" });
  private readonly tally = element("p");
  readonly el = element("div", { class: "lenshunt-result coinrush-card" });
  readonly button: HTMLButtonElement;

  constructor(onAgain: () => void) {
    this.button = button("play_again", onAgain, "coinrush-big-button");
    this.el.append(this.title, this.comfort, this.grade, this.score, this.tally, this.button);
  }

  show(state: HuntState, words: LensWords, canAct: boolean): void {
    const { ending, grade, target } = state;
    if (!ending || !grade || !target) return;
    setText(this.title, words.endings[ending]);
    setText(this.comfort, state.cameNear ? words.soClose : words.itWasHere);
    this.comfort.hidden = ending === "found";
    setText(this.grade, grade);
    this.grade.ariaLabel = `${words.grade} ${grade}`;
    setText(this.score, state.score.toLocaleString("en"));
    setText(this.tally, words.tally(state.found, state.levels, state.misses));
    setText(this.button, words.again);
    setEnabled(this.button, canAct);
    const clearOfTarget = target[0] < FIELD.width / 2 ? "right" : "left";
    Object.assign(this.el.dataset, { grade, side: ending === "found" ? "middle" : clearOfTarget });
  }
}
