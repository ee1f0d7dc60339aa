// What is drawn while Python has yet to answer. These guesses never allow or refuse anything,
// and Python's answer always replaces them.
import type { BoardState, Intent, NextDeal, Slots } from "../state";

/** Coins of one tier that lie next to each other in a slot. */
export interface CoinGroup {
  tier: number;
  count: number;
}

/** A slot's groups, back to front. */
export function coinGroups(coins: readonly number[] = []): CoinGroup[] {
  const found: CoinGroup[] = [];
  for (const tier of coins) {
    const last = found.at(-1);
    if (last?.tier === tier) last.count += 1;
    else found.push({ tier, count: 1 });
  }
  return found;
}

export function frontGroup(coins?: readonly number[]): CoinGroup | undefined {
  return coinGroups(coins).at(-1);
}

export function room(coins: readonly number[] | undefined, capacity: number): number {
  return Math.max(0, capacity - (coins?.length ?? 0));
}

/** Whether the front coins of one slot may go onto another, by Python's table of tiers. */
export function mayStack(
  { mayStack: table }: Pick<BoardState, "mayStack">,
  source: readonly number[] = [],
  target: readonly number[] = [],
): boolean {
  return table?.[(source.at(-1) ?? 0) - 1]?.[target.at(-1) ?? 0] !== "0";
}

/** The stacks of the next deal that will land in `slot`, back to front. */
export function stacksFor(slot: number, nextDeal: NextDeal = []): CoinGroup[] {
  return nextDeal.filter(([target]) => target === slot).map(([, tier, count]) => ({ tier, count }));
}

export function predictSlots(
  state: Pick<BoardState, "slots" | "capacity" | "unlocked" | "mayStack">,
  pending: readonly Intent[],
): Slots {
  const slots = state.slots.map((coins) => [...coins]);
  for (const intent of pending) {
    if (intent.kind !== "move" || intent.target >= state.unlocked) continue;
    const [source, target] = [slots[intent.source], slots[intent.target]];
    const count = Math.min(frontGroup(source)?.count ?? 0, room(target, state.capacity));
    if (source && target && mayStack(state, source, target))
      target.push(...source.splice(source.length - count));
  }
  return slots;
}

/** How many moves to show as left. Null without a move limit. */
export function predictMovesLeft(
  {
    moveLimit,
    movesLeft,
    extraMoves = 0,
  }: Pick<BoardState, "moveLimit" | "movesLeft" | "extraMoves">,
  pending: readonly Intent[],
): number | null {
  if (moveLimit === null || movesLeft === null) return null;
  let left = movesLeft;
  for (const { kind } of pending) {
    if (kind === "move") left = Math.max(0, left - 1);
    if (kind === "undo") left = Math.min(moveLimit + extraMoves, left + 1);
    if (kind === "deal") left = moveLimit;
  }
  return left;
}
