import type { Language } from "../../ui/language";
import type { BoardState } from "../state";
import { en } from "./text-en";
import { zh } from "./text-zh";

export type Words = typeof en;

export const TEXT: Record<Language, Words> = { en, zh };

/** "silver" while a tier has a colour that we can name, else "tier 2". */
export function coinName(tier: number, state: Pick<BoardState, "metals">, words: Words): string {
  const metal = state.metals[tier - 1];
  return metal ? words.metal(metal) : words.tier(tier);
}
