// A replay's controls: a slider over the game's actions, and playback.
import { button, element, icon, setEnabled, setLabel, setText } from "../../kit/dom";
import type { BoardWords } from "../../words";
import type { HudContext } from "./context";
import { ICONS } from "./icons";

const PAUSE_BETWEEN_STEPS_MS = 160;

export class Timeline {
  private readonly slider = element("input", { type: "range", min: "0", "data-action": "seek" });
  private readonly place = element("p");
  private readonly back = button("step_back", () => this.seek(this.step - 1));
  private readonly forward = button("step_forward", () => this.seek(this.step + 1));
  private readonly play = button("play_pause", () => this.toggle());
  private readonly row = element(
    "div",
    { class: "coinrush-tools" },
    this.back,
    this.play,
    this.forward,
  );
  readonly el = element(
    "div",
    { class: "coinrush-controls coinrush-timeline" },
    element("div", { class: "coinrush-card" }, this.place, this.slider),
    this.row,
  );
  /** Scrubbing outruns Python, so only the latest step is kept to be sent. */
  private wanted?: number;
  private isPlaying = false;
  private nextStep?: ReturnType<typeof setTimeout>;
  private words?: BoardWords;

  constructor(private readonly context: HudContext) {
    this.row.append(context.shell.fullScreen.button);
    this.back.append(icon(ICONS.back));
    this.play.append(icon(ICONS.play));
    this.forward.append(icon(ICONS.forward));
    for (const step of [this.back, this.forward]) step.toggleAttribute("data-repeats");
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    context.signal.addEventListener("abort", () => this.pause());
  }

  private get length(): number {
    return this.context.link.state.timeline?.length ?? 0;
  }

  private get step(): number {
    const { pending, state } = this.context.link;
    const sent = pending.findLast((intent) => intent.kind === "seek");
    return this.wanted ?? sent?.step ?? state.timeline?.step ?? 0;
  }

  show(words: BoardWords): void {
    this.words = words;
    this.advance();
    const { step, length } = this;
    const isLive = this.context.link.health !== "gone";
    Object.assign(this.slider, { max: length, value: step, ariaLabel: words.timeline });
    setText(this.place, words.step(words.number(step), words.number(length)));
    setLabel(this.back, words.stepBack);
    setLabel(this.forward, words.stepForward);
    setLabel(this.play, this.isPlaying ? words.pause : words.play);
    setEnabled(this.back, isLive && step > 0);
    setEnabled(this.forward, isLive && step < length);
    setEnabled(this.play, isLive && length > 0);
    this.play.querySelector("path")?.setAttribute("d", this.isPlaying ? ICONS.pause : ICONS.play);
  }

  private advance(): void {
    const { link, stage, send } = this.context;
    if (link.pending.length > 0) return;
    if (this.wanted !== undefined) {
      const step = this.wanted;
      this.wanted = undefined;
      send({ kind: "seek", step });
    } else if (this.step >= this.length || link.health === "gone") {
      this.pause();
    } else if (this.isPlaying && !stage.director.isPlaying) {
      this.nextStep ??= setTimeout(() => {
        this.nextStep = undefined;
        send({ kind: "seek", step: this.step + 1 });
      }, PAUSE_BETWEEN_STEPS_MS);
    }
  }

  private seek(step: number): void {
    this.pause();
    this.wanted = step;
    this.refresh();
  }

  private toggle(): void {
    if (this.isPlaying) {
      this.pause();
    } else {
      this.isPlaying = true;
      if (this.step === this.length) this.wanted = 0;
    }
    this.refresh();
  }

  private pause(): void {
    clearTimeout(this.nextStep);
    [this.isPlaying, this.nextStep] = [false, undefined];
  }

  private refresh(): void {
    if (this.words) this.show(this.words);
  }
}
