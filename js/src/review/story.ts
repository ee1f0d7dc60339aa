// What a review's numbers add up to, and the order in which its positions are shown.
import type { Assets, Finding, Moves, Place } from "./state";

/** Rounds an estimate to tens or hundreds, so that it doesn't look exact. */
export function roughly(points: number): number {
  const unit = Math.abs(points) < 95 ? 10 : 100;
  return Math.round(points / unit) * unit || 0;
}

/** A share in whole percents. */
export const percent = (share: number) => Math.round(100 * share) || 0;

export const totalLuck = (turns: readonly Finding[]) =>
  roughly(turns.reduce((sum, turn) => sum + turn.luck, 0));

/** Whether the game is still in its first turn, with no move made. */
export const isUnplayed = ({ turns }: Assets) => turns.length === 1 && turns[0]?.moves.length === 0;

export const wentWell = ({ grade }: Finding) => grade === "best" || grade === "good";
export const isMistake = (turn: Finding) => !wentWell(turn) && turn.grade !== "unsure";

/** The indices of the three turns that surely cost most, costliest first. */
export function costliest(turns: readonly Finding[]): number[] {
  return [...turns.entries()]
    .filter(([, turn]) => isMistake(turn))
    .sort(([, a], [, b]) => b.missed - a.missed)
    .slice(0, 3)
    .map(([index]) => index);
}

export function movesAt({ turns, findings }: Assets, { turn, line }: Place): Moves {
  return (line === "played" ? turns[turn]?.moves : findings?.turns[turn]?.better) ?? [];
}

export const startOf = (turn: number): Place => ({ turn, line: "played", step: 0 });

/** The place one step on. A better line ends with its last move, since no deal followed it. */
export function next(assets: Assets, place: Place): Place | undefined {
  if (place.step < movesAt(assets, place).length) return { ...place, step: place.step + 1 };
  const goesOn = place.line === "played" && place.turn + 1 < assets.turns.length;
  return goesOn ? startOf(place.turn + 1) : undefined;
}

export function previous(assets: Assets, place: Place): Place | undefined {
  if (place.step > 0) return { ...place, step: place.step - 1 };
  const earlier = assets.turns[place.turn - 1];
  return earlier && { ...startOf(place.turn - 1), step: earlier.moves.length };
}
