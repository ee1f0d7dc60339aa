// Written from Python by scripts/generate_types.py. Change the Python, not this.

export interface Advantage {
  points: number;
  isSure: boolean;
}

/** How another attempt at a turn compares. */
export interface Outcome {
  overPlayed: Advantage;
  /** Over the better line, or the played one if there was none. */
  overBest: Advantage;
}

export interface AttemptState {
  moves: ReadonlyArray<readonly [number, number]>;
  movesLeft: number | null;
  isHandedIn: boolean;
  outcome: Outcome | null;
}

/** A message in each language, because only the view knows which language it shows. */
export interface Advice {
  en: string;
  zh: string;
}

export interface ReviewState {
  /** The widget that draws the coins. */
  tray: string;
  /** An index into the turns. */
  turn: number;
  line: "played" | "better";
  /** How many of the line's moves have been made. */
  step: number;
  score: number;
  /** If so, a turn's luck is that of the deal which it reveals. */
  showsNextDeal: boolean;
  attempt: AttemptState | null;
  isReady: boolean;
  /** It was opened from a board, to which it can go back. */
  canLeave: boolean;
  noLab: Advice | null;
  failure: string | null;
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

export interface PlayedTurn {
  deal: number;
  moves: ReadonlyArray<readonly [number, number]>;
}

export interface Reason {
  kind: "deal" | "chain" | "merge" | "points" | "setup" | "wait" | "groups" | "empty" | "shape";
  count: number;
}

/** What the review found about one turn. */
export interface Finding {
  /** The value after the deal. */
  before: number;
  /** The value after the player's moves. */
  after: number;
  luck: number;
  missed: number;
  /** All but "best" and "good" are beyond three standard errors. */
  grade: "best" | "good" | "slip" | "mistake" | "blunder";
  /** Null if the player did as well as the bots. */
  better: ReadonlyArray<readonly [number, number]> | null;
  reason: Reason | null;
}

export interface Findings {
  turns: ReadonlyArray<Finding>;
  caveats: ReadonlyArray<"unlimited" | "changed" | "long" | "unfinished">;
}

export interface ReviewAssets {
  turns: ReadonlyArray<PlayedTurn>;
  /** Null until the lab has answered. */
  findings: Findings | null;
}

export type State = ReviewState & Envelope;
export type Assets = ReviewAssets;
export type Intent =
  | { kind: "hand_in"; }
  | { kind: "leave"; }
  | { kind: "show"; turn: number; line: "played" | "better"; step: number; }
  | { kind: "sync"; }
  | { kind: "take_back"; id: number; }
  | { kind: "try_again"; }
  | { kind: "undo"; };
