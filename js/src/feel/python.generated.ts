// Written from Python by scripts/generate_types.py. Change the Python, not this.

/** A message in each language, because only the view knows which language it shows. */
export interface Advice {
  en: string;
  zh: string;
}

export interface Measured {
  /** None if the median lies beyond the cap. */
  deals: number | null;
  /** None if no chain came. */
  chainEvery: number | null;
}

export interface FeelState {
  noLab: Advice | null;
  isLocked: boolean;
  /** Which of the forecast's two players the rules are to suit. */
  who: "beginner" | "expert";
  /** The second one: a built-in bot's name, "own", or None. */
  expert: string | null;
  phase: "idle" | "searching" | "met" | "nearest" | "adjusted" | "applied" | "failed";
  deals: number;
  chainEvery: number;
  dealsRange: readonly [number, number];
  chainEveryRange: readonly [number, number];
  /** What the answer gave, on fresh seeds. */
  measured: Measured | null;
  /** The proposal. */
  rules: Record<string, number> | null;
  canApply: boolean;
  problem: string | null;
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

export type State = FeelState & Envelope;
export type Intent =
  | { kind: "apply"; }
  | { kind: "choose_player"; who: "beginner" | "expert"; }
  | { kind: "dismiss"; }
  | { kind: "search"; deals: number; chain_every: number; }
  | { kind: "sync"; }
  | { kind: "take_back"; id: number; };
