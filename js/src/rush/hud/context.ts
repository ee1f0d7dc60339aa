// What the components of the HUD (everything on the board that is HTML) can read and do.
import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Embed } from "../../kit/anywidget";
import type { Shell } from "../../kit/shell";
import type { BoardWords } from "../../words";
import type { Hand } from "../input/hand";
import type { Sound } from "../sound";
import type { Stage } from "../stage";
import type { BoardLink, BoardState, Intent } from "../state";

export type Problem = keyof BoardWords["problems"];
/** A dialog, question or table that the player has opened. Only one is open at a time. */
export type Popup =
  | "menu"
  | "today"
  | "course"
  | "start_daily"
  | "games"
  | "mechanics"
  | "confirm"
  | "start_rush"
  | "stats"
  | "shuffle"
  | "noShuffle";

/** State that only this view has. Python doesn't know of it. */
export interface LocalState {
  popup?: Popup;
  /** The row of My games that shows its actions. It stays open behind a review or a replay. */
  openGame?: string;
  /** Why the player's last action was refused. */
  refusal?: string;
  /** The last error that Python raised, until the player closes it. */
  error?: string;
  codeError?: BoardState["codeError"];
  /** Problems that the player has closed. One that ends and comes back is shown again. */
  closedProblems: readonly Problem[];
}

/** The parts of the board that the HUD works with. */
export interface BoardParts {
  shell: Shell;
  link: BoardLink;
  stage: Stage;
  hand: Hand;
  sound: Sound;
  send(intent: Intent): boolean;
  embed: Embed;
}

export interface HudValues extends BoardParts {
  state: BoardState;
  words: BoardWords;
  /** False while the tray is still animating events that `state` already includes. */
  isCaughtUp: boolean;
  local: Readonly<LocalState>;
  /** Changes the local state, and renders again. */
  update(changes: Partial<LocalState>): void;
}

export const HudContext = createContext({} as HudValues);
export const useHud = () => useContext(HudContext);

/** Whether a new game would discard play. Undone and unanswered actions count as play. */
export function hasPlayToLose({ state: { play, over }, pending }: BoardLink): boolean {
  const hasActed = pending.some(({ kind }) => kind === "move" || kind === "deal");
  return !over && Boolean(play?.canUndo || play?.canRedo || hasActed);
}
