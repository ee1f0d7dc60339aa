import { expect, test } from "vitest";
import { roundTicks, scorePlot, survivalPlot } from "../src/forecast/charts";
import type { Outlook, State } from "../src/forecast/python.generated";
import { summarise } from "../src/forecast/summary";
import { FORECAST_WORDS } from "../src/words";

function outlook(score: number, alive: number[], games = 1000): Outlook {
  const median = alive.map(() => score);
  return { games, alive, median, low: median, high: median };
}

test.each([
  [
    outlook(1500, [1, 0.6, 0]),
    outlook(2000, [1, 0.2, 0]),
    "1,000 games: median score 1,500 (−25% vs default), median length 2 deals (default 1).",
  ],
  [
    outlook(50, [1, 1, 0.999]),
    outlook(0, [1, 0, 0]),
    "1,000 games: median score 50 by deal 3 (default 0); 999 still playing.",
  ],
  [
    outlook(900, [1, 0, 0]),
    outlook(300, [1, 0, 0], 100),
    "1,000 games: median score 900 (the default is still being played), median length 1 deal.",
  ],
  [
    outlook(0, [1, 0, 0], 10),
    null,
    "First 10 games: median score 0 (the default is still being played), median length 1 deal.",
  ],
])("the summary gives no length that the cap hides (%#)", (current, baseline, sentence) => {
  const state = { games: 1000, maxDeals: 3, isDefault: false, baseline } as State;
  expect(summarise(current, state, FORECAST_WORDS.en)).toBe(sentence);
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
  const plot = scorePlot({ maxDeals: 100, isPreview, player } as State, FORECAST_WORDS.en);
  expect(plot.lastX).toBe(axis);
  expect(plot.series[0]?.points.at(-1)).toEqual(isPreview ? [1, 0] : now);
  expect(plot.dot).toEqual(isPreview ? undefined : now);
});

test("games that reach a deal limit are finished, and the curve ends there", () => {
  const current = outlook(700, [1, 0.9, 0.8, 0]);
  const limited = { games: 1000, maxDeals: 3, isDefault: true, outlook: current };
  const state = { ...limited, rules: { dealLimit: 3 } } as unknown as State;
  expect(summarise(current, state, FORECAST_WORDS.en)).toBe(
    "1,000 games: median score 700; 800 get all 3 deals.",
  );
  expect(survivalPlot(state, FORECAST_WORDS.en).series.at(-1)?.points.at(-1)).toEqual([3, 0.8]);
});
