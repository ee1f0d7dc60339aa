// The view's HTML, and which parts of it show in each phase.
import { element, hasFocus, setText } from "../kit/dom";
import { shield } from "../kit/press-guard";
import { Shell } from "../kit/shell";
import { TakeBack } from "../kit/take-back";
import { KERNEL_WORDS, LENS_WORDS, type LensWords } from "../words";
import { Cover, Result } from "./cards";
import { Hud } from "./hud";
import styles from "./lens.css";
import { Settings } from "./settings";
import type { HuntLink, HuntState, Intent, Phase } from "./state";

export class Page {
  readonly shell: Shell;
  readonly hud = new Hud();
  readonly stage: HTMLElement;
  input: keyof LensWords["teach"] = matchMedia("(pointer: coarse)").matches ? "touch" : "mouse";
  error?: string;
  private readonly cover: Cover;
  private readonly result: Result;
  private readonly takeBack: TakeBack;
  readonly settings: Settings;
  private readonly line = element("p", { class: "lenshunt-line coinrush-card", role: "status" });

  constructor(
    el: HTMLElement,
    canvas: HTMLCanvasElement,
    private readonly link: HuntLink,
    acts: { start(event: MouseEvent): void; send(intent: Intent): void },
    signal: AbortSignal,
  ) {
    this.shell = new Shell(el, "lenshunt", styles, signal);
    this.cover = new Cover(acts.start);
    this.result = new Result(() => acts.send({ kind: "again", trial: link.state.trial }));
    this.settings = new Settings(acts.send);
    this.takeBack = new TakeBack(this.shell, acts.send);
    const attributes = { class: "lenshunt-stage", role: "application", tabindex: "-1" };
    this.stage = element("div", attributes, canvas);
    // Shift is the key for fine aim, so it may well be down at a pick.
    this.stage.toggleAttribute("data-takes-shift-enter", true);
    const middle = element("div", { class: "lenshunt-middle" });
    middle.append(this.stage, this.cover.el, this.result.el, this.takeBack.el);
    const foot = element("div", { class: "lenshunt-foot" });
    foot.append(this.settings.el, this.shell.fullScreen.button);
    const parts = [this.hud.el, middle, this.line, foot];
    this.shell.root.append(element("div", { class: "lenshunt-layout" }, ...parts));
  }

  get words(): LensWords {
    return LENS_WORDS[this.shell.language];
  }

  /** `state` lags behind the link's while a hit is celebrated. */
  show(state: HuntState, phase: Phase): void {
    const { shell, link, cover, result, stage } = this;
    const hadFocusOnStage = hasFocus(stage);
    shell.show(link.state, link.health);
    const { words } = this;
    const isAnswered = link.pending.length === 0;
    const card = { ready: cover, paused: cover, over: result }[phase as string];
    if (card === result && result.el.hidden) shield(result.el);
    shell.keepingFocus(
      () => {
        cover.el.hidden = card !== cover;
        result.el.hidden = card !== result;
      },
      () => card?.button ?? stage,
    );
    if (hadFocusOnStage) card?.button.focus({ preventScroll: true });
    Object.assign(shell.root.dataset, { phase, settled: isAnswered });
    shell.root.ariaLabel = words.title;
    stage.ariaLabel = words.field;
    this.hud.show(state, words);
    cover.show(state, words, phase === "paused", link.health === "ready");
    result.show(state, words, link.health !== "gone");
    this.settings.show(link.state, words, isAnswered);
    this.takeBack.show(card ? link.state.earlier : undefined);
    this.showLine();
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

  private showLine(): void {
    const { health, state } = this.link;
    const kernel = KERNEL_WORDS[this.shell.language];
    const unsaved = state.unsaved ? `${this.words.unsaved}: ${state.unsaved}` : undefined;
    const failure = this.error ? `${kernel.error}: ${this.error}` : unsaved;
    const trouble = health === "ready" ? failure : kernel[health];
    setText(this.line, trouble ?? this.words.teach[this.input](state.settings.zoom));
    this.line.toggleAttribute("data-urgent", trouble !== undefined);
    this.line.hidden = state.over && trouble === undefined;
  }
}
