// One view of a tour. It redraws its screen on every change, and hosts the board during a run.
import type { Embed } from "../kit/anywidget";
import { element, hasFocus, setText } from "../kit/dom";
import { Shell } from "../kit/shell";
import { KERNEL_WORDS, TOUR_WORDS } from "../words";
import { cityScreen } from "./city";
import dialogStyles from "./dialogs.css";
import { giftScreen } from "./gifts";
import { homeScreen } from "./home";
import { type Context, part } from "./parts";
import { leaveQuestion, result, runBar } from "./run";
import screenStyles from "./screens.css";
import type { Assets, Intent, Place, Run, TourLink, TourState } from "./state";
import { dropStrayClicks, shieldBriefly } from "./stray-presses";
import { teamConfirmation, teamScreen } from "./team";
import styles from "./tour.css";

export class TourView {
  private readonly shell: Shell;
  private readonly screen = element("div");
  private readonly board = part("div", "board");
  private readonly page = part("div", "page", this.screen, this.board);
  private readonly overlay = element("div");
  private readonly trouble = element("p", { class: "citytour-trouble", role: "status" });
  private place: Place = { screen: "home" };
  private isLeaving = false;
  private error?: string;
  private isBoardEmbedded = false;
  /** What the page and the overlay were last drawn from. */
  private drawn = { screen: "", overlay: "", where: "" };

  constructor(
    el: HTMLElement,
    private readonly link: TourLink,
    private readonly embed: Embed,
    signal: AbortSignal,
  ) {
    this.shell = new Shell(el, "citytour", styles + screenStyles + dialogStyles, signal);
    const { root } = this.shell;
    root.append(this.page, this.overlay, this.trouble);
    // The board marks the outcome once its last coin has landed.
    const outcomes = new MutationObserver(() => this.show());
    outcomes.observe(this.board, { subtree: true, attributeFilter: ["data-outcome"] });
    signal.addEventListener("abort", () => outcomes.disconnect());
    const arrive = () => (link.state.run ? link.ping() : this.refresh());
    root.addEventListener("pointerenter", arrive, { signal });
    dropStrayClicks(root, () => this.drawn.where, signal);
    root.addEventListener("keydown", (event) => this.onKey(event), { signal });
    link.listen({ onState: (state) => this.onState(state), onHealth: () => this.show() });
    this.show();
  }

  private get context(): Context {
    const { language } = this.shell;
    return {
      state: this.link.state,
      assets: this.link.assets<Assets>(),
      language,
      words: TOUR_WORDS[language],
      go: (place) => {
        this.place = place;
        this.refresh();
      },
      send: (intent) => this.send(intent),
    };
  }

  /** Another kernel may have played on. This also finds out whether ours would answer. */
  private refresh(): void {
    this.error = undefined;
    if (this.link.pending.length === 0) this.link.send({ kind: "refresh" });
    this.show();
  }

  private send(intent: Intent): void {
    // One at a time, so that a double click starts one run.
    if (this.link.pending.some(({ kind }) => kind !== "refresh")) return;
    this.error = undefined;
    this.link.send(intent);
    this.show();
  }

  private onState(state: TourState): void {
    this.error = state.error ?? this.error;
    if (state.run?.city) this.place = { screen: "city", city: state.run.city };
    if (state.run?.city === null) this.place = { screen: "home" };
    if (!state.run || state.run.outcome) this.isLeaving = false;
    this.show();
  }

  private onKey({ key }: KeyboardEvent): void {
    if (key !== "Escape" || hasFocus(this.board)) return;
    const within = this.page.inert ? this.overlay : this.screen;
    within.querySelector<HTMLElement>('[data-action="cancel"], [data-action="back"]')?.click();
  }

