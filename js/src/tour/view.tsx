// One view of a tour. It chooses the screen and the dialog, and hosts the board during a run.
import { createRef } from "preact";
import type { Embed } from "../kit/anywidget";
import { hasFocus } from "../kit/dom";
import { Shell } from "../kit/shell";
import { type BoardReport, onBoardReport } from "../rush/report";
import { KERNEL_WORDS, TOUR_WORDS } from "../words";
import { CityScreen } from "./city";
import dialogStyles from "./dialogs.css";
import { GiftScreen } from "./gifts";
import { HomeScreen } from "./home";
import { skyOf, type Tour, TourContext } from "./parts";
import { isUnsavedWin, LeaveQuestion, Result, RunBar } from "./run";
import screenStyles from "./screens.css";
import type { Assets, Intent, Place, Run, TourLink, TourState } from "./state";
import { JoinQuestion, TeamScreen } from "./team";
import styles from "./tour.css";

export class TourView {
  private readonly shell: Shell;
  private readonly boardPlace = createRef<HTMLDivElement>();
  private board?: BoardReport;
  private place: Place = { screen: "home" };
  private isLeaving = false;
  private error?: string;
  private isBoardEmbedded = false;
  /** Identifies the screen or board in front. When that changes, the new one takes the focus. */
  private front = "";

  constructor(
    el: HTMLElement,
    private readonly link: TourLink,
    private readonly embed: Embed,
    signal: AbortSignal,
  ) {
    this.shell = new Shell(el, "citytour", styles + screenStyles + dialogStyles, signal);
    const { root } = this.shell;
    const onReport = (report: BoardReport) => {
      this.board = report;
      this.show();
    };
    onBoardReport(root, onReport, signal);
    const arrive = () => (link.state.run ? link.ping() : this.refresh());
    root.addEventListener("pointerenter", arrive, { signal });
    root.addEventListener("keydown", (event) => this.onKey(event), { signal });
    link.listen({ onState: (state) => this.onState(state), onHealth: () => this.show() });
    this.show();
  }

  private get tour(): Tour {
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

  /** Reloads the profile, which another kernel may have changed. It also detects a busy kernel. */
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
    if (!hasPlayToLose(state.run)) this.isLeaving = false;
    this.show();
  }

  /** Escape goes back a screen. On the board it puts down the lifted coins instead. */
  private onKey({ key, repeat }: KeyboardEvent): void {
    const board = this.boardPlace.current;
    if (key !== "Escape" || repeat || (board && hasFocus(board))) return;
    this.shell.root.querySelector<HTMLElement>('[data-action="back"]')?.click();
  }

  private show(): void {
    const { link, shell, place } = this;
    const { root } = shell;
    const { run, board } = link.state;
    shell.show(link.state, link.health);
    const { tour } = this;
    const city = tour.assets.cities[(run ?? (place.screen === "city" ? place : null))?.city ?? ""];
    root.style.setProperty("--sky", city ? skyOf(city) : null);
    root.ariaLabel = tour.words.title;
    root.dataset.screen = run ? (run.city === null ? "mashup" : "run") : place.screen;
    root.dataset.settled = String(link.pending.length === 0);

    const kernel = KERNEL_WORDS[shell.language];
    const failure = this.error && `${kernel.error}: ${this.error}`;
    const dialog = this.dialog();
    const wasOnRoot = root.matches(":focus");
    shell.render(
      <TourContext.Provider value={tour}>
        <div class="citytour-page">
          <div>{this.screen()}</div>
          <div class="citytour-board" hidden={!run} ref={this.boardPlace} />
        </div>
        {dialog}
        <p class="citytour-trouble" role="status">
          {link.health === "ready" ? failure : kernel[link.health]}
        </p>
      </TourContext.Provider>,
    );
    const front = `${run?.id ?? place.screen} ${Boolean(dialog)} ${Boolean(this.board)}`;
    // The shell focuses the root when a render removes the focused element.
    const needsFocus = front !== this.front || (!wasOnRoot && root.matches(":focus"));
    this.front = front;
    if (needsFocus && !dialog && shell.hasFocus) {
      if (run && this.board) this.board.focus(root.dataset.input ?? "");
      // A heading, not a button: a key that was meant for the board must not press anything.
      else root.querySelector("h2")?.focus();
    }
    if (run && !this.isBoardEmbedded && this.boardPlace.current) {
      this.isBoardEmbedded = true;
      void this.embed(board, this.boardPlace.current);
    }
  }

  private screen() {
    const { place } = this;
    const { run, cities } = this.link.state;
    if (run) return <RunBar run={run} back={() => this.askToLeave()} />;
    if (place.screen === "gifts") return <GiftScreen album={place.album} />;
    if (place.screen === "team") return <TeamScreen from={place.from} />;
    const city = place.screen === "city" && cities.find(({ id }) => id === place.city);
    return city ? <CityScreen progress={city} /> : <HomeScreen />;
  }

  private dialog() {
    const { place } = this;
    const { run, team } = this.link.state;
    const stay = () => {
      this.isLeaving = false;
      this.show();
    };
    if (run && this.isLeaving) return <LeaveQuestion run={run} stay={stay} />;
    const hasEnded = run?.outcome && run.outcome === this.board?.outcome;
    if (run) return hasEnded && <Result run={run} back={() => this.askToLeave()} />;
    if (team || place.screen !== "team" || !place.choice) return false;
    return <JoinQuestion city={place.choice} from={place.from} />;
  }

  private askToLeave(): void {
    this.isLeaving = hasPlayToLose(this.link.state.run);
    if (this.isLeaving) this.show();
    else this.send({ kind: "leave" });
  }
}

function hasPlayToLose(run: Run | null): boolean {
  return run !== null && (run.outcome ? isUnsavedWin(run) : run.hasBegun);
}
