// What goes into each of the two charts.

import type { ForecastWords } from "../words";
import { type Drawing, roundTicks, type Series } from "./chart";
import type { Outlook, Point, State } from "./state";

const LOWEST_TOP = 100;
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

const byDeal = (values: readonly number[]) =>
  values.map((value, index): Point => [index + 1, value]);

/** Back to front. Under the default rules, the two would be the same. */
function outlooks({ outlook, baseline, isDefault }: State): [string, Outlook][] {
  if (!outlook) return [];
  const behind: [string, Outlook][] = baseline && !isDefault ? [["baseline", baseline]] : [];
  return [...behind, ["current", outlook]];
}

/** The axis grows with a game that outlasts the bot's, except while a slider needs the room. */
function dealsShown({ player, maxDeals, isPreview }: State): number {
  if (!player || isPreview || player.deal <= maxDeals) return maxDeals;
  const step = 2 * 10 ** Math.floor(Math.log10(player.deal / 2));
  return Math.ceil(player.deal / step) * step;
}

export function scoreDrawing(state: State, words: ForecastWords): Drawing {
  const { player } = state;
  const maxDeals = dealsShown(state);
  const series: Series[] = outlooks(state).flatMap(([name, { low, median, high }]) => [
    { name, points: byDeal(high), floor: byDeal(low) },
    { name, points: byDeal(median) },
  ]);
  const points = player?.points.filter(([deal]) => deal <= maxDeals);
  if (points) series.push({ name: "player", points });
  const tops = series.map(({ points }) => points.at(-1)?.[1] ?? 0);
  return {
    title: words.score,
    detail: words.scoreDetail,
    description: words.scoreChart,
    dealLabel: words.deal,
    maxDeals,
    ticks: roundTicks(Math.max(LOWEST_TOP, ...tops)),
    format: compact.format,
    series,
    dot: player && player.deal <= maxDeals ? [player.deal, player.score] : undefined,
  };
}

/** The curves stop at the cap, at the height of the games that were still going. */
export function survivalDrawing(state: State, words: ForecastWords): Drawing {
  const { player, maxDeals, outlook } = state;
  // The end that a deal limit brings lies past the axis.
  const curve = ({ alive }: Outlook) => byDeal(alive.slice(0, maxDeals));
  const series: Series[] = outlooks(state).map(([name, it]) => ({ name, points: curve(it) }));
  if (outlook) {
    const floor = curve(outlook).map(([deal]): Point => [deal, 0]);
    series.unshift({ name: "current faint", points: curve(outlook), floor });
  }
  const peers = player && outlook?.alive[Math.max(0, player.deal - 1)];
  return {
    title: words.alive,
    detail: "",
    description: words.aliveChart,
    dealLabel: words.deal,
    maxDeals,
    ticks: [0, 0.25, 0.5, 0.75, 1],
    format: (share) => `${share * 100}%`,
    series,
    dot:
      player && player.deal <= maxDeals && typeof peers === "number"
        ? [player.deal, peers]
        : undefined,
  };
}
