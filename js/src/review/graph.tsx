// The game's value, turn by turn, with a slider laid over it for pointers, keys and screen readers.
import { ICONS, IconButton } from "../kit/controls";
import type { Finding, Review } from "./state";
import { costliest, isMistake, next, previous, roughly, startOf } from "./story";

export function Graph({ review }: { review: Review }) {
  const { turns, findings, place, words, go } = review;
  const finding = findings?.turns[place.turn];
  const spoken = [words.deal(turns[place.turn]?.deal ?? 0), finding && words.grades[finding.grade]];
  return (
    <div class="review-graph coinrush-card">
      <div class="review-plot" style={{ "--turns": turns.length }}>
        <i class="review-cursor" style={{ left: `${(100 * place.turn) / turns.length}%` }} />
        {findings && <Curve review={review} turns={findings.turns} />}
        <input
          type="range"
          data-action="seek"
          min={0}
          max={turns.length - 1}
          value={place.turn}
          aria-label={words.graph}
          aria-valuetext={spoken.filter(Boolean).join(", ")}
          onInput={({ currentTarget }) => go(startOf(currentTarget.valueAsNumber))}
        />
      </div>
      <p class="review-key" aria-hidden="true">
        <span>{words.graph}</span>
        <span data-part="luck">{words.luck}</span>
        <span data-part="skill">{words.yourMoves}</span>
        <span data-part="missed">{words.lines.better}</span>
      </p>
      <PlaybackButtons review={review} />
    </div>
  );
}

function Curve({ review, turns }: { review: Review; turns: readonly Finding[] }) {
  const ranked = costliest(turns);
  const withinReach = (index: number) => (turns[index]?.after ?? 0) + (turns[index]?.missed ?? 0);
  const values = [...turns.flatMap((it) => [it.before, it.after]), ...ranked.map(withinReach)];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const x = (turn: number) => (100 * turn) / turns.length;
  const y = (value: number) => (high === low ? 50 : 88 - (80 * (value - low)) / (high - low));
  const point = (turn: number, value: number) => `${x(turn)},${y(value)}`;
  const steps = turns.map(({ before, after, luck }, index) => ({
    from: point(index, before - luck),
    dealt: point(index + 0.5, before),
    to: point(index + 1, after),
  }));
  const expected = turns[0]?.before ?? 0;
  const outline = steps.map(({ from, dealt, to }) => `${from} ${dealt} ${to}`).join(" ");
  return (
    <>
      <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
        <path class="review-area" d={`M0,100 L${outline} L100,100`} />
        <path class="review-expected" d={`M0,${y(expected)} H100`} />
        {ranked.map((index) => (
          <path
            data-part="missed"
            d={`M${steps[index]?.dealt} L${point(index + 1, withinReach(index))}`}
          />
        ))}
        <path data-part="luck" d={steps.map(({ from, dealt }) => `M${from} L${dealt}`).join("")} />
        <path data-part="skill" d={steps.map(({ dealt, to }) => `M${dealt} L${to}`).join("")} />
      </svg>
      <small
        class="review-level"
        data-side={y(expected) < 30 ? "below" : "above"}
        style={{ top: `${y(expected)}%` }}
      >
        {review.words.expected(roughly(expected))}
      </small>
      {turns.map(
        (turn, index) =>
          isMistake(turn) && (
            <b
              class="review-mark"
              aria-hidden="true"
              data-grade={turn.grade}
              style={{ left: `${x(index + 0.75)}%`, top: `${y((turn.before + turn.after) / 2)}%` }}
            >
              {ranked.includes(index) && ranked.indexOf(index) + 1}
            </b>
          ),
      )}
    </>
  );
}

function PlaybackButtons({ review }: { review: Review }) {
  const { place, words, isPlaying, go, play } = review;
  const [back, forward] = [previous(review, place), next(review, place)];
  const again = place.line === "played" ? startOf(0) : { ...place, step: 0 };
  const toggle = () => play(isPlaying ? undefined : forward ? place : again, "game");
  const playing = isPlaying ? "pause" : "play";
  return (
    <div class="review-transport">
      <IconButton
        name="step_back"
        icon={ICONS.back}
        label={words.stepBack}
        act={back ? () => go(back) : false}
        data-repeats
      />
      <IconButton name="play_pause" icon={ICONS[playing]} label={words[playing]} act={toggle} />
      <IconButton
        name="step_forward"
        icon={ICONS.forward}
        label={words.stepForward}
        act={forward ? () => go(forward) : false}
        data-repeats
      />
    </div>
  );
}
