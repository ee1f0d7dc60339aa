// The offer of games that were on a widget before its cell ran again. It lies over the game's top
// edge, so nothing moves for it, and it folds into one small button once play goes on.
import { EARLIER_WORDS } from "../words";
import { button, element, icon, setLabel } from "./dom";
import type { EarlierPlay, Offer } from "./python.generated";
import type { Shell } from "./shell";
import styles from "./take-back.css";

const HISTORY_ICON = "M4 12a8 8 0 1 0 2.6-5.9L4 8.5M4 4v4.5h4.5M12 8v4.5l3 1.5";
const CLOSE_ICON = "M7 7l10 10M17 7L7 17";

export class TakeBack {
  private readonly opener = button("earlier_games", () => this.choose("all"), "coinrush-round");
  private readonly closer = button("not_now", () => this.choose("none"), "coinrush-round");
  private readonly list = element("div", { class: "coinrush-earlier-list" });
  /** A view puts this in a positioned element, whose top left corner it covers. */
  readonly el = element("div", { class: "coinrush-earlier", role: "group" });
  private offer?: Offer;
  private chosen?: "all" | "none";
  private listed = "";

  constructor(
    private readonly shell: Shell,
    private readonly send: (intent: { kind: "take_back"; id: number }) => void,
  ) {
    this.opener.append(icon(HISTORY_ICON));
    this.closer.append(icon(CLOSE_ICON));
    this.el.append(element("style", {}, styles), this.opener, this.closer, this.list);
    // The game underneath listens for presses and keys too.
    this.el.addEventListener("pointerdown", (event) => event.stopPropagation());
    this.el.addEventListener("keydown", ({ key }) => key === "Escape" && this.choose("none"));
  }

  show(offer: Offer | undefined): void {
    this.offer = offer;
    const { language } = this.shell;
    const all = offer?.plays ?? [];
    const unasked = offer?.isNews && !this.chosen ? all.slice(0, 1) : [];
    const plays = this.chosen === "all" ? all : unasked;
    const listed = `${language} ${all.length} ${plays.map(({ id }) => id)}`;
    if (listed === this.listed) return;
    this.listed = listed;
    const words = EARLIER_WORDS[language];
    this.el.ariaLabel = words.title;
    setLabel(this.opener, words.title);
    setLabel(this.closer, words.close);
    this.shell.keepingFocus(
      () => {
        this.el.hidden = all.length === 0;
        this.opener.hidden = plays.length > 0;
        this.closer.hidden = this.list.hidden = plays.length === 0;
        this.list.replaceChildren(...plays.map((play) => this.entry(play)));
      },
      () => (this.el.hidden ? this.shell.root : plays.length > 0 ? this.closer : this.opener),
    );
  }

  private choose(chosen: "all" | "none"): void {
    this.chosen = chosen;
    this.show(this.offer);
  }

  private entry({ id, score, count, unit }: EarlierPlay): HTMLElement {
    const words = EARLIER_WORDS[this.shell.language];
    const made = button("take_back", () => {
      this.send({ kind: "take_back", id });
      this.choose("none");
    });
    const summary = element("span", {}, words.summary(score, count, unit));
    made.append(element("b", {}, words.takeBack), " ", summary);
    return made;
  }
}
