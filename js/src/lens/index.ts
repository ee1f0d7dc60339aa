// One view of a hunt. It keeps the clock and moves the lens; Python judges every click.

import { renderer } from "../kit/anywidget";
import { hasFocus } from "../kit/dom";
import { type Health, MAX_UNANSWERED } from "../kit/link";
import { Controls, type ControlsListener } from "./controls";
import { CELEBRATION_MS, Celebration, giveFeedback } from "./effects";
import { Page } from "./page";
import { Scene } from "./scene";
import {
  FIELD,
  type HuntLink,
  type HuntState,
  type Intent,
  type Phase,
  type Place,
  type Sample,
} from "./state";

const SAMPLE_EVERY_SECONDS = 1 / 30;
/** A page can go without notice, as in a crash, and a level then resumes at its last report. */
const REPORT_EVERY_SECONDS = 1;

/** Times a level's play, and records the path of the lens. */
class Clock {
  private startedAt?: number;
  private path: Sample[] = [];
  private sampledAt = Number.NEGATIVE_INFINITY;

  /** `counted` is the seconds played before the clock was last started. */
  constructor(private counted: number) {}

  get elapsed(): number {
    const running = this.startedAt === undefined ? 0 : performance.now() - this.startedAt;
    return this.counted + Math.round(running) / 1000;
  }

  start(): void {
    this.startedAt ??= performance.now();
  }

  stop(): void {
    this.counted = this.elapsed;
    this.startedAt = undefined;
  }

  /** Move forward to Python's time, which is later if another view or a cell has played. */
  catchUp(elapsed: number): void {
    if (elapsed <= this.elapsed) return;
    this.counted = elapsed;
    if (this.startedAt !== undefined) this.startedAt = performance.now();
    this.path = [];
  }

  sample([x, y]: Place): void {
    const { elapsed } = this;
    if (elapsed - this.sampledAt < SAMPLE_EVERY_SECONDS) return;
    this.sampledAt = elapsed;
    this.path.push([elapsed, Math.round(x * 10) / 10, Math.round(y * 10) / 10]);
  }

  /** The seconds played, and the lens's path since the last report. */
  report(): { elapsed: number; path: Sample[] } {
    return { elapsed: this.elapsed, path: this.path.splice(0) };
  }
}

class HuntView implements ControlsListener {
  private readonly scene = new Scene();
  private readonly page: Page;
  private readonly controls: Controls;
  private state: HuntState;
  private phase: Phase = "ready";
  private clock = new Clock(0);
  private celebration?: Celebration;
  private frame?: number;

  constructor(
    el: HTMLElement,
    private readonly link: HuntLink,
    private readonly signal: AbortSignal,
  ) {
    const actions = {
      start: this.start.bind(this),
      pause: this.pause.bind(this),
      send: this.send.bind(this),
    };
    this.page = new Page(el, this.scene.canvas, link, actions, signal);
    this.controls = new Controls(this.page.stage, this.scene, this, signal);
    this.state = { ...link.state, trial: -1 };
    this.showLatestState();
    link.listen({
      onState: (state, isNext) => this.onState(state, isNext),
      onHealth: (health) => (this.isHeldUp(health) ? this.pause() : this.show()),
    });
    this.watchSurroundings();
  }

  isPlaying(): boolean {
    return this.phase === "playing";
  }

  search(place: Place, isByFinger: boolean): void {
    this.scene.lens.moveTo(place, isByFinger, performance.now());
    this.clock.sample(this.scene.lens.focus);
  }

  pick([x, y]: Place): void {
    // Leave room for one more intent, so that a pause can always report the clock.
    if (this.link.pending.length >= MAX_UNANSWERED - 1) return;
    this.send({ kind: "click", trial: this.state.trial, x, y, ...this.clock.report() });
    if (this.isHeldUp(this.link.health)) this.pause();
  }

  /** Whether play must wait for Python. A report of the clock needs no answer, but a click does. */
  private isHeldUp(health: Health): boolean {
    if (health === "ready" || !this.isPlaying()) return false;
    return health === "gone" || this.link.pending.some(({ kind }) => kind !== "tick");
  }

  pause(): void {
    if (!this.isPlaying()) return;
    this.enter("paused");
    this.reportClock();
  }

  private start(event: MouseEvent): void {
    const { pointerType } = event as PointerEvent;
    const input = pointerType === "touch" ? "touch" : event.detail === 0 ? "keys" : "mouse";
    const { lens } = this.scene;
    this.page.input = input;
    this.page.error = undefined;
    this.page.stage.scrollIntoView({ block: "nearest" });
    if (this.phase === "ready") lens.focus = [FIELD.width / 2, FIELD.height / 2];
    if (input === "mouse") lens.focus = this.scene.placeOf(event);
    lens.isLifted &&= input === "touch";
    this.enter("playing");
    this.controls.reset(input === "mouse" ? event : undefined);
    this.page.stage.focus({ preventScroll: true });
    this.clock.sample(lens.focus);
  }

  private send(intent: Intent): void {
    this.link.send(intent);
    this.page.show(this.state, this.phase);
  }

