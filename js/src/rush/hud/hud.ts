// Everything on the board that is HTML, laid out around the stage.
import { element } from "../../kit/dom";
import { TakeBack } from "../../kit/take-back";
import { BOARD_WORDS, type BoardWords } from "../../words";
import type { Obstacle } from "../hand";
import { frontGroup } from "../prediction";
import { reportToHost } from "../report";
import type { Viewpoint } from "../scene/layout";
import type { BoardState, GameEvent, Intent } from "../state";
import { Arrow } from "./arrow";
import { coinName } from "./coin-name";
import type { HudContext } from "./context";
import { GameMenu } from "./game-menu";
import { GameOver } from "./game-over";
import { GoalCard } from "./goal-card";
import { Guest } from "./guest";
import { LineArrows } from "./line-arrows";
import { MessageCard } from "./message-card";
import { chooseMessage, type Notes } from "./messages";
import { Scores } from "./scores";
import { SlotButtons } from "./slots";
import { Timeline } from "./timeline";
import { Tools } from "./tools";
import { TurnMeter } from "./turn-meter";

export class Hud {
  readonly slots: SlotButtons;
  readonly scores = new Scores();
  private readonly goal = new GoalCard();
  private readonly notes: Notes = { closedProblems: new Set() };
  private readonly arrow = new Arrow();
  private readonly line = new LineArrows();
  private readonly guest: Guest;
  private readonly message: MessageCard;
  private readonly turn = new TurnMeter();
  private readonly gameOver: GameOver;
  private readonly menu: GameMenu;
  private readonly controls: Tools | Timeline;
  private readonly takeBack: TakeBack;
  private reported?: string;

  constructor(private readonly context: HudContext) {
    const { shell, stage, link } = context;
    this.slots = new SlotButtons(context);
    this.message = new MessageCard(context, this.notes, () => this.show());
    this.gameOver = new GameOver(context, this.notes, () => this.show());
    this.menu = new GameMenu(context, this.notes, () => this.show());
    this.controls = link.state.timeline
      ? new Timeline(context)
      : new Tools(context, this.notes, () => this.show());
    this.scores.el.prepend(this.goal.el, this.turn.title);
    this.scores.el.append(this.turn.el);
    this.takeBack = new TakeBack(shell, context.send);
    stage.el.append(this.takeBack.el, this.slots.el, this.arrow.el, this.gameOver.el, this.menu.el);
    this.guest = new Guest(shell, context.embed);
    let parts = [this.scores.el, stage.el, this.message.el, this.controls.el];
    if (link.state.bare) {
      parts = [stage.el, this.message.el];
      stage.el.append(this.line.el);
      shell.root.toggleAttribute("data-bare");
    }
    shell.root.append(this.guest.el, element("div", { class: "coinrush-layout" }, ...parts));
    this.place(stage.viewpoint);
  }

  get words(): BoardWords {
    return BOARD_WORDS[this.context.shell.language];
  }

  place(viewpoint: Viewpoint): void {
    this.slots.place(viewpoint);
    this.arrow.place(viewpoint);
  }

  show(): void {
    const { shell, link, stage } = this.context;
    const { state } = link;
    const { words } = this;
    const isCaughtUp = !stage.director.isPlaying;
    const advice =
      isCaughtUp && link.pending.length === 0 ? (state.lesson ?? state.play?.hint) : null;
    const update = () => {
      shell.show(state, link.health);
      shell.root.setAttribute("aria-label", words.title);
      this.scores.show(state, words, isCaughtUp);
      this.goal.show(state, words, shell.language, isCaughtUp);
      this.slots.show(words, advice?.move);
      this.arrow.show(advice?.move);
      this.gameOver.show(words, state.over && isCaughtUp && !state.run && !state.timeline);
      this.menu.show(words);
      this.turn.show(link, words);
      this.controls.show(words);
      this.takeBack.show(state.earlier);
      this.line.show(isCaughtUp ? state.bare : undefined, stage.viewpoint);
      const message = chooseMessage(this.context, this.notes, words);
      this.message.show(message, words);
      this.message.el.hidden = message.kind === "none";
    };
    shell.keepingFocus(update, () => this.slots.current);
    this.guest.show(state.play?.review.widget ?? null, this.gameOver.review);
    shell.root.dataset.settled = String(link.pending.length === 0 && !stage.isMoving);
    const outcome = (isCaughtUp && state.run?.outcome) || null;
    const reported = `${isCaughtUp} ${outcome}`;
    if (reported === this.reported) return;
    this.reported = reported;
    reportToHost(shell.root, { outcome, isCaughtUp, focus: (input) => this.focus(input) });
  }

  private focus(input: string): void {
    this.context.shell.root.dataset.input = input;
    this.slots.current.focus();
  }

  onState(state: BoardState, events: readonly GameEvent[]): void {
    this.scores.expect(state, events);
    this.menu.onState(state);
    if (state.error) this.notes.error = state.error;
    for (const problem of this.notes.closedProblems) {
      if (state.play && !(problem in state.play.problems))
        this.notes.closedProblems.delete(problem);
    }
    if (events.length > 0) this.notes.refusal = undefined;
    // Moves that were already on their way when a run ended are refused without a message.
    if (state.refused?.view !== this.context.link.view || state.run?.outcome) return;
    const { refusals } = this.words;
    this.notes.refusal = refusals[state.refused.reason as keyof typeof refusals];
  }

  onNewScene(): void {
    this.notes.asking = this.notes.refusal = undefined;
  }

  onSent({ kind }: Intent): void {
    this.notes.refusal = undefined;
    // The menu stays until a code has been accepted.
    if (this.notes.asking !== "stats" && kind !== "open_code") this.notes.asking = undefined;
    this.show();
  }

  onLifted(slot: number): void {
    const { shell, stage, link } = this.context;
    const group = frontGroup(stage.rolls.tiers[slot]);
    this.notes.refusal = undefined;
    if (group)
      shell.announce(this.words.lifted(group.count, coinName(group.tier, link.state, this.words)));
  }

  onBlocked(obstacle: Obstacle, slot: number): void {
    this.notes.refusal = this.words.obstacles[obstacle](slot + 1);
    this.show();
  }
}
