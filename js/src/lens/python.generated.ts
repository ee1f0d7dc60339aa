// Written from Python by scripts/generate_types.py. Change the Python, not this.

export interface HuntRules {
  maxMisses: number;
  missSeconds: number;
  reach: number;
}

export interface LookState {
  color: string;
  shape: "dot" | "square";
  /** Where in its one-second cycle it starts; null if steady. */
  blink: number | null;
  halo: boolean;
}

export interface Settings {
  zoom: number;
  lens_radius: number;
  noise: number;
  time: number;
  colorblind: boolean;
}

export interface Hit {
  kind: "hit";
  at: readonly [number, number];
  points: number;
}

export interface Miss {
  kind: "miss";
  at: readonly [number, number];
}

export interface HuntState {
  /** Changes with each new field. */
  trial: number;
  level: number;
  levels: number;
  found: number;
  score: number;
  misses: number;
  over: boolean;
  ending: "found" | "time" | "misses" | null;
  grade: "S" | "A" | "B" | "C" | null;
  rules: HuntRules;
  cue: LookState;
  hasDimmer: boolean;
  seconds: number;
  /** The level's seconds, less its penalties. */
  allowed: number;
  elapsed: number;
  /** Only once the hunt is over. */
  target: readonly [number, number] | null;
  /** The hunt is over, and the lens had been close to that target. */
  cameNear: boolean;
  /** Why the file of the trials is not being written. */
  unsaved: string | null;
  settings: Settings;
  /** Lowest, highest and step. */
  ranges: Record<"zoom" | "lens_radius" | "noise" | "time", readonly [number, number, number]>;
  click?: Hit | Miss | null;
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

export interface FieldAssets {
  backdrop: string;
  radius: number;
  looks: ReadonlyArray<LookState>;
  /** Base64 of five bytes for each: x and y in 64ths, and its look. */
  things: string;
}

export type State = HuntState & Envelope;
export type Assets = FieldAssets;
export type Intent =
  | { kind: "again"; trial: number; }
  | { kind: "click"; trial: number; x: number; y: number; elapsed: number; path: ReadonlyArray<ReadonlyArray<number>>; }
  | { kind: "set"; name: "zoom" | "lens_radius" | "noise" | "time" | "colorblind"; value: number | boolean; }
  | { kind: "sync"; }
  | { kind: "take_back"; id: number; }
  | { kind: "tick"; trial: number; elapsed: number; path: ReadonlyArray<ReadonlyArray<number>>; };
