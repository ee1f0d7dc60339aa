// What Python sends (coinrush_widget/widgets/lens_hunt.py), and what the view may ask of it.
import type { Envelope, Link } from "../kit/link";

export const FIELD = { width: 800, height: 600 };

/** A place on the field, in its own units. */
export type Place = readonly [x: number, y: number];
export type Sample = readonly [elapsed: number, x: number, y: number];

export interface Look {
  color: string;
  shape: "dot" | "square";
  /** Where in its one-second cycle it starts, or null if it is steady. */
  blink: number | null;
  halo: boolean;
}

export interface FieldData {
  backdrop: string;
  radius: number;
  looks: Look[];
  /** Base64 of five bytes for each thing, from the top: x and y in 64ths, and its look. */
  things: string;
}

export const SLIDERS = ["zoom", "lens_radius", "noise", "time"] as const;
export type Slider = (typeof SLIDERS)[number];

export interface HuntState extends Envelope {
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
  rules: { maxMisses: number; missSeconds: number; reach: number };
  cue: Look;
  hasDimmer: boolean;
  /** The level's seconds, and the same less its penalties. */
  seconds: number;
  allowed: number;
  elapsed: number;
  /** Only once the hunt is over. */
  target: Place | null;
  settings: Record<Slider, number> & { colorblind: boolean };
  ranges: Record<Slider, [low: number, high: number, step: number]>;
  click?: { kind: "hit"; at: Place; points: number } | { kind: "miss"; at: Place } | null;
}

interface Report {
  trial: number;
  elapsed: number;
  path: Sample[];
}

export type Intent =
  | ({ kind: "click"; x: number; y: number } & Report)
  | ({ kind: "tick" } & Report)
  | { kind: "again"; trial: number }
  | { kind: "set"; name: Slider | "colorblind"; value: number | boolean };

export type HuntLink = Link<HuntState, Intent>;

/** "expired" waits for Python to confirm that time is up. */
export type Phase = "ready" | "playing" | "paused" | "expired" | "celebrating" | "over";
