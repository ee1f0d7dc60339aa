// Reads Python's table of moves, `state.targets`. The view knows no rule of its own.
import type { BoardState } from "../state";

/** The table's letters for an illegal move, as in coinrush_widget/rush/widget/state.py. */
const REASONS = { E: "empty", N: "noMoves", F: "full", X: "barred" } as const;

/** Why a move is illegal, and the slot that the reason is about. */
export interface Obstacle {
  reason: (typeof REASONS)[keyof typeof REASONS] | "locked";
  slot: number;
  source: number;
}

type Table = Pick<BoardState, "targets">;

/** Why the front run of `source` can't be lifted, if it can't. */
export function obstacleToLifting(state: Table, source: number): Obstacle | undefined {
  return obstacleAt(state, source, source);
}

/** Why the front run of `source` can't go to `target`, if it can't. */
export function obstacleTo(state: Table, source: number, target: number): Obstacle | undefined {
  return obstacleToLifting(state, source) ?? obstacleAt(state, source, target);
}

/** How many merges in a row a move sets off. It is 0 for an illegal move. */
export function chainLength(state: Table, source: number, target: number): number {
  const mark = state.targets[source]?.[target];
  return mark === undefined || mark in REASONS ? 0 : Number.parseInt(mark, 16);
}

/** Whether some moves are barred, and no other is legal. */
export function isEveryMoveBarred({ targets }: Table): boolean {
  const marks = targets.flatMap((row, source) => [...row].filter((_, slot) => slot !== source));
  return marks.includes("X") && marks.every((mark) => mark in REASONS);
}

function obstacleAt({ targets }: Table, source: number, slot: number): Obstacle | undefined {
  const mark = targets[source]?.[slot];
  // The table lists only the open slots.
  const reason = mark === undefined ? "locked" : REASONS[mark as keyof typeof REASONS];
  return reason && { reason, slot, source };
}
