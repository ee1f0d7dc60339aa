// The live forecast: who plays, two charts, a legend and a sentence.
import { renderer } from "../kit/anywidget";
import { button, element, setText } from "../kit/dom";
import type { Link } from "../kit/link";
import { Shell } from "../kit/shell";
import { FORECAST_WORDS, type ForecastWords, KERNEL_WORDS } from "../words";
import { Chart } from "./chart";
import { scoreDrawing, survivalDrawing } from "./drawings";
import styles from "./forecast.css";
import { type Choice, Menu } from "./menu";
import type { Intent, State } from "./state";
import { summarise } from "./summary";

const BUDGETS = [1, 2, 3, 4, 5, 6, 8, 10, 15, 20];

class ForecastView {
  private readonly shell: Shell;
  private readonly title = element("b", { class: "coinrush-forecast-title" });
  private readonly bot = new Menu("bot", (bot) => this.choose({ kind: "choose_bot", bot }));
  private readonly moves = new Menu("moves", (moves) =>
    this.choose({ kind: "choose_budget", moves: Number(moves) }),
  );
  private readonly yourLimit = element("span");
  private readonly match = button("match-budget", () => {
    this.link.send({ kind: "match_budget" });
  });
  private readonly budget = element(
    "div",
    { class: "coinrush-budget" },
    this.moves.root,
    this.yourLimit,
    this.match,
  );
  private readonly score: Chart;
  private readonly survival: Chart;
  private readonly charts: HTMLElement;
  private readonly legend = element("div", { class: "coinrush-legend" });
  private readonly summary = element("p", { class: "coinrush-summary", role: "status" });

  constructor(
    el: HTMLElement,
    private readonly link: Link<State, Intent>,
    signal: AbortSignal,
  ) {
    this.shell = new Shell(el, "coinrush-forecast", styles, signal);
    this.score = new Chart("score", signal);
    this.survival = new Chart("survival", signal);
    this.charts = element("div", { class: "coinrush-charts" }, this.score.root, this.survival.root);
    const header = [this.title, this.bot.root];
    const layout = element(
      "div",
      { class: "coinrush-forecast-layout" },
      element("div", { class: "coinrush-forecast-header" }, ...header),
      this.charts,
      this.legend,
      this.summary,
      this.budget,
    );
    this.shell.root.append(layout);
    let wasSeen = false;
    const watch = () => wasSeen && link.send({ kind: "watch" });
    let isOnScreen = false;
    const show = () => this.shell.keepingFocus(() => this.show());
    link.listen({ onState: show, onHealth: show, onSynced: watch }, () => isOnScreen);
    this.show();

    // A forecast that nobody scrolls to simulates nothing.
    const seen = new IntersectionObserver((entries) => {
      isOnScreen = entries.at(-1)?.isIntersecting ?? false;
      if (isOnScreen && wasSeen) link.ping(); // A cell may have begun while it was out of sight.
      if (!isOnScreen || wasSeen) return;
      wasSeen = true;
      watch();
    });
    seen.observe(this.shell.root);
    signal.addEventListener("abort", () => seen.disconnect());
  }

  private choose(intent: Intent): void {
    if (!this.link.send(intent)) this.show();
  }

  private show(): void {
    const { state, health } = this.link;
    const { root } = this.shell;
    this.shell.show(state, health);
    const words = FORECAST_WORDS[this.shell.language];
    const phase = phaseOf(state);
    Object.assign(root.dataset, {
      phase,
      behind: state.isBehind || health !== "ready",
      rules: JSON.stringify(state.rules),
    });
    root.setAttribute("aria-label", words.title);
    setText(this.title, words.title);
    // While a choice is unanswered, the state's older value would put the menu back.
    if (!this.link.pending.some(({ kind }) => kind.startsWith("choose")))
      this.showMenus(state, words);

    this.budget.hidden = phase === "missing";
    for (const part of [this.charts, this.legend]) {
      part.hidden = phase === "missing" || phase === "failed";
    }
    this.score.draw(scoreDrawing(state, words));
    this.survival.draw(survivalDrawing(state, words));
    this.showLegend(state, words);
    this.showOffer(state, words);
    // This keeps a screen reader from reading out each partial result.
    this.summary.setAttribute("aria-busy", String(state.isWorking));
    setText(this.summary, this.sentence(state, words));
  }

  private showMenus({ bot, ownBot, movesPerDeal, moveLimit }: State, words: ForecastWords): void {
    const bots: Choice[] = Object.entries(words.bots);
    if (ownBot !== null) bots.push(["own", ownBot]);
    this.bot.show(words.bot, bots, bot);
    const allowed = moveLimit ? [...BUDGETS.filter((it) => it < moveLimit), moveLimit] : BUDGETS;
    const budgets = [...new Set([...allowed, movesPerDeal])].sort((a, b) => a - b).map(String);
    const choices = budgets.map((budget): Choice => [budget, budget]);
    this.moves.show(words.moves, choices, String(movesPerDeal));
  }

  private showOffer(
    { moveLimit, movesPerDeal, canMatchBudget }: State,
    words: ForecastWords,
  ): void {
    const limit = moveLimit === movesPerDeal ? words.sameLimit : words.yourLimit(moveLimit ?? 0);
    setText(this.yourLimit, moveLimit === null ? words.noLimit : limit);
    setText(this.match, words.matchBudget);
    this.match.hidden = !canMatchBudget;
  }

  private showLegend(state: State, words: ForecastWords): void {
    const { isDefault, isPreview, player, outlook, baseline, games } = state;
    const sample = baseline && baseline.games < games ? words.firstGames(baseline.games) : "";
    const key = (name: string, text: string) => element("span", { class: name }, text);
    const current = isPreview ? words.preview : isDefault ? words.baseline : words.current;
    const par = player && outlook?.median[player.deal - 1];
    const you = player ? words.youAt(player.score, player.deal) : words.you;
    this.legend.replaceChildren(
      key("current", current),
      isDefault ? "" : key("baseline", words.baseline + sample),
      key("player", par ? you + words.botAt(par) : you),
    );
  }

  private sentence(state: State, words: ForecastWords): string {
    const kernelText = KERNEL_WORDS[this.shell.language];
    const problem = state.problem ?? state.error;
    if (state.needsLab) return state.needsLab[this.shell.language];
    if (problem) return `${kernelText.error}: ${problem}`;
    if (this.link.health === "gone") return kernelText.gone;
    if (state.outlook && this.link.health !== "ready") return words.stale;
    if (state.outlook) return summarise(state.outlook, state, words);
    const isWaiting = this.link.health !== "ready" && !state.isWorking;
    return isWaiting ? words.waiting : words.simulating(state.games);
  }
}

function phaseOf({ needsLab, problem, outlook, isWorking }: State): string {
  if (needsLab) return "missing";
  if (problem) return "failed";
  if (isWorking) return "working";
  return outlook ? "ready" : "waiting";
}

export const render = renderer<State, Intent>((el, link, signal) => {
  new ForecastView(el, link, signal);
});
