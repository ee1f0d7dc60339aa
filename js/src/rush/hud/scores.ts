import { element, setText } from "../../kit/dom";
import type { BoardWords } from "../../words";
import type { BoardState, GameEvent } from "../state";

function stat(name: string): { el: HTMLElement; label: HTMLElement; value: HTMLElement } {
  const [label, value] = [element("span"), element("b", { "data-stat": name })];
  return { el: element("p", { class: `coinrush-${name}` }, label, " ", value), label, value };
}

export class Scores {
  private readonly score = stat("score");
  private readonly best = stat("best");
  private readonly level = stat("level");
  private readonly merges = element("p", { class: "coinrush-merges" });
  private readonly fill = element("div");
  private readonly bar = element("div", { class: "coinrush-bar", role: "progressbar" }, this.fill);
  readonly el = element(
    "div",
    { class: "coinrush-scores coinrush-card" },
    ...[this.score.el, this.best.el, this.level.el, this.merges, this.bar],
  );
  /** Points that Python has given, but whose merges are still to be shown. */
  private unshown = 0;

  expect(state: BoardState, events: readonly GameEvent[]): void {
    if (events.length === 0) return;
    const points = events.map((event) => (event.kind === "Merged" ? event.points : 0));
    this.unshown = Math.min(
      state.score,
      points.reduce((sum, more) => sum + more),
    );
  }

  count(points: number): void {
    this.unshown = Math.max(0, this.unshown - points);
  }

  show(state: BoardState, words: BoardWords, isCaughtUp: boolean): void {
    if (isCaughtUp) this.unshown = 0;
    setText(this.score.label, words.score);
    setText(this.score.value, words.number(state.score - this.unshown));
    // A run sets no best score, and its threshold differs from stage to stage.
    setText(this.best.label, state.run ? words.mergeAt : words.best);
    if (state.run) setText(this.best.value, String(state.threshold));
    setText(this.level.label, words.level);
    this.best.el.hidden = !state.play;
    this.el.classList.toggle("coinrush-in-run", state.run !== undefined);
    if (this.unshown > 0) return;
    if (!state.run) setText(this.best.value, words.number(state.play?.best ?? 0));
    setText(this.level.value, String(state.level));
    // After the merges per level are lowered, progress may exceed them until the next merge.
    const needed = Math.max(state.mergesPerLevel, state.progress + 1);
    setText(this.merges, words.mergesOf(state.progress, needed));
    this.fill.style.scale = `${state.progress / needed} 1`;
    Object.assign(this.bar, {
      ariaLabel: words.nextLevel,
      ariaValueNow: state.progress,
      ariaValueMax: needed,
    });
  }
}
