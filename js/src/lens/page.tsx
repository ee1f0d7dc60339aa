// The view's HTML: which cards show in each phase, where the focus goes, and what is announced.
import { createRef, render } from "preact";
import { FullScreenButton } from "../kit/controls";
import { hasFocus } from "../kit/dom";
import { EarlierGames } from "../kit/earlier-games";
import { Shell } from "../kit/shell";
import { KERNEL_WORDS, LENS_WORDS, type LensWords } from "../words";
import { Cover, Hud, Result, Settings, TimeBar } from "./hud";
import styles from "./lens.css";
import type { HuntLink, HuntState, Intent, Phase } from "./state";

/** What the page's buttons and sliders do. */
interface Actions {
  start(event: MouseEvent): void;
  pause(): void;
  send(intent: Intent): void;
}

export class Page {
  readonly shell: Shell;
  /** How the player last started a level, which decides the instructions under the field. */
  input: keyof LensWords["teach"] = matchMedia("(pointer: coarse)").matches ? "touch" : "mouse";
  error?: string;
  private readonly stageRef = createRef<HTMLDivElement>();
  private readonly clockRef = createRef<HTMLDivElement>();
  private clockText = "";

  constructor(
    el: HTMLElement,
    canvas: HTMLCanvasElement,
    private readonly link: HuntLink,
    private readonly actions: Actions,
    signal: AbortSignal,
  ) {
    this.shell = new Shell(el, "lenshunt", styles, signal);
    this.show(link.state, "ready");
    this.stage.append(canvas);
  }

  /** The element that holds the canvas and takes the player's input. Preact leaves its children alone. */
  get stage(): HTMLElement {
    return this.stageRef.current as HTMLElement;
  }

  get words(): LensWords {
    return LENS_WORDS[this.shell.language];
  }

  /** Render the page. `state` lags behind the link's state while a hit is celebrated. */
  show(state: HuntState, phase: Phase): void {
    const { shell, link } = this;
    const { start, pause, send } = this.actions;
    const { health, pending } = link;
    shell.show(link.state, health);
    const { words } = this;
    shell.root.ariaLabel = words.title;
    Object.assign(shell.root.dataset, { phase, settled: pending.length === 0 });
    const isCovered = phase === "ready" || phase === "paused";
    const isOver = phase === "over";
    const playAgain = () => send({ kind: "again", trial: link.state.trial });
    const mainButton = () => shell.root.querySelector<HTMLElement>(".coinrush-big-button");
    shell.render(
      <div class="lenshunt-layout">
        <Hud state={state} words={words} clock={this.clockRef} />
        <div class="lenshunt-middle">
          <div
            ref={this.stageRef}
            class="lenshunt-stage"
            role="application"
            tabIndex={-1}
            aria-label={words.field}
            // Shift is the key for fine aim, so it may well be down when Enter picks.
            data-takes-shift-enter
          />
          {isCovered && (
            <Cover
              state={state}
              words={words}
              isPaused={phase === "paused"}
              start={health === "ready" && start}
            />
          )}
          {isOver && (
            <Result state={state} words={words} playAgain={health !== "gone" && playAgain} />
          )}
          <EarlierGames offer={isCovered || isOver ? link.state.earlier : undefined} send={send} />
        </div>
        {this.statusLine()}
        <div class="lenshunt-foot">
          <Settings
            state={link.state}
            words={words}
            pending={pending}
            send={send}
            onPress={pause}
          />
          <FullScreenButton />
        </div>
      </div>,
      () => mainButton() ?? this.stage,
    );
    if (hasFocus(this.stage)) mainButton()?.focus({ preventScroll: true });
  }

  /** Show the time left. This runs on every frame, so it renders only the clock, and only on a change. */
  showClock(secondsLeft: number, total: number): void {
    const left = Math.max(0, secondsLeft);
    const text = this.words.seconds(left.toFixed(1));
    if (text === this.clockText) return;
    this.clockText = text;
    render(<TimeBar left={left} total={total} text={text} />, this.clockRef.current as HTMLElement);
  }

  /** Tell a screen reader of a new level, or of the result. */
  announce(state: HuntState): void {
    const { words } = this;
    const { ending, grade, score } = state;
    this.shell.announce(
      ending
        ? `${words.endings[ending]}. ${words.grade} ${grade}. ${words.score} ${score}.`
        : `${words.levelOf(state.level, state.levels)}. ${words.cue(state)}.`,
    );
  }

  /** The instructions, or in their place a problem with the kernel or with saving. */
  private statusLine() {
    const { health, state } = this.link;
    const kernel = KERNEL_WORDS[this.shell.language];
    const unsaved = state.unsaved ? `${this.words.unsaved}: ${state.unsaved}` : undefined;
    const failure = this.error ? `${kernel.error}: ${this.error}` : unsaved;
    const problem = health === "ready" ? failure : kernel[health];
    return (
      <p
        class="lenshunt-line coinrush-card"
        role="status"
        data-urgent={problem ? true : undefined}
        hidden={state.over && !problem}
      >
        {problem ?? this.words.teach[this.input](state.settings.zoom)}
      </p>
    );
  }
}
