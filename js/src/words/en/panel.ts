// The words of the panel's Undo and Share, and of its editors of tables, in English.
import { count, number } from "./numbers";

export const panel = {
  undo: "Undo the last change",
  share: "Share",
  shareHelp: "Copy a challenge with these rules",
  close: "Close",
  copied: { link: "Link copied", code: "Code copied" },
  blocked: { link: "Copy this link", code: "Copy this code" },
  howToPlay: {
    link: (seed: string) => `Whoever opens it plays these rules, from seed ${seed}.`,
    code: (seed: string) =>
      `It is a challenge with these rules and seed ${seed}. Paste it under + on any board.`,
  },
};

export const tables = {
  standard: "Standard",
  backToStandard: (name: string) => `${name}: back to the standard rule`,
  wholeNumber: (most: number) => `Type a whole number from 0 to ${number(most)}.`,
  waiting: "Waiting for other work to end.",

  curve: {
    title: "The difficulty curve",
    byLevel: "by level",
    yourLevel: (level: number) => `You are at level ${level}`,
    deals: "Deals",
    coins: "Coins per deal",
    withDealSize: (size: number) => `deal size ×${size}`,
    shares: "Tier shares",
    slots: "Open slots",
    slotsAt: (level: number, slots: number) => `${slots} at level ${level}`,
    slotsHelp: "Drag to draw. With the arrow keys, choose a level and change its slots.",
    bandHelp: "Press a band to choose it, and drag up or down to change it.",
    levels: (first: number, last?: number): string => {
      if (last === undefined) return first === 1 ? "All levels" : `Level ${first} on`;
      return first === last ? `Level ${first}` : `Levels ${first}–${last}`;
    },
    bandStart: (band: number) => `First level of band ${band}`,
    split: "Add a band",
    remove: "Remove this band",
    stacks: "Stacks a deal",
    stackSize: "Coins a stack",
    ends: {
      fewest_stacks: "Stacks a deal, at least",
      most_stacks: "Stacks a deal, at most",
      smallest_stack: "Coins a stack, at least",
      largest_stack: "Coins a stack, at most",
    },
    percentOf: (tier: number, andUp: boolean) => `Percent of tier ${tier}${andUp ? " and up" : ""}`,
    dealtAsTop: (top: number) => `Dealt as the top tier, ${top}`,
  },

  rules: "Own rules",
  names: {
    points: "Points",
    minted: "New coins",
    extra_moves: "Extra moves",
    may_stack: "Stacking",
  },
  startFrom: "Start from",
  edited: "Your table",
  handMade: "Your own table takes the place of the standard rule.",
  ideas: {
    squares: "Step squared",
    chains_only: "Chains only",
    high_tiers: "High tiers pay",
    rich_then_poor: "Rich, then poor",
    bank_early: "Bank early",
    growing: "Growing",
    every_merge: "Every merge",
    long_chains: "Long chains",
    big_merges: "High tiers",
    small_on_large: "Small on large",
    neighbours: "Neighbours",
    no_empty_slots: "No empty slots",
  },
  tier: (tier: number) => `Tier ${tier}`,
  step: "Step",
  onto: "Onto",
  emptySlot: "Empty slot",
  banked: "Banked",
  value: "Value of the chosen cells",
  less: "Less",
  more: "More",
  allow: "Allow",
  forbid: "Forbid",
  chosen: (cells: number) => `${cells} cells are chosen.`,
  needsMoveLimit: "This rule needs a move limit. Set one under Numbers.",
  unreachable: (tier: number, step: number) => `No chain merges tier ${tier} at step ${step}.`,
  topIsBanked: "A merge of the top tier is always banked.",
  /** What one cell means. */
  meaning: {
    points: (tier: number, step: number, points: number) =>
      `Tier ${tier}, at step ${step} of a chain, scores ${number(points)}.`,
    minted: (tier: number, _: number, coins: number) =>
      coins
        ? `A merge of tier ${tier} leaves ${count(coins, "coin")} of tier ${tier + 1}.`
        : `A merge of tier ${tier} is banked: it leaves no coin.`,
    extra_moves: (tier: number, step: number, moves: number) =>
      `Tier ${tier}, at step ${step} of a chain, gives ${count(moves, "extra move")}.`,
    may_stack: (tier: number, onto: number, may: number) =>
      `Tier ${tier} may ${may ? "" : "not "}go ${onto ? `onto tier ${onto}` : "to an empty slot"}.`,
  },
};
