import type { BoardWords } from "../../words";
import type { BoardState } from "../state";

/** "silver" while a tier has a colour that we can name, else "tier 2". */
export function coinName(
  tier: number,
  state: Pick<BoardState, "metals">,
  words: BoardWords,
): string {
  const metal = state.metals[tier - 1];
  return metal ? words.metal(metal) : words.tier(tier);
}
