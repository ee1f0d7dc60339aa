import { button, element, hasFocus, setEnabled, setText } from "../../kit/dom";
import { shield } from "../../kit/press-guard";
import type { BoardWords } from "../../words";
import type { HudContext } from "./context";
import { Facts } from "./facts";

export class GameOver {
  private readonly title = element("p", { class: "coinrush-over-title" });
  private readonly score = element("p", { class: "coinrush-over-score" });
  private readonly record = element("p", { class: "coinrush-over-record" });
  private readonly facts = new Facts();
  private readonly card = element("div", {}, this.title, this.score, this.record, this.facts.el);
  readonly el = element("div", { class: "coinrush-over", hidden: "" }, this.card);
  private readonly again: HTMLButtonElement;

  constructor(private readonly context: HudContext) {
    this.again = button(
      "play_again",
      () => context.send({ kind: "new_game" }),
      "coinrush-big-button",
    );
    this.card.append(this.again);
  }

  show(words: BoardWords, isOver: boolean): void {
    const { link, shell } = this.context;
    const { score, level, bestChain, play } = link.state;
    const appears = isOver && this.el.hidden;
    this.el.hidden = !isOver;
    if (!isOver) return;
    setText(this.title, words.gameOver);
    setText(this.score, words.number(score));
    setText(this.record, words.newBest);
    this.record.hidden = !play?.isBest;
    this.facts.show([
      [words.level, String(level)],
      [words.bestChain, String(bestChain)],
    ]);
    setText(this.again, words.playAgain);
    setEnabled(this.again, link.health !== "gone");
    if (appears) shield(this.card);
    if (appears && hasFocus(shell.root)) this.again.focus({ preventScroll: true });
  }
}
