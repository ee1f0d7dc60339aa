// What Python sends (coinrush_widget/widgets/picture.py), and what the view may ask of it.

import type { Art } from "../kit/art";
import type { Goal } from "../kit/goal";
import type { Envelope, Link } from "../kit/link";

/** Each slot's tiers, back to front. */
export type Slots = readonly (readonly number[])[];
export type Move = readonly [source: number, target: number];

export interface Merged {
  kind: "Merged";
  slot: number;
  index: number;
  tier: number;
  count: number;
  minted: number;
  step: number;
  points: number;
  multiplier: number;
}

export type GameEvent =
  | Merged
  | { kind: "Dealt"; slot: number; tier: number; count: number }
  | { kind: "Moved"; source: number; target: number; tier: number; count: number }
  | { kind: "Flew"; source: number; index: number; target: number; tier: number; count: number }
  | { kind: "Shuffled"; slots: Slots }
  | { kind: "LeveledUp"; level: number }
  | { kind: "UnlockedChanged"; unlocked: number }
  | { kind: "DealStarted" | "Configured" | "GameOver" | "Undone" };

export interface Hint {
  reason: "chain" | "merge" | "gather" | "uncover" | "deal" | "stuck";
  move: Move | null;
  tier: number;
  count: number;
}

export interface Play {
  seed: string;
  best: number;
  assists: string[];
  canUndo: boolean;
  canRedo: boolean;
  hint: Hint | null;
  botSpeed: number | null;
  offerTutorial: boolean;
  problems: Partial<Record<"autosave" | "statistics", string>>;
}

export interface Lesson {
  name: "move" | "merge" | "prepare" | "chain" | "deal" | "done";
  done: number;
  total: number;
  move: Move | null;
}

/** In City Tour. */
export interface Run {
  goal: Goal;
  progress: number;
  dealsLeft: number;
  /** The stars that are still in reach, and the most moves that keep them. */
  stars: number;
  starMoves: number | null;
  shuffles: number;
  outcome: "won" | "lost" | null;
}

export interface BoardAssets {
  /** For each tier's face. */
  emblems?: Art[];
}

export interface BoardState extends Envelope {
  /** Changes when the board shows another game. */
  scene: number;
  slots: Slots;
  unlocked: number;
  capacity: number;
  threshold: number;
  palette: string[];
  metals: (string | null)[];
  score: number;
  level: number;
  progress: number;
  mergesPerLevel: number;
  bestChain: number;
  highestTier: number;
  merges: number;
  moves: number;
  over: boolean;
  full: boolean;
  /** Slots that a new pair would fly to. */
  waiting: number[];
  /** `chains[source][target]` is a hex digit: the length of the chain that move would set off. */
  chains: string[];
  events?: GameEvent[];
  run?: Run;
  /** Exactly one of these three says what the board is being used for. */
  play?: Play;
  lesson?: Lesson;
  timeline?: { step: number; length: number };
}

export type Intent =
  | { kind: "move"; source: number; target: number }
  | { kind: "deal" | "undo" | "redo" | "hint" | "new_game" | "shuffle" }
  | { kind: "start_tutorial" | "end_tutorial" | "stop_autoplay" }
  | { kind: "autoplay"; speed: number }
  | { kind: "seek"; step: number };

export type BoardLink = Link<BoardState, Intent>;
