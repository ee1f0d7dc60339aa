// What a review opens on: the accuracy, what went well, one takeaway, and the turns that cost most.
import type { Findings, Review } from "./state";
import { costliest, isUnplayed, percent, startOf, wentWell } from "./story";

export function Headline({ review, trouble }: { review: Review; trouble: string }) {
  const { findings, words } = review;
  if (isUnplayed(review) && !trouble) {
    return (
      <div class="review-headline">
        <h2 tabIndex={-1}>{words.unplayed}</h2>
      </div>
    );
  }
  return (
    <div class="review-headline" aria-live="polite">
      {findings ? (
        <Summary review={review} findings={findings} />
      ) : (
        <h2 tabIndex={-1} data-busy={!trouble}>
          {trouble ? words.title : words.working}
        </h2>
      )}
      {(trouble || !findings) && (
        <p data-trouble={Boolean(trouble)}>{trouble || words.firstTime}</p>
      )}
    </div>
  );
}

/** The score at the player's own scale: by the next medal, or as a share of an expert's. */
function standing({ score, nextMedal, expected }: Findings, words: Review["words"]): string {
  if (nextMedal) return words.toMedal(score, nextMedal.score - score, nextMedal.name);
  return expected ? words.ofExpert(score, percent(score / expected)) : words.points(score);
}

function Summary({ review: { state, words }, findings }: { review: Review; findings: Findings }) {
  const { accuracy, turns, longestChain, takeaway, judge, stage, caveats } = findings;
  const isApproximate = stage !== "full";
  const notes = [
    words.judgedBy[judge],
    isApproximate && (state.isWorking ? words.lookingCloser : words.quickLook),
    ...caveats.map((caveat) => words.caveats[caveat]),
  ];
  return (
    <div class="review-summary">
      <p class="review-accuracy" style={{ "--accuracy": `${accuracy}%` }}>
        <b>{`${isApproximate ? "≈" : ""}${Math.round(accuracy)}`}</b>
        <small>{words.accuracy}</small>
      </p>
      <h2 tabIndex={-1}>
        {standing(findings, words)}{" "}
        {words.praise(turns.filter(wentWell).length, turns.length, longestChain)}
      </h2>
      {takeaway && (
        <p>
          <b>{words.nextTime}</b>
          {words.takeaways[takeaway.kind]} {words.inTurns(takeaway.count)}
        </p>
      )}
      <small>{notes.filter(Boolean).join(" ")}</small>
    </div>
  );
}

export function Costliest({ review }: { review: Review }) {
  const { findings, turns, place, words, go } = review;
  if (!findings || isUnplayed(review)) return <div class="review-costliest" />;
  const ranked = costliest(findings.turns);
  const none = findings.stage === "estimated" ? words.checking : words.flawless;
  return (
    <div class="review-costliest">
      <p>{ranked.length > 0 ? words.costliest : none}</p>
      {ranked.map((index, rank) => (
        <button
          type="button"
          data-action={`costly_${rank + 1}`}
          aria-pressed={place.turn === index}
          onClick={() => go(startOf(index))}
        >
          <span>
            <b class="review-mark" aria-hidden="true">
              {rank + 1}
            </b>
            {words.deal(turns[index]?.deal ?? 0)}
          </span>
          <b>{words.loss(percent(findings.turns[index]?.missed ?? 0))}</b>
        </button>
      ))}
    </div>
  );
}
