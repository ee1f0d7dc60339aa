// What a review opens on: the game in a sentence, and the turns that cost most.
import type { Review } from "./state";
import { accounts, costliest, roughly, startOf } from "./story";

export function Headline({ review, trouble }: { review: Review; trouble: string }) {
  const { findings, words } = review;
  const isFinal = !findings?.caveats.includes("unfinished");
  const sum = findings && accounts(findings.turns, isFinal);
  const best = findings?.turns.filter(({ grade }) => grade === "best").length ?? 0;
  const details = findings && [
    words.bestTurns(best, findings.turns.length),
    ...findings.caveats.map((caveat) => words.caveats[caveat]),
  ];
  return (
    <div class="review-headline" aria-live="polite">
      <h2 tabIndex={-1} data-busy={!sum && !trouble}>
        {sum ? <b>{words.total(sum.total, isFinal)}</b> : trouble ? words.title : words.working}
        {sum && words.parts(sum.skill, sum.luck)}
      </h2>
      <p data-trouble={Boolean(trouble)}>{trouble || (details?.join(" ") ?? words.firstTime)}</p>
    </div>
  );
}

export function Costliest({ review }: { review: Review }) {
  const { findings, turns, place, words, go } = review;
  if (!findings) return <div class="review-costliest" />;
  const ranked = costliest(findings.turns);
  return (
    <div class="review-costliest">
      <p>{ranked.length > 0 ? words.costliest : words.flawless}</p>
      {ranked.map((index, rank) => (
        <button
          type="button"
          data-action={`costly_${rank + 1}`}
          aria-pressed={place.turn === index}
          onClick={() => go(startOf(index))}
        >
          <span>
            <b class="review-mark" data-grade={findings.turns[index]?.grade} aria-hidden="true">
              {rank + 1}
            </b>
            {words.deal(turns[index]?.deal ?? 0)}
          </span>
          <b>{words.loss(roughly(findings.turns[index]?.missed ?? 0))}</b>
        </button>
      ))}
    </div>
  );
}
