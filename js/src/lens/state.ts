import type { Link } from "../kit/link";
import type { Intent, State } from "./python.generated";

export type {
  Assets as FieldData,
  Intent,
  LookState as Look,
  State as HuntState,
} from "./python.generated";

export const FIELD = { width: 800, height: 600 };

/** A place on the field, in its own units. */
export type Place = readonly [x: number, y: number];
export type Sample = readonly [elapsed: number, x: number, y: number];

export const SLIDERS = ["zoom", "lens_radius", "noise", "time"] as const;
export type Slider = (typeof SLIDERS)[number];

export type HuntLink = Link<State, Intent>;

/** "expired" waits for Python to confirm that time is up. */
export type Phase = "ready" | "playing" | "paused" | "expired" | "celebrating" | "over";
