// Written from Python by scripts/generate_types.py. Change the Python, not this.

export interface ShownBand {
  firstLevel: number;
  stacks: readonly [number, number];
  stackSize: readonly [number, number];
  /** Always six. */
  percents: ReadonlyArray<number>;
  /** In a deal, with the deal size, if there is room. */
  meanCoins: number;
  canSplit: boolean;
}

export interface ShownRule {
  name: "points" | "minted" | "extra_moves" | "may_stack";
  /** A row for each of ten tiers, end to end. True is 1. */
  values: ReadonlyArray<number>;
  most: number;
  ideas: ReadonlyArray<"squares" | "chains_only" | "high_tiers" | "rich_then_poor" | "bank_early" | "growing" | "every_merge" | "long_chains" | "big_merges" | "small_on_large" | "neighbours" | "no_empty_slots">;
  /** The one that gives these values. */
  idea: "squares" | "chains_only" | "high_tiers" | "rich_then_poor" | "bank_early" | "growing" | "every_merge" | "long_chains" | "big_merges" | "small_on_large" | "neighbours" | "no_empty_slots" | null;
  /** The keyword argument that gives these values, if known. */
  python: string | null;
}

export interface TablesState {
  isLocked: boolean;
  /** The tables that take the place of the standard ones. */
  own: ReadonlyArray<"points" | "minted" | "extra_moves" | "may_stack" | "open_slots" | "deal_table">;
  /** For each of ten tiers. */
  colors: ReadonlyArray<string>;
  topTier: number;
  /** More than the top tier if the game has had higher coins. */
  tiersShown: number;
  level: number;
  dealSize: number;
  scoreMultiplier: number;
  hasMoveLimit: boolean;
  bands: ReadonlyArray<ShownBand>;
  /** The end of a band's ranges. */
  mostDealt: number;
  /** From level 1. Later levels are as the last. */
  openSlots: ReadonlyArray<number>;
  slotRange: readonly [number, number];
  rules: ReadonlyArray<ShownRule>;
}

export interface EarlierPlay {
  score: number;
  count: number;
  unit: "actions" | "trials";
  id: number;
}

export interface Offer {
  /** The latest first. */
  plays: ReadonlyArray<EarlierPlay>;
  /** Show it prominently: a rerun of the cell just replaced a game. */
  isNews: boolean;
}

export interface Refused {
  view: string;
  reason: string;
}

/** What every state carries. `refused` and `error` are about that revision alone. `answered` has the number of each view's latest intent. */
export interface Envelope {
  revision: number;
  answered: Record<string, number>;
  language: "en" | "zh" | null;
  theme: "light" | "dark" | null;
  /** Games that this widget can take back. */
  earlier?: Offer;
  refused?: Refused;
  error?: string;
  /** The view should say when it has handled this. */
  wantsReceipt?: boolean;
}

export type State = TablesState & Envelope;
export type Intent =
  | { kind: "draw_slots"; points: ReadonlyArray<ReadonlyArray<number>>; is_held: boolean; }
  | { kind: "release"; }
  | { kind: "remove_band"; band: number; }
  | { kind: "set_band"; band: number; part: "first_level" | "coins" | "fewest_stacks" | "most_stacks" | "smallest_stack" | "largest_stack"; value: number; is_held: boolean; }
  | { kind: "set_cells"; rule: "points" | "minted" | "extra_moves" | "may_stack"; cells: ReadonlyArray<number>; values: ReadonlyArray<number>; }
  | { kind: "set_percent"; band: number; tier: number; value: number; kept: ReadonlyArray<number>; is_held: boolean; }
  | { kind: "split_band"; band: number; }
  | { kind: "sync"; }
  | { kind: "take_back"; id: number; }
  | { kind: "use_idea"; rule: "points" | "minted" | "extra_moves" | "may_stack"; idea: "squares" | "chains_only" | "high_tiers" | "rich_then_poor" | "bank_early" | "growing" | "every_merge" | "long_chains" | "big_merges" | "small_on_large" | "neighbours" | "no_empty_slots"; }
  | { kind: "use_standard"; table: "points" | "minted" | "extra_moves" | "may_stack" | "open_slots" | "deal_table"; };
