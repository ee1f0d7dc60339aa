// What goes into each of the two charts.
import { type Drawing, roundTicks, type Series } from "./chart";
import type { Outlook, Point, State } from "./state";
import type { Words } from "./text";

const LOWEST_TOP = 100;
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

const byDeal = (values: number[]) => values.map((value, index): Point => [index + 1, value]);

/** Back to front. Under the default rules, the two would be the same. */
function outlooks({ outlook, baseline, isDefault }: State): [string, Outlook][] {
  if (!outlook) return [];
  const behind: [string, Outlook][] = baseline && !isDefault ? [["baseline", baseline]] : [];
  return [...behind, ["current", outlook]];
}

export function scoreDrawing(state: State, words: Words): Drawing {
  const { player, maxDeals } = state;
  const series: Series[] = outlooks(state).flatMap(([name, { low, median, high }]) => [
    { name, points: byDeal(high), floor: byDeal(low) },
    { name, points: byDeal(median) },
  ]);
  if (player) series.push({ name: "player", points: player.points });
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
export function survivalDrawing(state: State, words: Words): Drawing {
  const { player, maxDeals, outlook } = state;
  const series: Series[] = outlooks(state).map(([name, it]) => ({
    name,
    points: byDeal(it.alive),
  }));
  if (outlook) {
    const floor = byDeal(outlook.alive.map(() => 0));
    series.unshift({ name: "current faint", points: byDeal(outlook.alive), floor });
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
    dot: player && typeof peers === "number" ? [player.deal, peers] : undefined,
  };
}
