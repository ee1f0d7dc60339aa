// Each turn's accuracy, or each deal's luck, under a slider for pointers, keys and screen readers.
import { ICONS, IconButton } from "../kit/controls";
import type { Finding, Findings, Review } from "./state";
import { costliest, next, previous, startOf, totalLuck, wentWell } from "./story";

export function Graph({ review }: { review: Review }) {
  const { turns, findings, place, words, go, showsLuck } = review;
  const Plot = showsLuck ? LuckBars : AccuracyBars;
  const finding = findings?.turns[place.turn];
  const spoken = [words.deal(turns[place.turn]?.deal ?? 0), finding && words.grades[finding.grade]];
  return (
    <div class="review-graph coinrush-card" data-luck={showsLuck}>
      <div class="review-plot" style={{ "--turns": turns.length }}>
        <i class="review-cursor" style={{ left: `${(100 * place.turn) / turns.length}%` }} />
        {findings && <Plot turns={findings.turns} />}
        <input
          type="range"
          data-action="seek"
          min={0}
          max={turns.length - 1}
          value={place.turn}
          aria-label={showsLuck ? words.luckBars : words.bars}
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
  return (
    <p class="review-key">
      <span>{showsLuck ? words.luckBars : words.bars}</span>
      {showsLuck && <b>{words.totalLuck(totalLuck(findings.turns))}</b>}
      {findings.stage === "full" && (
        <button type="button" data-action="luck" onClick={toggleLuck}>
          {showsLuck ? words.hideLuck : words.showLuck}
        </button>
      )}
    </p>
  );
}

function AccuracyBars({ turns }: { turns: readonly Finding[] }) {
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

function LuckBars({ turns }: { turns: readonly Finding[] }) {
  const most = Math.max(1, ...turns.map(({ luck }) => Math.abs(luck)));
  return (
    <div class="review-bars review-luck" aria-hidden="true">
      {turns.map(({ luck }) => (
        <i data-well={luck > 0} style={{ height: `${(50 * Math.abs(luck)) / most}%` }} />
      ))}
    </div>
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
