// The card at a game's end: the score, how it stands, and what to do next.
import { button, element, hasFocus, setEnabled, setText } from "../../kit/dom";
import { shield } from "../../kit/press-guard";
import { prefersReducedMotion } from "../../kit/theme";
import type { BoardWords } from "../../words";
import type { Play } from "../state";
import type { HudContext } from "./context";
import type { Notes } from "./messages";
import { Share } from "./share";
import { challengeName } from "./turn-meter";

const COUNT_UP_MS = 1100;

type Rival = "you" | "bot" | "best";

export class GameOver {
  private readonly title = element("p", { class: "coinrush-over-title", dir: "auto" });
  private readonly score = element("p", { class: "coinrush-over-score" });
  private readonly facts = element("p", { class: "coinrush-over-facts" });
  private readonly record = element("p", { class: "coinrush-over-record" });
  private readonly race = element("div", { class: "coinrush-race" });
  private readonly verdict = element("p", { class: "coinrush-over-verdict" });
  private readonly share: Share;
  private readonly again: HTMLButtonElement;
  readonly review: HTMLButtonElement;
  private readonly other: HTMLButtonElement;
  /** The buttons under Play again. */
  private readonly more = element("div", { class: "coinrush-over-more" });
  private readonly card = element("div", { class: "coinrush-result" });
  readonly el = element("div", { class: "coinrush-overlay coinrush-over", hidden: "" }, this.card);
  private endedAt?: number;
  private shownRace = "";

  constructor(
    private readonly context: HudContext,
    private readonly notes: Notes,
    refresh: () => void,
  ) {
    const playAgain = () => context.send({ kind: "new_game" });
    const openMenu = () => {
      notes.asking = "menu";
      refresh();
    };
    this.again = button("play_again", playAgain, "coinrush-big-button");
    this.other = button("other_game", openMenu, "coinrush-plain-button");
    this.share = new Share(context, refresh);
    this.review = button("review", () => context.send({ kind: "review" }), "coinrush-plain-button");
    this.more.append(this.review, this.share.button, this.other);
    const { title, score, facts, record, race, verdict, again, share, more } = this;
    this.card.append(title, score, facts, record, race, verdict, again, share.el, more);
  }

  show(words: BoardWords, isOver: boolean): void {
    const { link, shell } = this.context;
    const { score, level, bestChain, play } = link.state;
    this.el.hidden = !isOver || this.notes.asking === "menu";
    if (!isOver || !play) {
      this.endedAt = undefined;
      return;
    }
    const appears = this.endedAt === undefined;
    if (appears) {
      this.endedAt = performance.now();
      this.share.reset();
    }
    setText(this.title, challengeName(play, words) || words.gameOver);
    setText(this.facts, `${words.level} ${level} · ${words.bestChain} ${bestChain}`);
    setText(this.record, words.newBest);
    this.record.hidden = !play.isBest;
    this.showRace(score, play, words);
    setText(this.verdict, play.review.obstacle?.[shell.language] ?? verdict(score, play, words));
    this.verdict.hidden = !this.verdict.textContent;
    this.share.show(words);
    setText(this.again, words.playAgain);
    setText(this.other, words.otherGame);
    setText(this.review, words.review);
    for (const it of [this.again, this.review, this.other]) setEnabled(it, link.health !== "gone");
    if (appears) {
      shield(this.card);
      if (hasFocus(shell.root)) this.again.focus({ preventScroll: true });
    }
    this.countUp(words, appears);
  }

  private countUp(words: BoardWords, keepsGoing: boolean): void {
    if (this.endedAt === undefined) return;
    const time = prefersReducedMotion() ? 1 : (performance.now() - this.endedAt) / COUNT_UP_MS;
    const share = 1 - (1 - Math.min(1, time)) ** 3;
    setText(this.score, words.number(Math.round(this.context.link.state.score * share)));
    this.card.style.setProperty("--counted", String(share));
    if (keepsGoing && time < 1) requestAnimationFrame(() => this.countUp(words, true));
  }

  /** A bar each for this game, the bot's on the same seed, and the best before it. */
  private showRace(score: number, { result }: Play, words: BoardWords): void {
    const rivals: [Rival, number][] = [["you", score]];
    if (typeof result?.botScore === "number") rivals.push(["bot", result.botScore]);
    if (result?.earlierBest) rivals.push(["best", result.earlierBest]);
    this.race.hidden = rivals.length === 1;
    const key = `${rivals} ${words.rivals.you}`;
    if (key === this.shownRace) return;
    this.shownRace = key;
    const top = Math.max(1, ...rivals.map(([, points]) => points));
    this.race.replaceChildren(
      ...rivals.flatMap(([rival, points]) => [
        element("span", {}, words.rivals[rival]),
        element("i", { "data-rival": rival, style: `--share: ${points / top}` }),
        element("b", {}, words.number(points)),
      ]),
    );
  }
}

function verdict(score: number, { result, daily, today }: Play, words: BoardWords): string {
  const botScore = result?.botScore ?? null;
  const sentences = [
    botScore !== null && words.againstBot(score - botScore),
    daily === "counts" && words.daily.counted(today.streak),
    daily === "practice" && words.daily.practice,
  ];
  return sentences.filter(Boolean).join(" ");
}
