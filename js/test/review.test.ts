import { expect, test } from "vitest";
import type { Assets, Finding } from "../src/review/state";
import { accounts, costliest, next, previous, startOf } from "../src/review/story";
import { REVIEW_WORDS } from "../src/words";

const turn = (before: number, after: number, more: Partial<Finding> = {}): Finding => ({
  ...{
    before,
    after,
    luck: 0,
    missed: 0,
    accuracy: 100,
    grade: "best",
    better: null,
    reason: null,
  },
  ...more,
});

test("the rounded parts add up, and make the sentence", () => {
  const sum = accounts([turn(12_649, 15_700), turn(14_800, 14_800)], true);
  expect(sum).toEqual({ total: 14_800, expected: 12_600, skill: 3100, luck: -900 });
  const { total, parts } = REVIEW_WORDS.en;
  expect(total(sum.total, true) + parts(sum.skill, sum.luck, true)).toBe(
    "14,800 points: 3,100 better than the tidy bot would play, and 900 of bad luck.",
  );
});

test("the praise says only what is true", () => {
  const { praise } = REVIEW_WORDS.en;
  expect(praise(9, 25, 3)).toBe("You played 9 of 25 turns well, and made a chain of three.");
  expect(praise(9, 25, 1)).toBe("You played 9 of 25 turns well.");
  expect(praise(0, 1, 0)).toBe("You played one turn.");
});

test("only sure misses are among the costliest", () => {
  const misses = [100, 900, 300, 200, 400].map((missed) =>
    turn(0, 0, { missed, grade: missed === 900 ? "unsure" : "slip" }),
  );
  expect(costliest(misses)).toEqual([4, 2, 3]);
});

test("the played line leads to the next turn, and a better one nowhere", () => {
  const assets: Assets = {
    turns: [1, 2].map((deal) => ({ deal, moves: [[0, 1]] })),
    findings: {
      judge: "tidy",
      stage: "full",
      accuracy: 100,
      longestChain: 0,
      takeaway: null,
      turns: [turn(0, 0, { better: [[1, 0]] }), turn(0, 0)],
      caveats: [],
    },
  };
  const end = { ...startOf(0), step: 1 };
  expect(next(assets, end)).toEqual(startOf(1));
  expect(previous(assets, startOf(1))).toEqual(end);
  expect(next(assets, { ...end, line: "better" })).toBeUndefined();
});
