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
/** Where the lens was, after that many seconds of a level. */
export type Sample = readonly [elapsed: number, x: number, y: number];

export type HuntLink = Link<State, Intent>;

/** What a view is doing. In "expired", its clock has run out and Python has yet to confirm that. */
export type Phase = "ready" | "playing" | "paused" | "expired" | "celebrating" | "over";