  private show(): void {
    const { link, shell } = this;
    shell.show(link.state, link.health);
    const { context } = this;
    const { run, board } = link.state;
    if (run && !this.isBoardEmbedded) {
      this.isBoardEmbedded = true;
      void this.embed(board, this.board);
    }
    const city = run?.city ?? (!run && this.place.screen === "city" ? this.place.city : "");
    const sky = context.assets.cities[city]?.sky;
    shell.root.style.setProperty("--sky", sky ? `linear-gradient(${sky.join()})` : null);
    shell.root.ariaLabel = context.words.title;
    Object.assign(shell.root.dataset, {
      screen: run ? (run.city === null ? "mashup" : "run") : this.place.screen,
      settled: link.pending.length === 0,
    });
    this.redraw(context);

    const kernel = KERNEL_WORDS[shell.language];
    const failure = this.error ? `${kernel.error}: ${this.error}` : "";
    setText(this.trouble, link.health === "ready" ? failure : kernel[link.health]);
  }

  /** Only what has changed is replaced, or a press could begin and end on different buttons. */
  private redraw(context: Context): void {
    const { root } = this.shell;
    const { run } = context.state;
    const focused = hasFocus(root) ? root.querySelector<HTMLElement>(":focus") : undefined;
    const overlay = this.currentOverlay(context);
    const screen = this.currentScreen(context);
    const hasBoard = this.board.childElementCount > 0;
    const where = `${run?.id ?? this.place.screen} ${overlay !== undefined} ${hasBoard}`;
    const drawn = { screen: screen.outerHTML, overlay: overlay?.outerHTML ?? "", where };
    const hasMoved = where !== this.drawn.where;
    if (hasMoved || drawn.screen !== this.drawn.screen) this.screen.replaceChildren(screen);
    if (drawn.overlay !== this.drawn.overlay) {
      this.overlay.replaceChildren(overlay ?? "");
      if (overlay) shieldBriefly(overlay);
    }
    this.drawn = drawn;
    this.board.hidden = !run;
    this.page.inert = overlay !== undefined;
    if (focused === undefined || (focused?.isConnected && !hasMoved)) return;
    const same =
      !hasMoved && root.querySelector<HTMLElement>(`[data-action="${focused?.dataset.action}"]`);
    (same || this.firstFocus()).focus({ preventScroll: !overlay && !hasMoved });
  }

  /** A heading, not a button: a key that was meant for the board must not press anything. */
  private firstFocus(): HTMLElement {
    const within = this.page.inert ? this.overlay : this.screen;
    const slot = !this.page.inert && !this.board.hidden && '[data-slot][tabindex="0"]';
    const onBoard = slot && this.board.querySelector<HTMLElement>(slot);
    // The board shows a focus ring unless it knows that a pointer brought the player there.
    if (onBoard)
      onBoard.closest(".coinrush")?.setAttribute("data-input", this.shell.root.dataset.input ?? "");
    return onBoard || (within.querySelector("h2") ?? this.shell.root);
  }

  private currentScreen(context: Context): HTMLElement {
    const { place } = this;
    const { run, cities } = context.state;
    if (run) return runBar(context, run, () => this.askToLeave());
    if (place.screen === "gifts") return giftScreen(context, place.album);
    if (place.screen === "team") return teamScreen(context, place);
    const city = place.screen === "city" && cities.find(({ id }) => id === place.city);
    return city ? cityScreen(context, city) : homeScreen(context);
  }

  private currentOverlay(context: Context): HTMLElement | undefined {
    const { run } = context.state;
    const leave = () => this.send({ kind: "leave" });
    if (!run)
      return this.place.screen === "team" ? teamConfirmation(context, this.place) : undefined;
    if (this.isDecided(run)) return result(context, run, leave);
    const stay = () => {
      this.isLeaving = false;
      this.show();
    };
    return this.isLeaving ? leaveQuestion(context, stay, leave) : undefined;
  }

  private isDecided({ outcome }: Run): boolean {
    return outcome !== null && this.board.querySelector(`[data-outcome="${outcome}"]`) !== null;
  }

  private askToLeave(): void {
    const { run } = this.link.state;
    this.isLeaving = Boolean(run?.hasBegun && !run.outcome);
    if (this.isLeaving) this.show();
    else this.send({ kind: "leave" });
  }
}
