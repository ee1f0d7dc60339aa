import type { Link } from "../kit/link";
import type { Intent, State } from "./python.generated";

export type {
  Assets as BoardAssets,
  BareState,
  ChainRule,
  GamesPage,
  HintState as Hint,
  Intent,
  ListedGame,
  Mechanics,
  MedalState as Medal,
  MergedEvent as Merged,
  OwnTables,
  PlayState as Play,
  PuzzleState as Puzzle,
  ResultState as Result,
  RunProgress,
  State as BoardState,
  TutorialState as Tutorial,
} from "./python.generated";

/** Each slot's tiers, back to front. */
export type Slots = State["slots"];
/** The stacks that the next deal will bring, if it is shown. */
export type NextDeal = State["nextDeal"];
export type Move = readonly [source: number, target: number];
export type GameEvent = NonNullable<State["events"]>[number];
export type BoardLink = Link<State, Intent>;
