// Everything on the board that is HTML, laid out around the stage.
// It renders when something happens, such as a state or a merge, and never once per frame.
import { createPortal } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { PlainButton } from "../../kit/controls";
import { EarlierGames } from "../../kit/earlier-games";
import { isViewKey } from "../../kit/input";
import { BOARD_WORDS, type BoardWords } from "../../words";
import { Course } from "../dialogs/course";
import { GameMenu } from "../dialogs/game-menu";
import { GameOver } from "../dialogs/game-over";
import { MechanicsDialog, MechanicsLine } from "../dialogs/mechanics";
import { MyGames } from "../dialogs/my-games";
import { Today } from "../dialogs/today";
import { type Obstacle, obstacleTo } from "../input/moves";
import { frontGroup } from "../input/prediction";
import { reportToHost } from "../report";
import type { BoardState, GameEvent, Intent, Merged } from "../state";
import { AdviceArrow, NumberedArrows } from "./arrows";
import { type BoardParts, HudContext, type LocalState, useHud } from "./context";
import { MessageCard } from "./message-card";
import { PuzzleScores, Solved } from "./puzzle";
import { type Gains, Scores } from "./scores";
import { SlotFocus, Slots } from "./slots";
import { Playback, Timeline } from "./timeline";
import { Tools } from "./tools";
import { coinName, obstacleText } from "./wording";

const NO_GAINS: Gains = { points: 0, moves: 0 };

const MENU_INTENTS: Intent["kind"][] = ["open_code", "look_up_today"];

/** Keeps the view's local state, and renders the HUD. */
export class Hud {
  readonly slots: SlotFocus;
  private readonly playback: Playback;
  private readonly local: LocalState = { closedProblems: [] };
  /** What the state includes from merges that are still to be animated. */
  private toCome = NO_GAINS;
  private lastReport?: string;

  constructor(
    private readonly parts: BoardParts,
    signal: AbortSignal,
  ) {
    const show = () => this.show();
    this.slots = new SlotFocus(parts, show);
    this.playback = new Playback(parts, show, signal);
    const onKey = ({ key }: KeyboardEvent) => {
      if (key === "Escape" && this.local.popup) this.update({ popup: undefined, error: undefined });
    };
    parts.shell.root.addEventListener("keydown", onKey, { signal });
  }

  get words(): BoardWords {
    return BOARD_WORDS[this.parts.shell.language];
  }

  show(): void {
    const { shell, link, stage } = this.parts;
    const { root } = shell;
    const { state } = link;
    const isCaughtUp = !stage.director.isPlaying;
    if (isCaughtUp) this.toCome = NO_GAINS;
    if (state.timeline) this.playback.advance();
    shell.show(state, link.health);
    root.ariaLabel = this.words.title;
    root.toggleAttribute("data-bare", state.bare !== undefined);

    const update = (changes: Partial<LocalState>) => this.update(changes);
    const { words, local } = this;
    const wasReviewing = root.querySelector(".coinrush-guest") !== null;
    shell.render(
      <HudContext.Provider value={{ ...this.parts, state, words, isCaughtUp, local, update }}>
        <Layout slots={this.slots} playback={this.playback} toCome={this.toCome} />
      </HudContext.Provider>,
      () => (wasReviewing && root.querySelector('[data-action="review"]')) || this.slots.current,
    );
    this.markSettled();
    this.report(isCaughtUp);
  }

  /** `answered` is the intent of this view's that `state` answers, if any. */
  onState(state: BoardState, events: readonly GameEvent[], answered?: Intent): void {
    const { local } = this;
    const { play, refused, run } = state;
    local.error = state.error ?? local.error;
    local.codeError = state.codeError ?? local.codeError;
    if (play) local.closedProblems = local.closedProblems.filter((it) => it in play.problems);
    if (events.length > 0) {
      const merges = events.filter((it) => it.kind === "Merged");
      const points = merges.reduce((sum, it) => sum + it.points, 0);
      const moves = merges.reduce((sum, it) => sum + (it.refund ?? 0), 0);
      this.toCome = { points: Math.min(state.score, points), moves };
      local.refusal = undefined;
    }
    // Moves that were already on their way when a run ended are refused without a message.
    if (refused?.view === this.parts.link.view && !run?.outcome) {
      local.refusal = this.explainRefusal(refused.reason, answered);
    }
  }

  /** Dragged coins come to rest after each small move of the pointer, which changes no text. */
  onRest(): void {
    if (this.parts.stage.rolls.hand) this.markSettled();
    else this.show();
  }

  onMerged({ points, refund = 0 }: Merged): void {
    this.toCome = {
      points: Math.max(0, this.toCome.points - points),
      moves: Math.max(0, this.toCome.moves - refund),
    };
    this.show();
  }

  onNewScene(): void {
    this.local.popup = this.local.refusal = undefined;
  }

  onSent({ kind }: Intent): void {
    const { popup } = this.local;
    // The menu stays open until Python has accepted a pasted code.
    const staysOpen = popup === "stats" || popup === "games" || MENU_INTENTS.includes(kind);
    this.update({ refusal: undefined, popup: staysOpen ? popup : undefined });
  }

