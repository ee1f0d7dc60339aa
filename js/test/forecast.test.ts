import { expect, test } from "vitest";
import { roundTicks, scorePlot, survivalPlot } from "../src/forecast/charts";
import type { Outlook, Prospect, State } from "../src/forecast/python.generated";
import { summarise } from "../src/forecast/summary";
import { FORECAST_WORDS } from "../src/words";

function outlook(score: number, alive: number[], games = 1000): Outlook {
  const median = alive.map(() => score);
  return { games, alive, median, low: median, high: median };
}

const prospect = (outlook: Outlook | null, baseline: Outlook | null = null): Prospect => ({
  ...{ isBehind: false, needsLab: null, problem: null },
  outlook,
  baseline,
});

test.each([
  [
    outlook(1500, [1, 0.6, 0]),
    outlook(2000, [1, 0.2, 0]),
    "1,500 (−25% vs Rush) in 2 deals (was 1) · 1,000 games",
  ],
  [outlook(50, [1, 1, 0.999]), outlook(0, [1, 0, 0]), "50 in 3+ deals (was 1) · 1,000 games"],
  [
    outlook(900, [1, 0, 0]),
    outlook(300, [1, 0, 0], 12),
    "900 (≈ +200% vs Rush) in 1 deal · 1,000 games",
  ],
  [outlook(900, [1, 1, 0], 1), outlook(300, [1, 0, 0]), "900 in 2 deals · 1 game"],
  [outlook(900, [1], 0), null, "is playing…"],
])("the summary says no more than the games show (%#)", (current, baseline, sentence) => {
  const state = { comparison: { preset: { en: "Rush" } } } as unknown as State;
  expect(summarise(prospect(current, baseline), state, "en")).toBe(sentence);
});

test.each([100, 101, 499, 20_010, 76_200, 3e12])("a few ticks reach %d", (most) => {
  const ticks = roundTicks(most);
  expect(ticks.length).toBeLessThanOrEqual(6);
  expect(ticks.at(-1)).toBeGreaterThanOrEqual(most);
  expect(ticks.at(-2)).toBeLessThan(most);
});

test.each([
  [100, false, 100],
  [101, false, 120],
  [201, false, 400],
  [201, true, 100],
])("a player at deal %d (previewing: %s) gets an axis to %d", (deal, isPreview, axis) => {
  const now = [deal, 9000];
  const player = { points: [[1, 0], now], deal, score: 9000 };
  const plot = scorePlot(
    { maxDeals: 100, isPreview, player, beginner: prospect(null) } as State,
    FORECAST_WORDS.en,
  );
  expect(plot.lastX).toBe(axis);
  expect(plot.series[0]?.points.at(-1)).toEqual(isPreview ? [1, 0] : now);
  expect(plot.dot).toEqual(isPreview ? undefined : now);
});

test("games that reach a deal limit are finished, and the curve ends there", () => {
  const beginner = prospect(outlook(700, [1, 0.9, 0.8, 0]));
  const state = { maxDeals: 3, beginner } as State;
  expect(summarise(beginner, state, "en")).toBe("700 in 3 deals · 1,000 games");
  expect(survivalPlot(state, FORECAST_WORDS.en).series.at(-1)?.points.at(-1)).toEqual([3, 0.8]);
});

test.each([
  [[1, 1, 0, 0], 1, 2],
  [[1, 1, 0.01, 0], 1, 4],
  [[1, 1, 0, 0], 3, 4],
])("with %j alive and a player at deal %d, both axes end at %d", (alive, deal, axis) => {
  const [player, beginner] = [{ points: [], deal, score: 0 }, prospect(outlook(700, alive))];
  const state = { maxDeals: 4, beginner, player } as unknown as State;
  const ends = [scorePlot, survivalPlot].map((plot) => plot(state, FORECAST_WORDS.en).lastX);
  expect(ends).toEqual([axis, axis]);
});
