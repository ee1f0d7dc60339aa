import type { ReviewWords } from "../words";
import type { Assets, Intent, State } from "./python.generated";

export type { AttemptRating, AttemptState, Finding, Findings } from "./python.generated";
export type { Assets, Intent, State as ReviewState };
export type Place = Pick<State, "turn" | "line" | "step">;
export type Moves = Assets["turns"][number]["moves"];

/** What the parts of the view may look at and act through. */
export interface Review extends Assets {
  state: State;
  /** Where the view is, or has asked to be. */
  place: Place;
  words: ReviewWords;
  isPlaying: boolean;
  /** Whether the graph shows the split into luck and skill, in place of each turn's accuracy. */
  showsLuck: boolean;
  toggleLuck(): void;
  go(place: Place): void;
  /** Play from there, move by move. With no place, pause. */
  play(from: Place | undefined, extent: "line" | "game"): void;
  send(intent: Intent): void;
}
