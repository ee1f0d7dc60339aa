// Written from Python by scripts/generate_types.py. Change the Python, not this.

/** A message in each language, because only the view knows which language it shows. */
export interface Advice {
  en: string;
  zh: string;
}

/** A sample's scores and survival. Each list has a number for each deal, up to the cap. The last of `alive` is the share that is still playing, so after a deal limit it has a 0. */
export interface Outlook {
  games: number;
  low: ReadonlyArray<number>;
  median: ReadonlyArray<number>;
  high: ReadonlyArray<number>;
  alive: ReadonlyArray<number>;
}

export interface PlayerCurve {
  /** The deal and the score. */
  points: ReadonlyArray<readonly [number, number]>;
  deal: number;
  score: number;
}

export interface Teaching {
  phase: "no_lab" | "preparing" | "learning" | "learned" | "unsaved" | "failed";
  /** Its master doesn't serve the rules that are shown. */
  isForOtherRules: boolean;
  games: number;
  allGames: number;
  /** The games so far, and the median score then. */
  curve: ReadonlyArray<readonly [number, number]>;
  tidy: number;
  planner: number;
  problem: string | null;
}

export interface ForecastState {
  /** The chosen bot can't play without the lab. */
  needsLab: Advice | null;
  /** The built-in bots' names, for the menu. */
  bots: ReadonlyArray<string>;
  /** A built-in bot's name, or "own". */
  bot: string;
  ownBot: string | null;
  movesPerDeal: number;
  /** The player's, or the one that is being previewed. */
  moveLimit: number | null;
  /** The bot's budget can be made the player's move limit. */
  canMatchBudget: boolean;
  games: number;
  maxDeals: number;
  /** The config that `outlook` belongs to. */
  rules: Record<string, number> | null;
  /** The baseline would repeat the outlook. */
  isDefault: boolean;
  /** A master plays, and the baseline is tidy under the same rules. */
  isMaster: boolean;
  isPreview: boolean;
  isWorking: boolean;
  /** The outlook is of an earlier config than the one being worked on. */
  isBehind: boolean;
  outlook: Outlook | null;
  baseline: Outlook | null;
  problem: string | null;
  player: PlayerCurve | null;
  noLab: Advice | null;
  /** There is no master for the rules that are shown. */
  lacksMaster: boolean;
  /** Why the file of their master can't be opened. */
  unreadableMaster: string | null;
  teaching: Teaching | null;
  /** The game can be given the teaching's rules. */
  canReturnToTeaching: boolean;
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

export type State = ForecastState & Envelope;
export type Intent =
  | { kind: "choose_bot"; bot: string; }
  | { kind: "choose_budget"; moves: number; }
  | { kind: "dismiss_teaching"; }
  | { kind: "match_budget"; }
  | { kind: "return_to_teaching"; }
  | { kind: "sync"; }
  | { kind: "take_back"; id: number; }
  | { kind: "teach"; }
  | { kind: "watch"; };
