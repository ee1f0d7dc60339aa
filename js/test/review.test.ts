import { expect, test } from "vitest";
import type { Assets, Finding } from "../src/review/state";
import { costliest, next, percent, previous, startOf, totalLuck } from "../src/review/story";
import { REVIEW_WORDS } from "../src/words";

const turn = (more: Partial<Finding> = {}): Finding => ({
  ...{ luck: 0, missed: 0, accuracy: 100, grade: "best", better: null, reason: null },
  ...more,
});

test("a score is told at the player's scale", () => {
  const { toMedal, ofExpert, totalLuck: luckInAll } = REVIEW_WORDS.en;
  expect(toMedal(4400, 11_400, "bronze")).toBe("4,400 points, 11,400 short of bronze.");
  expect(ofExpert(400, percent(0.003))).toBe("400 points, under 1% of an expert's usual score.");
  const luck = totalLuck([turn({ luck: 320 }), turn({ luck: -1249 })]);
  expect(luckInAll(luck)).toBe("In all, the deals cost you about 900.");
});

test("the praise says only what is true", () => {
  const { praise } = REVIEW_WORDS.en;
  expect(praise(9, 25, 3)).toBe("You played 9 of 25 turns well, and made a chain of three.");
  expect(praise(9, 25, 1)).toBe("You played 9 of 25 turns well.");
  expect(praise(0, 1, 0)).toBe("You played one turn.");
});

test("only sure misses are among the costliest", () => {
  const misses = [100, 900, 300, 200, 400].map((missed) =>
    turn({ missed, grade: missed === 900 ? "unsure" : "slip" }),
  );
  expect(costliest(misses)).toEqual([4, 2, 3]);
});

test("the played line leads to the next turn, and a better one nowhere", () => {
  const assets: Assets = {
    turns: [1, 2].map((deal) => ({ deal, moves: [[0, 1]] })),
    findings: {
      judge: "master",
      score: 0,
      expected: null,
      nextMedal: null,
      stage: "full",
      accuracy: 100,
      longestChain: 0,
      takeaway: null,
      turns: [turn({ better: [[1, 0]] }), turn()],
      caveats: [],
    },
  };
  const end = { ...startOf(0), step: 1 };
  expect(next(assets, end)).toEqual(startOf(1));
  expect(previous(assets, startOf(1))).toEqual(end);
  expect(next(assets, { ...end, line: "better" })).toBeUndefined();
});
