// Each turn's accuracy, or the game's value, under a slider for pointers, keys and screen readers.
import { ICONS, IconButton } from "../kit/controls";
import type { Finding, Findings, Review } from "./state";
import { accounts, costliest, next, previous, roughly, startOf, wentWell } from "./story";

export function Graph({ review }: { review: Review }) {
  const { turns, findings, place, words, go, showsLuck } = review;
  const Plot = showsLuck ? Curve : Bars;
  const finding = findings?.turns[place.turn];
  const spoken = [words.deal(turns[place.turn]?.deal ?? 0), finding && words.grades[finding.grade]];
  return (
    <div class="review-graph coinrush-card" data-luck={showsLuck}>
      <div class="review-plot" style={{ "--turns": turns.length }}>
        <i class="review-cursor" style={{ left: `${(100 * place.turn) / turns.length}%` }} />
        {findings && <Plot review={review} turns={findings.turns} />}
        <input
          type="range"
          data-action="seek"
          min={0}
          max={turns.length - 1}
          value={place.turn}
          aria-label={showsLuck ? words.graph : words.bars}
          aria-valuetext={spoken.filter(Boolean).join(", ")}
          onInput={({ currentTarget }) => go(startOf(currentTarget.valueAsNumber))}
        />
      </div>
      {findings && <Key review={review} findings={findings} />}
      <PlaybackButtons review={review} />
    </div>
  );
}

function Key({ review, findings }: { review: Review; findings: Findings }) {
  const { words, showsLuck, toggleLuck } = review;
  const isFinal = !findings.caveats.includes("unfinished");
  const { total, skill, luck } = accounts(findings.turns, isFinal);
  return (
    <p class="review-key">
      {showsLuck ? (
        <>
          <b>{words.total(total, isFinal) + words.parts(skill, luck, findings.judge === "tidy")}</b>
          <span>{words.graph}</span>
          <span data-part="luck">{words.luck}</span>
          <span data-part="skill">{words.yourMoves}</span>
          <span data-part="missed">{words.lines.better}</span>
        </>
      ) : (
        <span>{words.bars}</span>
      )}
      {findings.stage === "full" && (
        <button type="button" data-action="luck" onClick={toggleLuck}>
          {showsLuck ? words.hideLuck : words.showLuck}
        </button>
      )}
    </p>
  );
}

function Bars({ turns }: { review: Review; turns: readonly Finding[] }) {
  const ranked = costliest(turns);
  return (
    <div class="review-bars" aria-hidden="true">
      {turns.map((turn, index) => (
        <i data-well={wentWell(turn)} style={{ height: `${turn.accuracy}%` }}>
          {ranked.includes(index) && <b class="review-mark">{ranked.indexOf(index) + 1}</b>}
        </i>
      ))}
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
          ranked.includes(index) && (
            <b
              class="review-mark"
              aria-hidden="true"
              style={{ left: `${x(index + 0.75)}%`, top: `${y((turn.before + turn.after) / 2)}%` }}
            >
              {ranked.indexOf(index) + 1}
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