  private reportClock(): void {
    this.send({ kind: "tick", trial: this.state.trial, ...this.clock.report() });
  }

  private onState(state: HuntState, isNext: boolean): void {
    const { shell, stage, words } = this.page;
    const click = isNext ? state.click : undefined;
    this.page.error = state.error ?? this.page.error;
    if (click?.kind === "miss") {
      giveFeedback(stage, "miss", click.at, `-${state.rules.missSeconds}s`);
      shell.announce(`${words.miss} ${words.missCount(state.misses, state.rules.maxMisses)}`);
    }
    // Celebrating shows the field, so a paused view, such as a second one, skips it.
    if (click?.kind === "hit" && (this.isPlaying() || this.phase === "expired")) {
      this.celebrate(click.at, click.points);
    }
    if (this.phase === "celebrating") this.show();
    else this.showLatestState();
  }

  private celebrate(at: Place, points: number): void {
    const { shell, stage, words } = this.page;
    const { lens } = this.scene;
    this.celebration = new Celebration(at, this.state.cue, performance.now());
    this.state = { ...this.state, score: this.link.state.score };
    lens.moveTo(at, lens.isLifted, performance.now());
    giveFeedback(stage, "hit", lens.centre, `+${points}`);
    shell.announce(words.hit(points));
    this.enter("celebrating");
    setTimeout(() => {
      this.celebration = undefined;
      if (!this.signal.aborted) this.showLatestState();
    }, CELEBRATION_MS);
  }

  /** Show Python's latest state. A new trial gets a new clock, and starts covered. */
  private showLatestState(): void {
    const { state } = this.link;
    const { lens } = this.scene;
    let { phase } = this;
    if (state.trial !== this.state.trial) {
      this.clock = new Clock(state.elapsed);
      phase = state.elapsed > 0 ? "paused" : "ready";
    }
    this.state = state;
    this.clock.catchUp(state.elapsed);
    this.scene.load(this.link.assets());
    Object.assign(lens, { zoom: state.settings.zoom, chosenRadius: state.settings.lens_radius });
    if (state.target) Object.assign(lens, { focus: state.target, isLifted: false });
    const isNewPhase = (state.over ? "over" : phase) !== this.phase;
    this.enter(state.over ? "over" : phase);
    if (isNewPhase && hasFocus(this.page.shell.root)) this.page.announce(state);
  }

  private enter(phase: Phase): void {
    this.phase = phase;
    if (phase === "playing") {
      this.clock.start();
    } else {
      this.clock.stop();
      this.controls.reset();
    }
    this.show();
  }

  private show(): void {
    this.page.show(this.state, this.phase);
    if (this.phase === "expired" && this.link.pending.length === 0) this.reportClock();
    if (this.phase === "ready" || this.phase === "paused") this.scene.cover();
    this.frame ??= requestAnimationFrame(() => this.onFrame());
  }

  private onFrame(): void {
    const { state, clock, phase, celebration } = this;
    const now = performance.now();
    const left = state.allowed - (state.over ? state.elapsed : clock.elapsed);
    this.frame = undefined;
    if (this.signal.aborted) return;
    this.page.showClock(left, state.seconds);
    if (phase === "ready" || phase === "paused") return;
    if (phase === "playing" && left <= 0) {
      this.enter("expired");
      return;
    }
    const isDue = clock.elapsed - state.elapsed >= REPORT_EVERY_SECONDS;
    if (phase === "playing" && isDue && this.link.pending.length === 0) this.reportClock();
    this.controls.advance(now);
    const seconds = phase === "playing" ? clock.elapsed : undefined;
    this.scene.draw(
      { seconds, reach: state.rules.reach, celebration, revealed: state.target },
      now,
    );
    if (phase === "playing" || celebration || this.scene.lens.isTrailing(now)) {
      this.frame = requestAnimationFrame(() => this.onFrame());
    }
  }

  /** Follow the stage's size, and pause whenever the player can't be looking at it. */
  private watchSurroundings(): void {
    const { signal } = this;
    const { stage, shell } = this.page;
    const pause = () => this.pause();
    const resize = () => {
      this.scene.resize(stage.clientWidth);
      this.show();
    };
    const sizes = new ResizeObserver(resize);
    const visibility = new IntersectionObserver(
      (entries) => entries.at(-1)?.isIntersecting || pause(),
    );
    sizes.observe(stage);
    visibility.observe(stage);
    stage.addEventListener("blur", pause, { signal });
    window.addEventListener("blur", pause, { signal });
    // By the time that a leaving page is hidden, a notebook no longer sends its messages.
    window.addEventListener("beforeunload", pause, { signal });
    window.addEventListener("resize", resize, { signal }); // A zoom changes only the pixel ratio.
    stage.ownerDocument.addEventListener("visibilitychange", pause, { signal });
    shell.root.addEventListener("pointerenter", () => this.isPlaying() || this.link.ping());
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      visibility.disconnect();
    });
  }
}

export const render = renderer<HuntState, Intent>((el, link, signal) => {
  new HuntView(el, link, signal);
});