  onLifted(slot: number): void {
    const { shell, stage, link } = this.parts;
    const group = frontGroup(stage.rolls.tiers[slot]);
    this.local.refusal = undefined;
    if (!group) return;
    shell.announce(this.words.lifted(group.count, coinName(group.tier, link.state, this.words)));
  }

  onBlocked(obstacle: Obstacle): void {
    this.update({ refusal: this.describe(obstacle) });
  }

  private update(changes: Partial<LocalState>): void {
    Object.assign(this.local, changes);
    this.show();
  }

  private markSettled(): void {
    const { shell, link, stage } = this.parts;
    shell.root.dataset.settled = String(link.pending.length === 0 && !stage.isMoving);
  }

  private describe(obstacle: Obstacle): string {
    return obstacleText(obstacle, this.parts.link.state, this.words);
  }

  private explainRefusal(reason: string, intent?: Intent): string | undefined {
    const isIllegalMove = reason === "illegal" && intent?.kind === "move";
    const obstacle =
      isIllegalMove && obstacleTo(this.parts.link.state, intent.source, intent.target);
    const { refusals } = this.words;
    return obstacle ? this.describe(obstacle) : refusals[reason as keyof typeof refusals];
  }

  /** Tells the view that embeds this board, if any, when an animation starts or ends. */
  private report(isCaughtUp: boolean): void {
    const { root } = this.parts.shell;
    const outcome = (isCaughtUp && this.parts.link.state.run?.outcome) || null;
    const report = `${isCaughtUp} ${outcome}`;
    if (report === this.lastReport) return;
    this.lastReport = report;
    const focus = (input: string) => {
      root.dataset.input = input;
      this.slots.current?.focus();
    };
    reportToHost(root, { outcome, isCaughtUp, focus });
  }
}

function Layout(props: { slots: SlotFocus; playback: Playback; toCome: Gains }) {
  const { state, link, stage, local, isCaughtUp, send } = useHud();
  const { play, bare, timeline, puzzle } = state;
  const isAtRest = isCaughtUp && link.pending.length === 0;
  const advice = isAtRest ? (state.tutorial ?? puzzle?.hint ?? play?.hint)?.move : undefined;
  const source = isAtRest ? (puzzle?.hint?.source ?? null) : null;
  const hasSpecialRules = Boolean(state.mechanics ?? state.tables);
  const guest = play?.review.widget;
  const overTray = (
    <>
      {!puzzle && <EarlierGames offer={state.earlier} send={send} />}
      <Slots focus={props.slots} advice={advice ?? (source === null ? null : [source])} />
      {advice && <AdviceArrow move={advice} />}
      {bare && isCaughtUp && <NumberedArrows {...bare} />}
    </>
  );
  const adoptStage = (place: HTMLElement | null) => {
    if (place && !place.firstChild) place.append(stage.el);
  };
  return (
    <>
      {guest && <Guest key={guest} widget={guest} isReplay={play.review.isReplay} />}
      <div class="coinrush-layout">
        {puzzle && <PuzzleScores puzzle={puzzle} toCome={props.toCome} />}
        {!bare && !puzzle && <Scores toCome={props.toCome} />}
        <div class="coinrush-table">
          {hasSpecialRules && <MechanicsLine />}
          <div key="stage" class="coinrush-content" ref={adoptStage} />
        </div>
        {play?.result && isCaughtUp && !state.run && <GameOver play={play} result={play.result} />}
        {puzzle?.outcome === "solve" && isCaughtUp && <Solved puzzle={puzzle} />}
        <MessageCard />
        {timeline ? <Timeline playback={props.playback} /> : !bare && <Tools />}
      </div>
      {play && local.popup === "menu" && <GameMenu play={play} />}
      {play && local.popup === "today" && <Today play={play} />}
      {play && local.popup === "course" && <Course play={play} />}
      {play && local.popup === "games" && !guest && <MyGames play={play} />}
      {hasSpecialRules && local.popup === "mechanics" && <MechanicsDialog />}
      {createPortal(overTray, stage.hudLayer)}
    </>
  );
}

/** Another widget, such as a review, in place of the board. The board stays until that is drawn. */
function Guest({ widget, isReplay }: { widget: string; isReplay: boolean }) {
  const { shell, words, send, embed } = useHud();
  const place = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const el = place.current as HTMLElement;
    const lifetime = new AbortController();
    void embed(widget, el, lifetime.signal).then(() => {
      if (lifetime.signal.aborted) return;
      el.hidden = false;
      shell.offerFocus(
        el.querySelector<HTMLElement>(isReplay ? '[data-action="play_pause"]' : "h2") ?? el,
      );
    });
    return () => lifetime.abort();
  }, []);
  // The board's shortcuts, such as Undo, must not reach the game that waits behind the guest.
  const onKeyDown = (event: KeyboardEvent) => isViewKey(event) && event.stopPropagation();
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: It only keeps keys from going further.
    <div class="coinrush-guest" tabIndex={-1} hidden ref={place} onKeyDown={onKeyDown}>
      {isReplay && (
        <div class="coinrush-guest-bar">
          <PlainButton name="close_replay" act={() => send({ kind: "close_replay" })}>
            {words.myGames.back}
          </PlainButton>
        </div>
      )}
    </div>
  );
}
