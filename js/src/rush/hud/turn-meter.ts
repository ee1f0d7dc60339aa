// Under limits: the moves and the deals that are left. In a challenge: its title.
import { element, setText } from "../../kit/dom";
import type { BoardWords } from "../../words";
import { predictMovesLeft } from "../prediction";
import type { BoardLink } from "../state";

export class TurnMeter {
  readonly title = element("p", { class: "coinrush-challenge", dir: "auto" });
  private readonly label = element("span");
  private readonly pips = element("div", { class: "coinrush-pips", role: "img" });
  private readonly deals = element("span", { "data-stat": "deals" });
  readonly el = element("div", { class: "coinrush-turn" }, this.label, this.pips, this.deals);

  show({ state, pending }: BoardLink, words: BoardWords): void {
    const { moveLimit, dealsLeft, deals, play, over } = state;
    this.title.hidden = !play?.challenge;
    setText(this.title, challengeName(play, words));
    this.title.title = this.title.textContent;
    this.el.hidden = moveLimit === null && dealsLeft === null;
    this.label.hidden = this.pips.hidden = moveLimit === null;
    setText(this.label, words.turn.label);
    setText(this.deals, dealsLeft === null ? words.turn.deal(deals) : words.turn.deals(dealsLeft));
    this.deals.classList.toggle("coinrush-few", dealsLeft !== null && dealsLeft <= 3);

    const left = over ? 0 : (predictMovesLeft(state, pending) ?? 0);
    if (this.pips.childElementCount !== (moveLimit ?? 0)) {
      this.pips.replaceChildren(...Array.from({ length: moveLimit ?? 0 }, () => element("i")));
    }
    for (const [index, pip] of [...this.pips.children].entries()) {
      pip.toggleAttribute("data-spent", index >= left);
    }
    this.pips.ariaLabel = words.turn.moves(left);
  }
}

/** A daily challenge's title is English in Python, and ends in its date. */
export function challengeName(play: BoardLink["state"]["play"], words: BoardWords): string {
  const title = play?.challenge ?? "";
  return play?.daily ? words.daily.title(title.slice(-10)) : title;
}
