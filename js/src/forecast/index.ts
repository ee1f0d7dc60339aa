// The live forecast: who plays, two charts, a legend and a sentence.
import { renderer } from "../kit/anywidget";
import { element, setText } from "../kit/dom";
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
  private readonly score: Chart;
  private readonly survival: Chart;
  private readonly charts: HTMLElement;
  private readonly legend = element("div", { class: "coinrush-legend" });
  private readonly summary = element("p", { class: "coinrush-summary", role: "status" });
  private readonly command = element("code");

  constructor(
    el: HTMLElement,
    private readonly link: Link<State, Intent>,
    signal: AbortSignal,
  ) {
    this.shell = new Shell(el, "coinrush-forecast", styles, signal);
    this.score = new Chart("score", signal);
    this.survival = new Chart("survival", signal);
    this.charts = element("div", { class: "coinrush-charts" }, this.score.root, this.survival.root);
    const header = [this.title, this.bot.root, this.moves.root];
    const layout = element(
      "div",
      { class: "coinrush-forecast-layout" },
      element("div", { class: "coinrush-forecast-header" }, ...header),
      this.charts,
      this.legend,
      this.summary,
      this.command,
    );
    this.shell.root.append(layout);
    let wasSeen = false;
    const watch = () => wasSeen && link.send({ kind: "watch" });
    link.listen({ onState: () => this.show(), onHealth: () => this.show(), onSynced: watch });
    this.show();

    // A forecast that nobody scrolls to simulates nothing.
    const seen = new IntersectionObserver((entries) => {
      if (!entries.some((entry) => entry.isIntersecting)) return;
      seen.disconnect();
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
      behind: state.isBehind,
      rules: JSON.stringify(state.rules),
    });
    root.setAttribute("aria-label", words.title);
    setText(this.title, words.title);
    // While a choice is unanswered, the state's older value would put the menu back.
    if (!this.link.pending.some(({ kind }) => kind.startsWith("choose")))
      this.showMenus(state, words);

    for (const part of [this.bot.root, this.moves.root]) part.hidden = phase === "missing";
    for (const part of [this.charts, this.legend]) {
      part.hidden = phase === "missing" || phase === "failed";
    }
    this.command.hidden = phase !== "missing";
    setText(this.command, state.install ?? "");
    this.score.draw(scoreDrawing(state, words));
    this.survival.draw(survivalDrawing(state, words));
    this.showLegend(state, words);
    // This keeps a screen reader from reading out each partial result.
    this.summary.setAttribute("aria-busy", String(state.isWorking));
    setText(this.summary, this.sentence(state, words));
  }

  private showMenus({ bot, ownBot, movesPerDeal }: State, words: ForecastWords): void {
    const bots: Choice[] = Object.entries(words.bots);
    if (ownBot !== null) bots.push(["own", ownBot]);
    this.bot.show(words.bot, bots, bot);
    const budgets = [...new Set([...BUDGETS, movesPerDeal])].sort((a, b) => a - b).map(String);
    const choices = budgets.map((budget): Choice => [budget, budget]);
    this.moves.show(words.moves, choices, String(movesPerDeal));
  }

  private showLegend({ isDefault, isPreview, player, outlook }: State, words: ForecastWords): void {
    const key = (name: string, text: string) => element("span", { class: name }, text);
    const current = isPreview ? words.preview : isDefault ? words.baseline : words.current;
    const par = player && outlook?.median[player.deal - 1];
    const you = player ? words.youAt(player.score, player.deal) : words.you;
    this.legend.replaceChildren(
      key("current", current),
      isDefault ? "" : key("baseline", words.baseline),
      key("player", par ? you + words.botAt(par) : you),
    );
  }

  private sentence(state: State, words: ForecastWords): string {
    const kernelText = KERNEL_WORDS[this.shell.language];
    const problem = state.problem ?? state.error;
    if (state.install) return words.install;
    if (problem) return `${kernelText.error}: ${problem}`;
    if (state.outlook) return summarise(state.outlook, state, words);
    if (this.link.health === "gone") return kernelText.gone;
    const isWaiting = this.link.health !== "ready" && !state.isWorking;
    return isWaiting ? words.waiting : words.simulating(state.games);
  }
}

function phaseOf({ install, problem, outlook, isWorking }: State): string {
  if (install) return "missing";
  if (problem) return "failed";
  if (isWorking) return "working";
  return outlook ? "ready" : "waiting";
}

export const render = renderer<State, Intent>((el, link, signal) => {
  new ForecastView(el, link, signal);
});
