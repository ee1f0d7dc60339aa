// Written from Python by scripts/generate_types.py. Change the Python, not this.

export interface MashupProgress {
  isOpen: boolean;
  needs: number;
  wins: number;
}

export interface StageProgress {
  stars: number;
  isOpen: boolean;
}

export interface CityProgress {
  id: string;
  isOpen: boolean;
  isCleared: boolean;
  stages: ReadonlyArray<StageProgress>;
}

export interface Words {
  en: string;
  zh: string;
}

export interface AlbumEntry {
  id: string;
  owned: boolean;
  hint: Words;
}

export interface TeamMember {
  rank: number;
  profile: string;
  team: string;
  points: number;
}

export interface GoalState {
  kind: "mint" | "chain" | "score";
  count: number;
  tier: number | null;
}

export interface RewardsState {
  stars: number;
  items: Record<"magnets" | "emblems" | "cats", ReadonlyArray<string>>;
  shuffles: number;
  unlocked: ReadonlyArray<string>;
}

/** The current run. `progress` and `moves` are 0 until it ends, since the board has them. */
export interface RunState {
  id: string;
  /** Null in a Mashup, as is `stage`. */
  city: string | null;
  stage: number | null;
  emblems: ReadonlyArray<string>;
  seed: string;
  outcome: "won" | "lost" | null;
  goal: GoalState;
  progress: number;
  moves: number;
  threeStars: number;
  hadHelp: boolean;
  hasBegun: boolean;
  isTrayFull: boolean;
  /** Null until the win is stored. */
  rewards: RewardsState | null;
}

export interface TourState {
  profile: string;
  team: string | null;
  shuffles: number;
  mashup: MashupProgress;
  cities: ReadonlyArray<CityProgress>;
  albums: Record<"magnets" | "emblems" | "cats", ReadonlyArray<AlbumEntry>>;
  standings: ReadonlyArray<TeamMember>;
  /** The widget that runs are played on. */
  board: string;
  run: RunState | null;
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

export interface StageAssets {
  goal: GoalState;
  deals: number;
  threeStars: number;
  magnet: string;
}

export interface CityAssets {
  name: Words;
  motto: Words;
  /** The top and the bottom. */
  sky: readonly [string, string];
  skyline: ReadonlyArray<readonly [string, string, number]>;
  cat: string;
  emblems: ReadonlyArray<string>;
  stages: ReadonlyArray<StageAssets>;
}

export interface ItemAssets {
  city: string;
  name: Words;
  art: ReadonlyArray<readonly [string, string, number]>;
  /** The colour of an emblem's coin. */
  metal: string | null;
}

export interface TourAssets {
  cities: Record<string, CityAssets>;
  items: Record<string, ItemAssets>;
}

export type State = TourState & Envelope;
export type Assets = TourAssets;
export type Intent =
  | { kind: "finish"; }
  | { kind: "join_team"; city: string; }
  | { kind: "leave"; }
  | { kind: "refresh"; }
  | { kind: "restart"; }
  | { kind: "start_mashup"; }
  | { kind: "start_stage"; city: string; stage: number; }
  | { kind: "sync"; }
  | { kind: "take_back"; id: number; }
  | { kind: "undo"; };
