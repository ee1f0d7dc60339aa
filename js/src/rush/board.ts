// One view of a board. Python's states drive the stage and the HUD; the player's intents go back.
import type { Embed } from "../kit/anywidget";
import sheetStyles from "../kit/rule-table.css";
import { Shell } from "../kit/shell";
import styles from "./board.css";
import medalStyles from "./dialogs/medals.css";
import myGamesStyles from "./dialogs/my-games.css";
import ratingStyles from "./dialogs/rating.css";
import tableStyles from "./dialogs/rule-tables.css";
import { Effects } from "./effects";
import cardStyles from "./hud/cards.css";
import { Hud } from "./hud/hud";
import hudStyles from "./hud/hud.css";
import puzzleStyles from "./hud/puzzle.css";
import { narrate } from "./hud/wording";
import { listenToKeys, listenToPointers } from "./input/controls";
import { Hand, type HandListener } from "./input/hand";
import { predictSlots } from "./input/prediction";
import { Stopwatch } from "./input/stopwatch";
import type { Position } from "./motion/director";
import { Sound } from "./sound";
import { Stage, type StageListener } from "./stage";
import type { BoardAssets, BoardLink, BoardState, GameEvent, Intent } from "./state";

const DIALOG_STYLES = medalStyles + myGamesStyles + ratingStyles + sheetStyles + tableStyles;
const STYLES = styles + hudStyles + cardStyles + DIALOG_STYLES + puzzleStyles;
const TIMED_INTENTS: Intent["kind"][] = ["move", "deal", "undo", "redo"];

export class Board {
  private readonly shell: Shell;
  private readonly stage: Stage;
  private readonly hand: Hand;
  private readonly hud: Hud;
  private readonly effects: Effects;
  private readonly sound = new Sound();
  private readonly stopwatch = new Stopwatch();
  private scene?: number;
  /** The unanswered intents before the latest state, to tell which of them it answers. */
  private pending: Intent[] = [];

  constructor(
    el: HTMLElement,
    private readonly link: BoardLink,
    embed: Embed,
    signal: AbortSignal,
  ) {
    this.shell = new Shell(el, "coinrush", STYLES, signal);
    const { shell, sound } = this;
    const stage = new Stage(this.stageListener(), signal);
    const hand = new Hand(stage, link, this.handListener());
    const send = (intent: Intent) => this.send(intent);
    [this.stage, this.hand] = [stage, hand];
    this.effects = new Effects(stage);
    this.hud = new Hud({ shell, link, stage, hand, sound, send, embed }, signal);
    listenToPointers(stage, hand, this.hud.slots, signal);
    listenToKeys(shell.root, hand, this.hud.slots, signal);

    this.onState(link.state, false);
    link.listen(
      {
        onState: (state, isNext) => this.onState(state, isNext),
        onHealth: () => this.follow([]),
      },
      () => stage.isVisible,
    );
    // Not every host says when its kernel is busy or gone, so ask as the player arrives.
    shell.root.addEventListener("pointerenter", () => link.ping(), { signal });
    document.addEventListener("visibilitychange", () => this.runStopwatch(), { signal });
    this.setClock();
  }

  private get position(): Position {
    const { state, pending } = this.link;
    const { unlocked, nextDeal } = state;
    return { slots: predictSlots(state, pending), unlocked, nextDeal };
  }

  private send(intent: Intent): boolean {
    if (intent.kind !== "move") this.hand.cancel();
    if (intent.kind === "look_up_today") this.setClock();
    const isTimed = this.link.state.play?.playtest && TIMED_INTENTS.includes(intent.kind);
    const time = isTimed && { seconds: this.stopwatch.seconds };
    if (!this.link.send({ ...intent, ...time })) return false;
    if (isTimed) this.stopwatch.reset();
    this.pending = this.link.pending;
    this.hud.onSent(intent);
    return true;
  }

  /** Tells Python the player's time zone, if it assumes another, as a hub's kernel may. */
  private setClock(): void {
    const { play } = this.link.state;
    const minutes = -new Date().getTimezoneOffset();
    if (play && play.utcOffset !== minutes) this.link.send({ kind: "set_clock", minutes });
    this.pending = this.link.pending;
  }

  /** A playtest's time passes only while the player can see a tray to play on. */
  private runStopwatch(): void {
    this.stopwatch.run(!document.hidden && this.stage.isVisible && !this.link.state.over);
  }

  private onState(state: BoardState, isNext: boolean): void {
    const { director, rolls } = this.stage;
    const answered = this.pending.slice(0, this.pending.length - this.link.pending.length);
    const events = isNext ? (state.events ?? []) : [];
    this.shell.show(state, this.link.health);
    this.stage.coinStyle = { palette: state.palette, ...this.link.assets<BoardAssets>() };
    rolls.capacity = state.capacity;
    // An action's time begins at the action before it, even if a cell or another view took that.
    const isByAnother = events.length > 0 && answered.length === 0;
    if (isByAnother || state.scene !== this.scene) this.stopwatch.reset();
    this.runStopwatch();
    if (state.scene !== this.scene) {
      this.scene = state.scene;
      this.hand.cancel();
      director.cut(
        events[0]?.kind === "DealStarted" ? { ...this.position, slots: [] } : this.position,
      );
      this.effects.clear();
      this.hud.onNewScene();
    } else if (state.timeline && events.length === 0) {
      director.cut(this.position);
    }
    this.hud.onState(state, events, answered.at(-1));
    if (this.shell.hasFocus) this.shell.announce(narrate(events, state, this.hud.words));
    // This view's own move was animated when the coins were dropped, so it isn't played again.
    const isShown = answered.at(-1)?.kind === "move" && events[0]?.kind === "Moved";
    this.follow(events.slice(isShown ? 1 : 0));
  }

  /** Animates `events`, and ends on the state's slots with any unanswered moves made. */
  private follow(events: readonly GameEvent[]): void {
    this.pending = this.link.pending;
    this.stage.director.play(events, this.position, this.stage.begin());
    this.hud.show();
  }

  private stageListener(): StageListener {
    return {
      onDealt: (count) => {
        this.sound.deal(count);
        this.hud.show();
      },
      onMovesSaved: (count) => this.effects.extraMoves(this.hud.words.turn.saved(count)),
      onLanded: () => {
        this.sound.drop();
        this.hud.show();
      },
      onMerged: (event, centre, time) => {
        this.sound.merge(event.step);
        this.effects.merged(event, centre, time, this.hud.words);
        this.hud.onMerged(event);
      },
      onLevel: (level) => this.effects.banner(this.hud.words.levelReached(level)),
      onUnlocked: () => this.sound.unlock(),
      onSettled: () => {
        this.hand.holdFrontAgain();
        this.hud.show();
      },
      onResize: () => this.hud.show(),
      onVisibility: () => this.runStopwatch(),
      onRest: () => this.hud.onRest(),
    };
  }

  private handListener(): HandListener {
    return {
      send: (intent) => this.send(intent),
      onLifted: (slot) => this.hud.onLifted(slot),
      onDropped: () => {
        this.sound.drop();
        this.hud.show();
      },
      onBlocked: (obstacle) => this.hud.onBlocked(obstacle),
      onChange: () => this.hud.show(),
    };
  }
}
