import { button, element, hasFocus, setText } from "../../kit/dom";
import { shield } from "../../kit/press-guard";
import type { BoardWords } from "../../words";
import type { HudContext } from "./context";
import { Facts } from "./facts";
import { type Choice, type Message, type Notes, unreadProblem } from "./messages";

const BOT_SPEEDS = [0.5, 1, 2, 4, 8, 16];
/** These change with every move, and the move itself is narrated. */
const UNSPOKEN = ["tip", "bot"];

export class MessageCard {
  private readonly title = element("p", { class: "coinrush-message-title" });
  private readonly text = element("p");
  private readonly facts = new Facts();
  private readonly speed = element("input", {
    type: "range",
    min: "0",
    max: `${BOT_SPEEDS.length - 1}`,
  });
  private readonly choices = element("div", { class: "coinrush-choices" });
  readonly el = element(
    "div",
    { class: "coinrush-message coinrush-card" },
    ...[this.title, this.text, this.speed, this.choices, this.facts.el],
  );
  private readonly acts: Record<Choice, () => void>;
  private shownChoices = "";
  private spoken = "";
  /** What had the focus before the open question took it. */
  private asker?: HTMLElement | null;

  constructor(
    private readonly context: HudContext,
    notes: Notes,
    refresh: () => void,
  ) {
    const { send, link, shell, signal } = context;
    this.acts = {
      confirm: () => send({ kind: "new_game" }),
      try_rush: () => {
        if (link.state.lesson?.rush?.wouldLosePlay) notes.asking = "start_rush";
        else this.acts.start_rush();
        refresh();
      },
      start_rush: () => send({ kind: "choose_game", mode: "rush" }),
      shuffle: () => send({ kind: "shuffle" }),
      start_tutorial: () => send({ kind: "start_tutorial" }),
      end_tutorial: () => send({ kind: "end_tutorial" }),
      stop_bot: () => send({ kind: "stop_autoplay" }),
      close_problem: () => {
        const problem = unreadProblem(link.state.play, notes);
        if (problem) notes.closedProblems.add(problem);
        refresh();
      },
      dismiss: () => {
        if (hasFocus(this.el)) this.asker?.focus({ preventScroll: true });
        notes.asking = notes.error = undefined;
        refresh();
      },
    };
    const onKey = ({ key }: KeyboardEvent) =>
      key === "Escape" && notes.asking && this.acts.dismiss();
    shell.root.addEventListener("keydown", onKey, { signal });
    this.speed.addEventListener("change", () => {
      send({ kind: "autoplay", speed: BOT_SPEEDS[this.speed.valueAsNumber] ?? 1 });
    });
  }

  show(
    { kind, title = "", text, facts = [], choices = [], isWarning, isQuestion }: Message,
    words: BoardWords,
  ): void {
    const { link, shell } = this.context;
    this.el.dataset.kind = kind;
    this.el.classList.toggle("coinrush-warning", isWarning === true);
    setText(this.title, title);
    setText(this.text, text);
    this.facts.show(facts);
    this.speed.hidden = kind !== "bot";
    this.speed.ariaLabel = words.speed;
    if (!this.speed.matches(":focus")) {
      const speed = link.state.play?.botSpeed ?? 0;
      this.speed.valueAsNumber = Math.max(
        0,
        BOT_SPEEDS.findLastIndex((step) => step <= speed),
      );
    }
    if (!isQuestion) this.asker = undefined;
    if (this.shownChoices !== `${choices}`) {
      this.shownChoices = `${choices}`;
      this.choices.replaceChildren(...choices.map(([choice, label]) => this.choice(choice, label)));
      if (isWarning && choices.length > 0) shield(this.choices);
      if (isQuestion) {
        this.asker = shell.root.querySelector<HTMLElement>(":focus");
        (this.choices.lastElementChild as HTMLElement).focus();
      }
    }
    const spoken = [title, text, ...facts.map((fact) => fact.join(" "))]
      .filter(Boolean)
      .join(" · ");
    if (spoken !== this.spoken && !UNSPOKEN.includes(kind) && hasFocus(shell.root))
      shell.announce(spoken);
    this.spoken = spoken;
  }

  private choice(name: Choice, label: string): HTMLElement {
    const made = button(name, this.acts[name], "coinrush-small-button");
    made.append(label);
    return made;
  }
}
