import { expect, test } from "vitest";
import { coinGroups, frontGroup, predictSlots, room } from "../src/rush/input/prediction";

const board = { slots: [[1, 2, 2, 2], [1, 1, 1, 1, 1, 1], [], []], capacity: 8, unlocked: 3 };
const move = (source: number, target: number) => ({ kind: "move", source, target }) as const;

test("runs are listed back to front", () => {
  expect(coinGroups([1, 2, 2, 1]).map(({ tier, count }) => [tier, count])).toEqual([
    [1, 1],
    [2, 2],
    [1, 1],
  ]);
  expect(frontGroup([])).toBeUndefined();
});

test("a slot above a lowered capacity has no room", () => {
  expect(room([1, 1, 1], 2)).toBe(0);
});

test("as much of a run moves as fits", () => {
  expect(predictSlots(board, [move(0, 1)])).toEqual([[1, 2], [1, 1, 1, 1, 1, 1, 2, 2], [], []]);
});

test("unanswered moves build on each other, and leave the state alone", () => {
  const predicted = predictSlots(board, [move(0, 2), { kind: "deal" }, move(0, 1)]);
  expect(predicted).toEqual([[], [1, 1, 1, 1, 1, 1, 1], [2, 2, 2], []]);
  expect(board.slots[0]).toEqual([1, 2, 2, 2]);
});

test("a move that the table of tiers bars moves nothing", () => {
  const strict = { ...board, mayStack: ["111", "101"] };
  expect(predictSlots(strict, [move(0, 1)])).toEqual(board.slots);
  expect(predictSlots(strict, [move(0, 2)])[2]).toEqual([2, 2, 2]);
});

test("a move from an empty slot or to a locked one moves nothing", () => {
  expect(predictSlots(board, [move(2, 0), move(0, 3)])).toEqual(board.slots);
});
