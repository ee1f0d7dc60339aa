import { expect, test, vi } from "vitest";
import { Director } from "../src/rush/motion/director";
import { Rolls } from "../src/rush/motion/rolls";
import { Wells } from "../src/rush/motion/wells";
import { coinCentre } from "../src/rush/scene/layout";
import type { GameEvent } from "../src/rush/state";

const roll = (tier: number, count: number) => new Array(count).fill(tier);
const merged = (slot: number, tier: number, step: number): GameEvent => ({
  ...{ kind: "Merged", slot, index: 0, tier, count: 10, minted: 2 },
  ...{ step, points: 100, multiplier: step },
});
const BEFORE = { slots: [roll(1, 9), roll(2, 8), [1]], unlocked: 5 };
const AFTER = { slots: [[], [3, 3], []], unlocked: 5 };
const CHAIN: GameEvent[] = [
  { kind: "Moved", source: 2, target: 0, tier: 1, count: 1 },
  merged(0, 1, 1),
  { kind: "Flew", source: 0, index: 0, target: 1, tier: 2, count: 2 },
  merged(1, 2, 2),
];

function playing() {
  const rolls = new Rolls();
  const [onMerged, onSettled, other] = [vi.fn(), vi.fn(), vi.fn()];
  const cues = {
    onMerged,
    onSettled,
    onDealt: other,
    onMovesSaved: other,
    onLanded: other,
    onLevel: other,
    onUnlocked: other,
  };
  const director = new Director(rolls, new Wells(), cues);
  director.cut(BEFORE);
  director.play(CHAIN, AFTER, 0);
  return { director, rolls, onMerged, onSettled, shown: () => rolls.tiers.slice(0, 3) };
}

test("a chain is shown step by step", () => {
  const { director, shown } = playing();
  const seen = new Set<string>();
  for (let now = 0; director.isPlaying; now += 16) {
    seen.add(JSON.stringify(shown()));
    director.advance(now);
  }
  const steps = [
    [roll(1, 10), roll(2, 8), []],
    [[2, 2], roll(2, 8), []],
    [[], roll(2, 10), []],
    AFTER.slots,
  ];
  expect([...seen].map((slots) => JSON.parse(slots))).toEqual(steps);
});

test("it follows the clock, however few frames there are", () => {
  const { director, rolls, shown, onMerged, onSettled } = playing();
  director.advance(5000);
  expect(shown()).toEqual(AFTER.slots);
  expect([onMerged.mock.calls.length, onSettled.mock.calls.length]).toEqual([2, 1]);
  expect(rolls.isMoving(5000)).toBe(false);
});

test("the next action fast-forwards it", () => {
  const { director, shown } = playing();
  director.play(
    [{ kind: "Dealt", slot: 2, tier: 1, count: 2 }],
    { ...AFTER, slots: [[], [3, 3], [1, 1]] },
    50,
  );
  expect(shown()).toEqual([[], [3, 3], [1, 1]]);
});

test("events about coins that are not in the picture still end on the goal", () => {
  const { director, shown } = playing();
  director.cut({ slots: [[4], [], [5, 5]], unlocked: 5 });
  director.play(CHAIN, AFTER, 0);
  director.advance(5000);
  expect(shown()).toEqual(AFTER.slots);
});

test.each([
  [1, 1],
  [3, 2],
  [4, 1],
  [4, 4],
])("of %i new coins, %i fly", (minted, count) => {
  const { director, shown } = playing();
  const left = roll(2, minted - count);
  director.cut({ slots: [roll(1, 10), roll(2, 10 - count)], unlocked: 5 });
  const events = [
    { ...merged(0, 1, 1), minted },
    { kind: "Flew", source: 0, index: left.length, target: 1, tier: 2, count },
    { ...merged(1, 2, 2), minted },
  ] as GameEvent[];
  director.play(events, { slots: [left, roll(3, minted)], unlocked: 5 }, 0);
  const seen = new Set<string>();
  for (let now = 0; director.isPlaying; now += 16) {
    seen.add(JSON.stringify(shown()));
    director.advance(now);
  }
  expect([...seen].map((slots) => JSON.parse(slots))).toEqual([
    [roll(2, minted), roll(2, 10 - count), []],
    [left, roll(2, 10), []],
    [left, roll(3, minted), []],
  ]);
});

test("ghost coins stand where the deal lands, follow a move, and give way to the deal", () => {
  const { director, rolls } = playing();
  const ghosts = (now: number) =>
    rolls
      .poses(now)
      .filter(({ opacity }) => opacity < 1)
      .map(({ tier, position }) => [tier, position]);
  const at = (index: number) => [3, coinCentre(0, index, 10)];
  director.cut({ slots: [[1], [2]], unlocked: 5, nextDeal: [[0, 3, 2]] });
  expect(ghosts(1000)).toEqual([at(2), at(1)]);
  rolls.carry(1, 0, 1, 0, "hop", 1000);
  expect(ghosts(2000)).toEqual([at(3), at(2)]);
  const deal: GameEvent[] = [
    { kind: "DealStarted", number: 2 },
    { kind: "Dealt", slot: 0, tier: 3, count: 2 },
  ];
  director.play(deal, { slots: [[1, 2, 3, 3]], unlocked: 5, nextDeal: [[1, 1, 1]] }, 2000);
  expect(rolls.nextDeal).toBeUndefined();
  director.advance(3000);
  expect(ghosts(4000)).toEqual([[1, coinCentre(1, 0, 10)]]);
});
