// Written from Python by scripts/generate_types.py. Change the Python, not this.

export interface ComparedRules {
  /** By language. None for the player's own start. */
  preset: Record<string, string> | null;
}

/** A sample's scores and survival. Each list has a number for each deal, up to the cap. The last of `alive` is the share that is still playing, so after a deal limit it has a 0. */
export interface Outlook {
  /** 0 while the first game is being played. The lists are then shorter. */
  games: number;
  low: ReadonlyArray<number>;
  median: ReadonlyArray<number>;
  high: ReadonlyArray<number>;
  alive: ReadonlyArray<number>;
}

/** A message in each language, because only the view knows which language it shows. */
export interface Advice {
  en: string;
  zh: string;
}

/** How one bot does. */
export interface Prospect {
  outlook: Outlook | null;
  /** The same bot under the rules that are compared with. */
  baseline: Outlook | null;
  /** The outlook is of an earlier config than the one being worked on. */
  isBehind: boolean;
  /** The bot can't play without the lab. */
  needsLab: Advice | null;
  problem: string | null;
}

export interface PlayerCurve {
  /** The deal and the score. */
  points: ReadonlyArray<readonly [number, number]>;
  deal: number;
  score: number;
}

export interface ForecastState {
  /** The built-in bots' names, for the menu. */
  bots: ReadonlyArray<string>;
  /** A built-in bot's name, or "own". */
  bot: string;
  ownBot: string | null;
  movesPerDeal: number;
  maxDeals: number;
  /** The config of the beginner's outlook. */
  rules: Record<string, number> | null;
  /** What the baselines are, if there are any. */
  comparison: ComparedRules | null;
  isPreview: boolean;
  isWorking: boolean;
  beginner: Prospect;
  /** The chosen bot, unless that is the beginner. */
  expert: Prospect | null;
  player: PlayerCurve | null;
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
  | { kind: "sync"; }
  | { kind: "take_back"; id: number; }
  | { kind: "watch"; };
