// The live forecast: the choice of bot and its moves, two charts, a legend and a summary.
import { renderer } from "../kit/anywidget";
import { Button } from "../kit/controls";
import type { Health, Link } from "../kit/link";
import { Shell } from "../kit/shell";
import { FORECAST_WORDS, type ForecastWords, KERNEL_WORDS, type Language } from "../words";
import { Chart, scorePlot, survivalPlot } from "./charts";
import styles from "./forecast.css";
import type { Intent, State } from "./python.generated";
import { summarise } from "./summary";
import { isRunning, TeachingPane, TeachingStep } from "./teaching";

/** The choices for the bot's moves a deal. */
const BUDGETS = [1, 2, 3, 4, 5, 6, 8, 10, 15, 20];

interface Props {
  state: State;
  words: ForecastWords;
  /** Intents that Python has not answered yet. A menu shows such a choice, or it would jump back. */
  pending: Intent[];
  send(intent: Intent): void;
}

function Forecast({ status, ...props }: Props & { status: string }) {
  const { state, words } = props;
  const phase = phaseOf(state);
  const hasCharts = phase !== "missing" && phase !== "failed" && phase !== "untaught";
  const hasTeaching = state.teaching !== null || state.unreadableMaster !== null;
  return (
    <div class="coinrush-forecast-layout">
      <div class="coinrush-forecast-header">
        <b class="coinrush-forecast-title">{words.title}</b>
        <TeachingStep {...props} />
        <BotMenu {...props} />
      </div>
      {(hasCharts || hasTeaching) && (
        <div class="coinrush-charts">
          {hasCharts && <Chart name="score" plot={scorePlot(state, words)} />}
          {hasTeaching ? (
            <TeachingPane {...props} />
          ) : (
            <Chart name="survival" plot={survivalPlot(state, words)} />
          )}
        </div>
      )}
      {hasCharts && <Legend {...props} />}
      {/* While it is busy, a screen reader doesn't read out each partial result. */}
      <p class="coinrush-summary" role="status" aria-busy={state.isWorking}>
        {status}
      </p>
      {phase !== "missing" && <Budget {...props} />}
    </div>
  );
}

function BotMenu({ state, words, pending, send }: Props) {
  const names: Record<string, string> = words.bots;
  const choices = state.bots.map((bot): Choice => [bot, names[bot] ?? bot]);
  if (state.ownBot !== null) choices.push(["own", state.ownBot]);
  const { bot } = pending.findLast((intent) => intent.kind === "choose_bot") ?? state;
  const choose = (bot: string) => send({ kind: "choose_bot", bot });
  return <Menu name="bot" label={words.bot} choices={choices} value={bot} onChoose={choose} />;
}

/** The bot's moves a deal, beside the player's limit and a button that makes the two equal. */
function Budget({ state, words, pending, send }: Props) {
  const { moveLimit, movesPerDeal } = state;
  const allowed = moveLimit ? [...BUDGETS.filter((it) => it < moveLimit), moveLimit] : BUDGETS;
  const budgets = [...new Set([...allowed, movesPerDeal])].sort((a, b) => a - b).map(String);
  const chosen = pending.findLast((intent) => intent.kind === "choose_budget")?.moves;
  const limit = moveLimit === movesPerDeal ? words.sameLimit : words.yourLimit(moveLimit ?? 0);
  return (
    <div class="coinrush-budget">
      <Menu
        name="moves"
        label={words.moves}
        choices={budgets.map((budget) => [budget, budget])}
        value={String(chosen ?? movesPerDeal)}
        onChoose={(moves) => send({ kind: "choose_budget", moves: Number(moves) })}
      />
      <span>{moveLimit === null ? words.noLimit : limit}</span>
      {state.canMatchBudget && (
        <Button name="match-budget" act={() => send({ kind: "match_budget" })}>
          {words.matchBudget}
        </Button>
      )}
    </div>
  );
}

type Choice = [value: string, text: string];

interface MenuProps {
  name: string;
  label: string;
  choices: Choice[];
  value: string;
  onChoose(value: string): void;
}

const Menu = ({ name, label, choices, value, onChoose }: MenuProps) => (
  <label>
    <span>{label}</span>
    <select name={name} value={value} onChange={(event) => onChoose(event.currentTarget.value)}>
      {choices.map(([value, text]) => (
        <option key={value} value={value}>
          {text}
        </option>
      ))}
    </select>
  </label>
);

function Legend({ state, words }: Props) {
  const { isDefault, isMaster, isPreview, player, outlook, baseline, games } = state;
  const rules = isPreview ? words.preview : isDefault ? words.baseline : words.current;
  const [current, other] = isMaster ? words.masterAndTidy : [rules, words.baseline];
  const sample = baseline && baseline.games < games ? words.firstGames(baseline.games) : "";
  const you = player ? words.youAt(player.score, player.deal) : words.you;
  const botScore = player && outlook?.median[player.deal - 1];
  return (
    <div class="coinrush-legend">
      <span class="current">{current}</span>
      {!isDefault && <span class="baseline">{other + sample}</span>}
      <span class="player">{botScore ? you + words.botAt(botScore) : you}</span>
    </div>
  );
}

/** The forecast's summary, or the reason why there is none. */
function statusText(state: State, health: Health, language: Language): string {
  const [words, kernel] = [FORECAST_WORDS[language], KERNEL_WORDS[language]];
  const problem = state.problem ?? state.error;
  if (state.needsLab) return state.needsLab[language];
  if (isUntaught(state)) return untaughtText(state, language);
  if (problem) return `${kernel.error}: ${problem}`;
  if (health === "gone") return kernel.gone;
  if (state.outlook && health !== "ready") return words.stale;
  if (state.outlook) return summarise(state.outlook, state, words);
  const isWaiting = health !== "ready" && !state.isWorking;
  return isWaiting ? words.waiting : words.simulating(state.games);
}

const isUntaught = ({ bot, lacksMaster }: State) => bot === "master" && lacksMaster;

function untaughtText({ noLab, teaching }: State, language: Language): string {
  const words = FORECAST_WORDS[language].teaching;
  if (noLab) return words.none + noLab[language];
  return isRunning(teaching) && !teaching?.isForOtherRules ? words.soon : words.none + words.why;
}

function phaseOf(state: State): string {
  const { needsLab, problem, outlook, isWorking } = state;
  if (isUntaught(state)) return "untaught";
  if (needsLab) return "missing";
  if (problem) return "failed";
  if (isWorking) return "working";
  return outlook ? "ready" : "waiting";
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
    const words = FORECAST_WORDS[shell.language];
    const status = statusText(state, health, shell.language);
    shell.root.ariaLabel = words.title;
    Object.assign(shell.root.dataset, {
      phase: phaseOf(state),
      behind: state.isBehind || health !== "ready",
      rules: JSON.stringify(state.rules),
    });
    shell.render(<Forecast {...{ state, words, pending, send, status }} />, () =>
      shell.root.querySelector<HTMLElement>('[data-action="teach"], select'),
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
