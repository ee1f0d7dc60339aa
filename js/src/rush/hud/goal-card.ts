// In City Tour: the goal, the deals that are left, and the stars that are still in reach.
import { element, setText } from "../../kit/dom";
import { goalText, stars } from "../../kit/goal";
import type { BoardWords, Language } from "../../words";
import type { BoardState } from "../state";

export class GoalCard {
  private readonly goal = element("p", { class: "coinrush-goal-text" });
  private readonly progress = element("b", { "data-stat": "progress" });
  private readonly fill = element("div");
  private readonly bar = element("div", { class: "coinrush-bar", role: "progressbar" }, this.fill);
  private readonly moves = element("span");
  private readonly stars = element("p");
  readonly el = element(
    "div",
    { class: "coinrush-goal" },
    ...[this.goal, this.progress, this.bar, this.moves, this.stars],
  );

  show(
    { run, moves }: BoardState,
    words: BoardWords,
    language: Language,
    isCaughtUp: boolean,
  ): void {
    this.el.hidden = !run;
    if (!run) return;
    const { goal, progress, starMoves } = run;
    setText(this.goal, goalText(goal, language));
    setText(this.moves, words.movesOf(moves, starMoves));
    const key = `${run.stars} ${language}`;
    if (this.stars.dataset.shown !== key) this.stars.replaceChildren(stars(run.stars, language));
    this.stars.dataset.shown = key;
    // New progress is shown only once its merge has been animated.
    if (!isCaughtUp && progress > 0) return;
    const shown = Math.min(progress, goal.count);
    const percent = `${Math.floor((100 * shown) / goal.count)}%`;
    setText(this.progress, goal.kind === "score" ? percent : `${shown}/${goal.count}`);
    this.fill.style.scale = `${shown / goal.count} 1`;
    Object.assign(this.bar, {
      ariaLabel: this.goal.textContent,
      ariaValueNow: shown,
      ariaValueMax: goal.count,
    });
  }
}
