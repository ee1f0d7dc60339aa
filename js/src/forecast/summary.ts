// The sentence under the charts, which sums up the forecast.

import type { ForecastWords } from "../words";
import type { Outlook, State } from "./python.generated";

const last = (values: readonly number[]) => values.at(-1) ?? 0;

/** The median number of deals that a game lasts, or null if the cap stopped most games. */
function medianLength({ alive }: Outlook): number | null {
  return last(alive) >= 0.5 ? null : alive.filter((share) => share >= 0.5).length;
}

export function summarise(outlook: Outlook, state: State, words: ForecastWords): string {
  // Compare only once the baseline has as many games as the sentence says were played.
  const isComparable = !state.isDefault && (state.baseline?.games ?? 0) >= outlook.games;
  const baseline = isComparable ? state.baseline : null;
  const dealLimit = state.rules?.dealLimit;
  const finishers = dealLimit ? Math.round((outlook.alive[dealLimit - 1] ?? 0) * outlook.games) : 0;
  const stillPlaying = Math.round(last(outlook.alive) * outlook.games);
  // If most games reach the deal limit, their median length would only repeat it.
  const length = finishers * 2 >= outlook.games ? null : medianLength(outlook);
  const usualLength = !state.isMaster && baseline && medianLength(baseline);
  const parts = [
    words.games(outlook.games, state.games),
    words.median(last(outlook.median)),
    stillPlaying > 0 && words.byDeal(state.maxDeals),
    baseline && state.isMaster && words.tidyScores(last(baseline.median)),
    baseline && !state.isMaster && compare(last(outlook.median), last(baseline.median), words),
    !state.isDefault && !state.isMaster && !baseline && words.comparing,
    length && words.lasts(length),
    length && usualLength && words.usually(usualLength),
    stillPlaying > 0 && words.capped(stillPlaying),
    dealLimit && finishers > 0 && words.finished(finishers, dealLimit),
    words.stop,
  ];
  return parts.filter(Boolean).join("");
}

function compare(score: number, usual: number, words: ForecastWords): string {
  if (usual === 0) return words.usually(usual);
  const percent = Math.round((score / usual - 1) * 100);
  return words.against(`${percent < 0 ? "−" : "+"}${words.number(Math.abs(percent))}%`);
}
