// The card of scores: points, level, the moves and deals that are left, and a City Tour goal.
import { useRef } from "preact/hooks";
import { Stars } from "../../kit/controls";
import { goalText } from "../../words";
import { predictMovesLeft } from "../input/prediction";
import type { RunProgress } from "../state";
import { useHud } from "./context";
import { challengeName } from "./wording";

/** With this many deals left or fewer, their count stands out. */
const FEW_DEALS = 3;

/** What merges earn. */
export interface Gains {
  points: number;
  moves: number;
}

/** The gains in `toCome` are left out until their merges have been animated. */
export function Scores({ toCome }: { toCome: Gains }) {
  const { state, words } = useHud();
  const { run, play } = state;
  const shown = useFrozen(state, toCome.points > 0);
  // After the merges per level are lowered, progress may exceed them until the next merge.
  const needed = Math.max(shown.mergesPerLevel, shown.progress + 1);
  const title = challengeName(play, words);
  return (
    <div class={`coinrush-scores coinrush-card ${run ? "coinrush-in-run" : ""}`}>
      {run && <Goal run={run} />}
      {play?.challenge && (
        <p class="coinrush-challenge" dir="auto" title={title}>
          {play.daily === "practice" ? `${words.daily.practiceTag} · ${title}` : title}
        </p>
      )}
      <Stat name="score" label={words.score} value={words.number(state.score - toCome.points)} />
      {/* A run sets no best score, and its threshold differs from stage to stage. */}
      {play && (
        <Stat
          name="best"
          label={run ? words.mergeAt : words.best}
          value={run ? state.threshold : words.number(shown.play?.best ?? 0)}
        />
      )}
      <Stat name="level" label={words.level} value={shown.level} />
      <p class="coinrush-merges">{words.mergesOf(shown.progress, needed)}</p>
      <ProgressBar label={words.nextLevel} value={shown.progress} max={needed} />
      {(state.moveLimit !== null || state.dealsLeft !== null) && (
        <Limits movesToCome={toCome.moves} />
      )}
    </div>
  );
}

const Stat = ({ name, label, value }: { name: string; label: string; value: string | number }) => (
  <p class={`coinrush-${name}`}>
    <span>{label}</span> <b data-stat={name}>{value}</b>
  </p>
);

export const ProgressBar = ({
  label,
  value,
  max,
}: {
  label: string;
  value: number;
  max: number;
}) => (
  <div
    class="coinrush-bar"
    role="progressbar"
    aria-label={label}
    aria-valuenow={value}
    aria-valuemax={max}
  >
    <div style={{ scale: `${value / max} 1` }} />
  </div>
);

/** A City Tour run's goal, and the stars that are still in reach. */
function Goal({ run }: { run: RunProgress }) {
  const { state, words, shell, isCaughtUp } = useHud();
  const { goal } = run;
  const progress = useFrozen(Math.min(run.progress, goal.count), !isCaughtUp && run.progress > 0);
  const percent = `${Math.floor((100 * progress) / goal.count)}%`;
  const text = goalText(goal, shell.language);
  return (
    <div class="coinrush-goal">
      <p class="coinrush-goal-text">{text}</p>
      <b data-stat="progress">{goal.kind === "score" ? percent : `${progress}/${goal.count}`}</b>
      <ProgressBar label={text} value={progress} max={goal.count} />
      <span>{words.movesOf(state.moves, run.starMoves)}</span>
      <Stars count={run.stars} />
    </div>
  );
}

/** A pip for each of the turn's moves, a badge for its extra moves, and `note` or the deals. */
export function Limits({ movesToCome, note }: { movesToCome: number; note?: string }) {
  const { state, link, words } = useHud();
  const { moveLimit, dealsLeft, deals, over } = state;
  const left = over ? 0 : Math.max(0, (predictMovesLeft(state, link.pending) ?? 0) - movesToCome);
  const isDealing = link.pending.some(({ kind }) => kind === "deal");
  const earned = isDealing ? 0 : Math.max(0, (state.extraMoves ?? 0) - movesToCome);
  // The pips go first, so that the badge stays in sight for as long as it can.
  const extra = Math.min(left, earned);
  const isFew = dealsLeft !== null && dealsLeft <= FEW_DEALS;
  return (
    <div class="coinrush-turn">
      {moveLimit !== null && (
        <>
          <span>{words.turn.label}</span>
          <div class="coinrush-pips" role="img" aria-label={words.turn.moves(left, extra)}>
            {Array.from({ length: moveLimit }, (_, index) => (
              <i data-spent={index >= left - extra || undefined} />
            ))}
            {/* A new key makes the badge pop again. */}
            {extra > 0 && <b key={`${deals} ${earned}`} class="coinrush-extra">{`+${extra}`}</b>}
          </div>
        </>
      )}
      <span data-stat="deals" class={isFew ? "coinrush-few" : undefined}>
        {note ??
          (dealsLeft === null ? deals > 0 && words.turn.deal(deals) : words.turn.deals(dealsLeft))}
      </span>
    </div>
  );
}

/** `value`, or while `isFrozen` its last value before that. Figures wait so for their animation. */
export function useFrozen<Value>(value: Value, isFrozen: boolean): Value {
  const kept = useRef(value);
  if (!isFrozen) kept.current = value;
  return kept.current;
}
