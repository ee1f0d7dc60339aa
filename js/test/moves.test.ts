import { expect, test } from "vitest";
import {
  chainLength,
  isEveryMoveBarred,
  obstacleTo,
  obstacleToLifting,
} from "../src/rush/input/moves";

const state = { targets: ["0eFX", "EEEE", "0000", "10F0"] };

test("a hex digit is a legal move, and the length of its chain", () => {
  expect(obstacleTo(state, 0, 1)).toBeUndefined();
  expect([chainLength(state, 0, 1), chainLength(state, 3, 0)]).toEqual([14, 1]);
});

test("a capital is an illegal move, even where it could be read as a hex digit", () => {
  expect(obstacleTo(state, 0, 2)).toMatchObject({ reason: "full", slot: 2 });
  expect(obstacleTo(state, 0, 3)).toMatchObject({ reason: "barred", slot: 3 });
  expect([chainLength(state, 0, 2), chainLength(state, 1, 0)]).toEqual([0, 0]);
});

test("a run that can't be lifted gives its own slot as the obstacle", () => {
  expect(obstacleToLifting(state, 0)).toBeUndefined();
  expect(obstacleTo(state, 1, 2)).toMatchObject({ reason: "empty", slot: 1 });
  expect(obstacleToLifting({ targets: ["N"] }, 0)?.reason).toBe("noMoves");
});

test("a slot that the table doesn't list is locked", () => {
  expect(obstacleToLifting(state, 4)).toMatchObject({ reason: "locked", slot: 4 });
  expect(obstacleTo(state, 0, 9)).toMatchObject({ reason: "locked", slot: 9 });
});

test("every move is barred only if one is, and none is legal", () => {
  const tables = [
    ["0X", "F0"],
    ["0X", "00"],
    ["0F", "F0"],
  ];
  expect(tables.map((targets) => isEveryMoveBarred({ targets }))).toEqual([true, false, false]);
});
