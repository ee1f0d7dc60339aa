// Written from Python by scripts/generate_types.py. Change the Python, not this.

export interface PageState {
  sliders: ReadonlyArray<string>;
  /** The sliders whose last position is off. */
  limits: ReadonlyArray<string>;
  /** The word for that. */
  off: string;
  /** The game's last action is a change of the config. */
  canUndo: boolean;
  /** The challenge that Share copies. */
  code: string;
  seed: string;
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

export type State = PageState & Envelope;
export type Intent =
  | { kind: "enter_seed"; text: string; }
  | { kind: "greet"; language: "en" | "zh"; }
  | { kind: "hold"; name: string; value: number; }
  | { kind: "redo"; }
  | { kind: "release"; }
  | { kind: "sync"; }
  | { kind: "take_back"; id: number; }
  | { kind: "type_number"; name: string; text: string; }
  | { kind: "undo"; };
