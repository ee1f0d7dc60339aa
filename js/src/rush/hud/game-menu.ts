// What New game offers. It is also the question whether to leave the game in hand.
import { button, element, setText } from "../../kit/dom";
import type { BoardWords } from "../../words";
import type { BoardLink, BoardState, Intent, Play } from "../state";
import type { HudContext } from "./context";
import type { Notes } from "./messages";

const CHOICES = {
  again: { kind: "new_game" },
  rush: { kind: "choose_game", mode: "rush" },
  daily: { kind: "choose_game", mode: "daily" },
  endless: { kind: "choose_game", mode: "endless" },
} satisfies Record<string, Intent>;
type Choice = keyof typeof CHOICES;

export class GameMenu {
  private readonly title = element("p", { class: "coinrush-over-title" });
  private readonly warning = element("p", { class: "coinrush-menu-note" });
  private readonly choices = new Map<Choice, { name: HTMLElement; about: HTMLElement }>();
  private readonly code = element("input", { type: "text", autocomplete: "off", name: "code" });
  private readonly open = button("open_code", () => this.openCode(), "coinrush-plain-button");
  private readonly fault = element("p", { class: "coinrush-menu-fault", role: "alert" });
  private readonly close: HTMLButtonElement;
  private readonly card = element("div", { class: "coinrush-menu", role: "dialog" });
  readonly el = element("div", { class: "coinrush-overlay", hidden: "" }, this.card);
  private codeError?: BoardState["codeError"];
  private asker?: HTMLElement | null;

  constructor(
    private readonly context: HudContext,
    private readonly notes: Notes,
    refresh: () => void,
  ) {
    const buttons = (Object.keys(CHOICES) as Choice[]).map((choice) => {
      const parts = { name: element("b"), about: element("span") };
      const made = button(`choose_${choice}`, () => context.send(CHOICES[choice]), "coinrush-mode");
      made.append(parts.name, parts.about);
      this.choices.set(choice, parts);
      return made;
    });
    const dismiss = () => {
      notes.asking = undefined;
      refresh();
    };
    this.close = button("close_menu", dismiss, "coinrush-plain-button");
    const modes = element("div", { class: "coinrush-modes" }, ...buttons);
    const row = element("div", { class: "coinrush-field" }, this.code, this.open);
    this.card.append(this.title, this.warning, modes, row, this.fault, this.close);
    // The tray is underneath, and would take a press for the lifting of coins.
    this.el.addEventListener("pointerdown", (event) => event.stopPropagation());
    this.code.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing && !event.repeat) this.openCode();
    });
    this.code.addEventListener("input", () => {
      this.codeError = undefined;
      refresh();
    });
  }

  onState({ codeError }: BoardState): void {
    this.codeError = codeError ?? this.codeError;
  }

  show(words: BoardWords): void {
    const { link, shell } = this.context;
    const { play } = link.state;
    const wasOpen = !this.el.hidden;
    this.el.hidden = !play || this.notes.asking !== "menu";
    if (!play || this.el.hidden) {
      if (wasOpen) this.reset();
      return;
    }
    const { menu } = words;
    const hasPlay = hasPlayToLose(link);
    this.card.ariaLabel = words.tools.new_game;
    setText(this.title, words.tools.new_game);
    setText(this.warning, play.daily === "counts" ? menu.dailyWaits : menu.leaves);
    this.warning.hidden = !hasPlay;
    for (const [choice, { name, about }] of this.choices) {
      const text = describe(choice, play, words);
      setText(name, text[0]);
      setText(about, text[1]);
    }
    this.code.placeholder = this.code.ariaLabel = menu.paste;
    setText(this.open, menu.open);
    setText(this.fault, this.codeError ? menu.faults[this.codeError] : "");
    setText(this.close, hasPlay ? words.keepPlaying : words.close);
    if (wasOpen) return;
    this.asker = shell.root.querySelector<HTMLElement>(":focus");
    (hasPlay ? this.close : this.card.querySelector("button"))?.focus({ preventScroll: true });
  }

  private reset(): void {
    [this.code.value, this.codeError] = ["", undefined];
    if (this.card.matches(":focus-within")) this.asker?.focus({ preventScroll: true });
  }

  private openCode(): void {
    if (this.code.value.trim()) this.context.send({ kind: "open_code", code: this.code.value });
    else this.code.focus();
  }
}

function describe(choice: Choice, play: Play, { menu, daily }: BoardWords): [string, string] {
  if (choice === "again") return play.challenge === null ? menu.again : menu.challengeAgain;
  if (choice !== "daily") return menu[choice];
  const { score, isFinished, streak } = play.today;
  const standing =
    score === null ? daily.fresh : isFinished ? daily.done(score) : daily.left(score);
  return [daily.name, streak > 0 ? `${standing} · ${daily.streak(streak)}` : standing];
}

/** Undone actions count, and so do those that Python has yet to answer. */
export function hasPlayToLose({ state: { play, over }, pending }: BoardLink): boolean {
  const hasActed = pending.some(({ kind }) => kind === "move" || kind === "deal");
  return !over && Boolean(play?.canUndo || play?.canRedo || hasActed);
}
