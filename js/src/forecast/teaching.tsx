// Teaching a master: the button in the forecast's header, and the pane with the learning curve.
import type { ComponentChildren } from "preact";
import { Button, ICONS, IconButton, useShell } from "../kit/controls";
import type { ForecastWords } from "../words";
import { Chart, learningPlot } from "./charts";
import type { Intent, State, Teaching } from "./python.generated";

interface Props {
  state: State;
  words: ForecastWords;
  send(intent: Intent): void;
}

export const isRunning = (teaching: Teaching | null) =>
  teaching?.phase === "preparing" || teaching?.phase === "learning";

/** The next step: teach a master, wait for it, or let it play the forecast. */
export function TeachingStep({ state, words, send }: Props) {
  const { teaching, lacksMaster, bot } = state;
  if (teaching && isRunning(teaching)) {
    return (
      <progress aria-label={words.teaching.title} value={teaching.games} max={teaching.allGames} />
    );
  }
  if (lacksMaster) {
    return (
      <Button name="teach" title={words.teaching.why} act={() => send({ kind: "teach" })}>
        {words.teaching.teach}
      </Button>
    );
  }
  if (!teaching?.curve.length || teaching.isForOtherRules || bot === "master") return null;
  return (
    <Button name="use-master" act={() => send({ kind: "choose_bot", bot: "master" })}>
      {words.teaching.use}
    </Button>
  );
}

/** How far the master has come, in a few words. */
function standing({ phase, curve, tidy, planner }: Teaching, words: ForecastWords): string {
  const score = curve.at(-1)?.[1] ?? 0;
  if (score <= tidy) return words.teaching[phase === "learning" ? "starting" : "behind"];
  return words.teaching[score > planner ? "pastPlanner" : "pastTidy"];
}

/** The teaching's curve or message. It stands in the place of the second chart. */
export function TeachingPane({ state, words, send }: Props) {
  const { language } = useShell();
  const { teaching, unreadableMaster } = state;
  if (!teaching)
    return (
      <Pane>
        <Message>{words.teaching.unreadable + unreadableMaster}</Message>
      </Pane>
    );
  const message = {
    no_lab: state.noLab?.[language],
    preparing: words.teaching.preparing,
    learning: null,
    learned: null,
    unsaved: words.teaching.unsaved + teaching.problem,
    failed: words.teaching.failed + teaching.problem,
  }[teaching.phase];
  const detail = teaching.isForOtherRules ? words.teaching.otherRules : standing(teaching, words);
  const canReturn = teaching.isForOtherRules && state.canReturnToTeaching;
  return (
    <Pane phase={teaching.phase}>
      {message ? (
        <Message>
          <b>{words.teaching.title}</b> {teaching.isForOtherRules && detail}
          <br />
          {message}
        </Message>
      ) : (
        <Chart name="learning" plot={learningPlot(teaching, detail, words)} />
      )}
      {canReturn && !message && (
        <Button name="return-to-teaching" act={() => send({ kind: "return_to_teaching" })}>
          {words.teaching.back}
        </Button>
      )}
      <IconButton
        name="dismiss-teaching"
        icon={ICONS.close}
        label={isRunning(teaching) ? words.teaching.stop : words.teaching.close}
        act={() => send({ kind: "dismiss_teaching" })}
      />
    </Pane>
  );
}

const Pane = ({ phase, children }: { phase?: string; children: ComponentChildren }) => (
  <div class="coinrush-teaching-pane" data-teaching={phase}>
    {children}
  </div>
);

const Message = ({ children }: { children: ComponentChildren }) => <p role="status">{children}</p>;
