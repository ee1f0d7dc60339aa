// One view of a review. It hosts the tray, and paces playback; Python says what is on the tray.
import { createRef } from "preact";
import type { Embed } from "../kit/anywidget";
import { FullScreenButton, PlainButton } from "../kit/controls";
import type { Link } from "../kit/link";
import { Shell } from "../kit/shell";
import { actionOf } from "../rush/input/controls";
import { type BoardReport, onBoardReport } from "../rush/report";
import { KERNEL_WORDS, REVIEW_WORDS } from "../words";
import { Graph } from "./graph";
import graphStyles from "./graph.css";
import styles from "./review.css";
import type { Assets, Intent, Place, Review, ReviewState } from "./state";
import { next } from "./story";
import { Costliest, Headline } from "./summary";
import { TurnCard } from "./turn";

const BETWEEN_STEPS_MS = 650;
const ARROW_ACTIONS: Record<string, string> = {
  ArrowLeft: "step_back",
  ArrowRight: "step_forward",
};
/** The review's own button for each of the board's shortcuts. */
const BOARD_ACTIONS: Record<string, string> = { undo: "undo", deal: "hand_in" };
/** On a phone, a press on one of these leads from the overview to the turn. */
const TURN_PICKERS = '.review-costliest button, .review-transport button, [data-action="seek"]';

export class ReviewView {
  private readonly shell: Shell;
  private readonly trayPlace = createRef<HTMLDivElement>();
  private tray?: BoardReport;
  /** Dragging the slider outruns Python, so only the latest place is kept to be sent. */
  private wanted?: Place;
  /** How far playback goes: to the end of this turn's line, or of the game. Unset while paused. */
  private playing?: "line" | "game";
  private timer?: ReturnType<typeof setTimeout>;
  private wasTrying = false;
  private showsLuck = false;
  /** Which half a phone shows. A wider view shows both. */
  private page: "overview" | "turn" = "overview";

  constructor(
    el: HTMLElement,
    private readonly link: Link<ReviewState, Intent>,
    embed: Embed,
    signal: AbortSignal,
  ) {
    this.shell = new Shell(el, "coinrush-review", styles + graphStyles, signal);
    const { root } = this.shell;
    const onReport = (report: BoardReport) => {
      this.tray = report;
      clearTimeout(this.timer);
      this.timer = undefined;
      this.show();
    };
    onBoardReport(root, onReport, signal);
    root.addEventListener("keydown", (event) => this.onKey(event), { capture: true, signal });
    const onClick = ({ target }: Event) => {
      if ((target as Element).closest(TURN_PICKERS)) this.turnTo("turn");
    };
    root.addEventListener("click", onClick, { signal });
    signal.addEventListener("abort", () => this.pause());
    link.listen({ onState: () => this.show(), onHealth: () => this.show() });
    this.show();
    if (this.trayPlace.current) void embed(link.state.tray, this.trayPlace.current);
  }

  private get review(): Review {
    const { link } = this;
    const sent = link.pending.findLast((intent) => intent.kind === "show");
    const { turn, line, step } = this.wanted ?? sent ?? link.state;
    return {
      ...link.assets<Assets>(),
      state: link.state,
      place: { turn, line, step },
      words: REVIEW_WORDS[this.shell.language],
      isPlaying: this.playing !== undefined,
      showsLuck: this.showsLuck,
      toggleLuck: () => {
        this.showsLuck = !this.showsLuck;
        this.show();
      },
      go: (place) => this.go(place),
      play: (from, extent) => this.go(from, extent),
      send: (intent) => {
        this.pause();
        if (link.pending.every(({ kind }) => kind === "show")) link.send(intent);
        this.show();
      },
    };
  }

  private go(place?: Place, playing?: "line" | "game"): void {
    this.pause();
    [this.wanted, this.playing] = [place, place && playing];
    this.show();
  }

  private turnTo(page: typeof this.page): void {
    this.page = page;
    if (page === "overview") this.pause();
    this.show();
  }

  private pause(): void {
    clearTimeout(this.timer);
    this.timer = this.playing = undefined;
  }

  /** Sends the place that was asked for, or schedules playback's next step. */
  private advance(): void {
    const { link, wanted, playing, review } = this;
    if (link.pending.length > 0) return;
    if (wanted) {
      this.wanted = undefined;
      link.send({ kind: "show", ...wanted });
    } else if (playing) {
      const after = next(review, review.place);
      if (!after || (playing === "line" && after.step === 0)) this.pause();
      else if (this.tray?.isCaughtUp !== false)
        this.timer ??= setTimeout(() => this.go(after, playing), BETWEEN_STEPS_MS);
    }
  }

  /** Keyboard shortcuts. The arrow keys are left to the tray in an attempt, and to the graph's slider. */
  private onKey(event: KeyboardEvent): void {
    const { key, target, altKey, ctrlKey, metaKey, repeat } = event;
    const isArrow = key.startsWith("Arrow");
    if (altKey || (isArrow ? ctrlKey || metaKey : repeat)) return;
    if (isArrow && (this.link.state.attempt || target instanceof HTMLInputElement)) return;
    const action = isArrow ? ARROW_ACTIONS[key] : BOARD_ACTIONS[actionOf(event) ?? ""];
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    this.shell.root.querySelector<HTMLElement>(`[data-action="${action}"]`)?.click();
  }

  private get trouble(): string {
    const { link, shell } = this;
    const kernel = KERNEL_WORDS[shell.language];
    const { failure, error = failure } = link.state;
    if (link.health !== "ready") return kernel[link.health];
    return error ? `${kernel.error}: ${error}` : "";
  }

  private show(): void {
    const { link, shell } = this;
    const { root } = shell;
    this.advance();
    shell.show(link.state, link.health);
    const { review } = this;
    const { state, words } = review;
    const otherPage = this.page === "turn" ? "overview" : "turn";
    root.ariaLabel = words.title;
    Object.assign(root.dataset, {
      ready: state.isReady && !state.isWorking,
      settled: link.pending.length === 0,
    });
    shell.render(
      <div class="review-layout" data-page={this.page}>
        <div class="review-top">
          <Headline review={review} trouble={this.trouble} />
          {state.canLeave ? (
            <PlainButton name="leave" act={() => review.send({ kind: "leave" })}>
              {words.leave}
            </PlainButton>
          ) : (
            <FullScreenButton />
          )}
        </div>
        <Costliest review={review} />
        <div class="review-tray" ref={this.trayPlace} />
        <TurnCard review={review} />
        <Graph review={review} />
        <PlainButton name="turn_page" act={() => this.turnTo(otherPage)}>
          {words.pages[otherPage]}
        </PlainButton>
      </div>,
      // A heading, not a button: a key that was meant for the tray must not press anything.
      () => root.querySelector<HTMLElement>(".review-turn h2"),
    );
    const isTrying = state.attempt?.isHandedIn === false;
    const hasBegunTrying = isTrying && !this.wasTrying;
    this.wasTrying = isTrying;
    if (hasBegunTrying && shell.hasFocus) this.tray?.focus(root.dataset.input ?? "");
  }
}
