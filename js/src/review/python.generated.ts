// Written from Python by scripts/generate_types.py. Change the Python, not this.

export interface Advantage {
  /** The attempt's lead, as a share of the better line's value. */
  share: number;
  isSure: boolean;
}

/** How another attempt at a turn compares. */
export interface AttemptRating {
  overPlayed: Advantage;
  /** Over the better line, or the played one if there was none. */
  overBest: Advantage;
}

export interface AttemptState {
  moves: ReadonlyArray<readonly [number, number]>;
  movesLeft: number | null;
  isHandedIn: boolean;
  outcome: AttemptRating | null;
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
  /** There are findings. */
  isReady: boolean;
  /** Better findings are still to come. */
  isWorking: boolean;
  /** It was opened from a board, to which it can go back. */
  canLeave: boolean;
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

export interface NextMedal {
  name: "bronze" | "silver" | "gold" | "diamond";
  score: number;
}

export interface MistakeReason {
  kind: "deal" | "chain" | "merge" | "points" | "setup" | "wait" | "groups" | "empty" | "shape";
  count: number;
}

/** What the review found about one turn. */
export interface Finding {
  luck: number;
  /** The share of the better line's value that the turn gave away. */
  missed: number;
  accuracy: number;
  /** Those after "unsure" are beyond three standard errors. */
  grade: "best" | "good" | "unsure" | "slip" | "mistake" | "blunder";
  /** Null if the player did as well as the judge. */
  better: ReadonlyArray<readonly [number, number]> | null;
  reason: MistakeReason | null;
}

export interface Findings {
  judge: "master" | "ownMaster";
  /** Only "full" has luck. */
  stage: "estimated" | "checked" | "full";
  score: number;
  /** The expert's mean score, which needs the lab. */
  expected: number | null;
  nextMedal: NextMedal | null;
  accuracy: number;
  /** The player's. A single merge counts as 1. */
  longestChain: number;
  /** The reason that cost most in all, and in how many turns. */
  takeaway: MistakeReason | null;
  turns: ReadonlyArray<Finding>;
  caveats: ReadonlyArray<"unlimited" | "changed" | "long" | "unfinished">;
}

export interface ReviewAssets {
  turns: ReadonlyArray<PlayedTurn>;
  /** Null at first. The lab's replace a sketch's. */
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
