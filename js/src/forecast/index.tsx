// The live forecast: two charts of a beginner and an expert, their legend, and a line for each.
import { renderer } from "../kit/anywidget";
import type { Health, Link } from "../kit/link";
import { Shell } from "../kit/shell";
import { FORECAST_WORDS, type ForecastWords, KERNEL_WORDS, type Language } from "../words";
import { Chart, scorePlot, survivalPlot } from "./charts";
import styles from "./forecast.css";
import type { Intent, Prospect, State } from "./python.generated";
import { baselineName, prospects, type Role, summarise } from "./summary";

interface Props {
  state: State;
  health: Health;
  language: Language;
  /** Intents that Python has not answered yet. The menu shows such a choice, or it would jump back. */
  pending: Intent[];
  send(intent: Intent): void;
}

function Forecast(props: Props) {
  const { state, language } = props;
  const words = FORECAST_WORDS[language];
  const { player, comparison, isPreview } = state;
  return (
    <div class="coinrush-forecast-layout">
      <div class="coinrush-forecast-header">
        <b class="coinrush-forecast-title">{isPreview ? words.preview : words.title}</b>
        <span>{words.budget(state.movesPerDeal)}</span>
        <BotMenu {...props} />
      </div>
      <div class="coinrush-charts">
        <Chart name="score" plot={scorePlot(state, words)} />
        <Chart name="survival" plot={survivalPlot(state, words)} />
      </div>
      <div class="coinrush-legend">
        <span class="player">{player ? words.youAt(player.score, player.deal) : words.you}</span>
        {comparison && <span class="baseline">{baselineName(state, language)}</span>}
      </div>
      <Summary {...props} />
    </div>
  );
}

function BotMenu({ state, language, pending, send }: Props) {
  const words = FORECAST_WORDS[language];
  const { bot } = pending.findLast((intent) => intent.kind === "choose_bot") ?? state;
  const choices = [...state.bots, ...(state.ownBot === null ? [] : ["own"])];
  return (
    <select
      name="bot"
      aria-label={words.bot}
      title={words.bot}
      value={bot}
      onChange={(event) => send({ kind: "choose_bot", bot: event.currentTarget.value })}
    >
      {choices.map((choice) => (
        <option key={choice} value={choice}>
          {choice === "tidy" ? words.alone : botName(choice, state, words)}
        </option>
      ))}
    </select>
  );
}

function botName(bot: string, { ownBot }: State, words: ForecastWords): string {
  const names: Record<string, string> = words.bots;
  return bot === "own" ? (ownBot ?? "") : (names[bot] ?? bot);
}

function Summary(props: Props) {
  const { state, language } = props;
  const words = FORECAST_WORDS[language];
  const trouble = troubleOf(props);
  const name = (role: Role) => botName(role === "beginner" ? "tidy" : state.bot, state, words);
  return (
    // While it is busy, a screen reader doesn't read out each partial result.
    <div class="coinrush-summary" role="status" aria-busy={state.isWorking}>
      {trouble ||
        prospects(state).map(([role, prospect]) => (
          <p class={role} data-behind={prospect.isBehind}>
            <b>{name(role)}</b> {prospectText(prospect, props)}
          </p>
        ))}
    </div>
  );
}

/** Why neither player's figures can be trusted now, if so. */
function troubleOf({ state, health, language }: Props): string {
  const [words, kernel] = [FORECAST_WORDS[language], KERNEL_WORDS[language]];
  if (state.error) return `${kernel.error}: ${state.error}`;
  if (health === "gone") return kernel.gone;
  if (health === "ready") return "";
  return state.beginner.outlook ? words.stale : state.isWorking ? "" : words.waiting;
}

function prospectText(prospect: Prospect, { state, language }: Props): string {
  if (prospect.needsLab) return prospect.needsLab[language];
  if (prospect.problem) return `${KERNEL_WORDS[language].error}: ${prospect.problem}`;
  return summarise(prospect, state, language);
}

function phaseOf(state: State): string {
  if (state.isWorking) return "working";
  if (prospects(state).some(([, it]) => it.problem || it.needsLab)) return "failed";
  return state.beginner.outlook ? "ready" : "waiting";
}

function mount(el: HTMLElement, link: Link<State, Intent>, signal: AbortSignal): void {
  const shell = new Shell(el, "coinrush-forecast", styles, signal);
  const send = (intent: Intent) => {
    link.send(intent);
    show();
  };
  const show = () => {
    const { state, health, pending } = link;
    shell.show(state, health);
    const { language } = shell;
    shell.root.ariaLabel = FORECAST_WORDS[language].title;
    Object.assign(shell.root.dataset, {
      phase: phaseOf(state),
      behind: state.beginner.isBehind || health !== "ready",
      rules: JSON.stringify(state.rules),
    });
    shell.render(<Forecast {...{ state, health, language, pending, send }} />, () =>
      shell.root.querySelector<HTMLElement>("select"),
    );
  };

  // Python simulates nothing until it is sent "watch", when the forecast first scrolls into sight.
  let wasSeen = false;
  let isOnScreen = false;
  const watch = () => wasSeen && link.send({ kind: "watch" });
  const visibility = new IntersectionObserver((entries) => {
    isOnScreen = entries.at(-1)?.isIntersecting ?? false;
    if (isOnScreen && wasSeen) link.ping(); // A cell may have begun to run in the meantime.
    if (!isOnScreen || wasSeen) return;
    wasSeen = true;
    watch();
  });
  visibility.observe(shell.root);
  signal.addEventListener("abort", () => visibility.disconnect());
  link.listen({ onState: show, onHealth: show, onSynced: watch }, () => isOnScreen);
  show();
}

export const render = renderer(mount);
