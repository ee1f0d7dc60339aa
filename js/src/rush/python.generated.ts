// Written from Python by scripts/generate_types.py. Change the Python, not this.

/** The figures with which tips explain a chain. */
export interface ChainRule {
  /** The tier that waits. Null if the figures hold for every tier. */
  tier: number | null;
  minted: number;
  /** What each step multiplies the points by. 1 if no one number does. */
  bonus: number;
  flies: boolean;
  /** The shortest and longest run that the new coins complete. */
  runs: readonly [number, number];
}

/** The mechanics that differ from the standard rules, and have an effect. */
export interface Mechanics {
  chainBonus?: number;
  coinsMinted?: number;
  flying?: boolean;
  sameTierOnly?: boolean;
  chainRefund?: boolean;
  savedMoves?: number;
  showNextDeal?: boolean;
}

/** A band as it is dealt: scaled by the config, and with no tier above the top one. */
export interface BandState {
  firstLevel: number;
  stacks: readonly [number, number];
  stackSize: readonly [number, number];
  tierPercents: ReadonlyArray<number>;
}

/** The own rules that differ from the standard ones, with only the cases that can happen. */
export interface OwnTables {
  /** The points scored, by tier and then step. */
  points?: ReadonlyArray<ReadonlyArray<number>>;
  /** By tier. */
  minted?: ReadonlyArray<number>;
  /** By tier and then step. */
  extraMoves?: ReadonlyArray<ReadonlyArray<number>>;
  /** As the state's `mayStack`. */
  mayStack?: ReadonlyArray<string>;
  /** Each level that changes the count. */
  openSlots?: ReadonlyArray<readonly [number, number]>;
  dealTable?: ReadonlyArray<BandState>;
}

export interface MergedEvent {
  kind: "Merged";
  slot: number;
  index: number;
  tier: number;
  count: number;
  minted: number;
  step: number;
  points: number;
  multiplier: number;
  /** The extra moves that this merge earned. */
  refund?: number;
}

export interface ConfiguredEvent {
  kind: "Configured";
}

/** `count` new coins of `tier` landed at the front of `slot`. */
export interface Dealt {
  kind: "Dealt";
  slot: number;
  tier: number;
  count: number;
}

export interface DealStartedEvent {
  kind: "DealStarted";
  number: number;
  /** The moves that were saved from the turn before. */
  saved?: number;
}

/** `count` new coins, from `index` on in `source`, flew to the front of `target`. */
export interface Flew {
  kind: "Flew";
  source: number;
  index: number;
  target: number;
  tier: number;
  count: number;
}

/** A deal found no room, or went past the limit, which ends the game with `score`. */
export interface GameOver {
  kind: "GameOver";
  score: number;
}

/** The game reached `level`, and progress toward the next one returned to 0. */
export interface LeveledUp {
  kind: "LeveledUp";
  level: number;
}

/** `count` coins of `tier` went from the front of `source` to the front of `target`. */
export interface Moved {
  kind: "Moved";
  source: number;
  target: number;
  tier: number;
  count: number;
}

/** All the coins were lifted, and laid back as `slots`. */
export interface Shuffled {
  kind: "Shuffled";
  slots: ReadonlyArray<ReadonlyArray<number>>;
}

/** The last action was taken back. Read the restored board from the game. */
export interface Undone {
  kind: "Undone";
}

/** The first `unlocked` slots are now in play. Only a config change can make it fewer. */
export interface UnlockedChanged {
  kind: "UnlockedChanged";
  unlocked: number;
}

export interface HintState {
  reason: "chain" | "merge" | "setUpChain" | "setUpMerge" | "holdBack" | "wait" | "gather" | "stack" | "makeRoom" | "uncover" | "shift" | "deal" | "holdAndDeal" | "finish" | "stuck";
  move: readonly [number, number] | null;
  tier: number;
  count: number;
  bot: string;
}

export interface TodayState {
  /** Null until today's challenge has been begun. */
  score: number | null;
  isFinished: boolean;
  streak: number;
}

/** A puzzle, and the player's result in it up to the first solve. */
export interface PuzzleSummary {
  /** Null for a home-made puzzle. */
  number: number | null;
  /** The date, if it is played as that day's puzzle. */
  day: string | null;
  grade: number;
  moves: number;
  /** The score of each of the latest tries that ran out of moves. */
  misses: ReadonlyArray<number>;
  tries: number;
  hints: number;
  isSolved: boolean;
  stars: number;
}

/** What the Today card offers. */
export interface PuzzlesState {
  daily: PuzzleSummary;
  /** The first unsolved one of the course or of free play. */
  next: number | null;
  /** The stars won in each puzzle of the course, from number 1 on. */
  stars: ReadonlyArray<number>;
  solved: number;
}

export interface MedalState {
  name: "bronze" | "silver" | "gold" | "diamond";
  score: number;
  isWon: boolean;
}

/** The game as it first ended. After an undo, the tray may show another end. */
export interface ResultState {
  score: number;
  level: number;
  bestChain: number;
  hadHelp: boolean;
  player: string | null;
  /** False for somebody else's game. */
  canSign: boolean;
  /** The game's code. Null if the game is too long for one. */
  code: string | null;
  /** The longest chain in each stretch. Empty for a very long game. */
  shape: ReadonlyArray<number>;
  /** Lowest first. Empty unless all of the game was Rush. */
  medals: ReadonlyArray<MedalState>;
  /** The best of other games under these rules, or 0. */
  earlierBest: number;
  /** Only in a playtest. Null until it is given. */
  rating?: number | null;
}

export interface ListedGame {
  identity: string;
  score: number;
  /** An ISO time, or only a date. */
  endedAt: string;
  /** Null if not a challenge. */
  title: string | null;
  /** The date of a daily challenge. */
  day: string | null;
  /** The rules, which name an untitled game. */
  mode: "rush" | "endless" | "own";
  medal: "bronze" | "silver" | "gold" | "diamond" | null;
  hadHelp: boolean;
  isDaysResult: boolean;
}

export interface GamesPage {
  /** The latest first. */
  games: ReadonlyArray<ListedGame>;
  /** Counted from 0. */
  page: number;
  pages: number;
  total: number;
  /** The score of each recent game under the present rules, oldest first, and if it had help. */
  progress: ReadonlyArray<readonly [number, boolean]>;
}

export interface OpenedGame {
  identity: string;
  score: number;
  result: ResultState;
}

/** A message in each language, because only the view knows which language it shows. */
export interface Advice {
  en: string;
  zh: string;
}

export interface OpenReview {
  /** The review or replay to show in place of the board. */
  widget: string | null;
  isReplay: boolean;
  /** Why the review could not be opened. */
  obstacle: Advice | null;
}

export interface PlayState {
  seed: string;
  best: number;
  /** Whether the score counts. Help after the end doesn't change that. */
  setsBest: boolean;
  /** The game is over, with the best score under the rules shown. */
  isBest: boolean;
  assists: ReadonlyArray<string>;
  canUndo: boolean;
  canRedo: boolean;
  hint: HintState | null;
  /** The coach is searching for a hint. */
  isThinking: boolean;
  /** The bot that plays is the coach, and not one from a cell. */
  isCoachPlaying: boolean;
  botSpeed: number | null;
  offerTutorial: boolean;
  /** The title, which may be empty. Null if not a challenge. */
  challenge: string | null;
  /** Whether it has a time yet. */
  playtest?: "untimed" | "timed";
  player: string | null;
  /** The minutes by which the board takes the player to be ahead of UTC. */
  utcOffset: number;
  /** Null if not a daily challenge. */
  daily: "counts" | "practice" | null;
  today: TodayState;
  puzzles: PuzzlesState;
  /** Whether today's challenge would replace a game under way. */
  dailyLeavesPlay: boolean;
  result: ResultState | null;
  /** Null unless a view has the list open. */
  myGames: GamesPage | null;
  /** The game of that list that was opened last. */
  openedGame: OpenedGame | null;
  review: OpenReview;
  /** Why "autosave" or "statistics" is failing. */
  problems: Record<string, string>;
}

export interface PuzzleHintState {
  step: "chain" | "source" | "move" | "astray";
  source: number | null;
  move: readonly [number, number] | null;
}

export interface PuzzleState {
  /** Null for a home-made puzzle. */
  number: number | null;
  /** The date, if it is played as that day's puzzle. */
  day: string | null;
  grade: number;
  moves: number;
  /** The score of each of the latest tries that ran out of moves. */
  misses: ReadonlyArray<number>;
  tries: number;
  hints: number;
  isSolved: boolean;
  stars: number;
  target: number;
  /** Null outside the course. */
  idea: "waiting" | "hold" | "dig" | "uncover" | "room" | "low" | "stack" | "in_place" | "clear" | "feed" | "split" | "long" | null;
  courseLength: number;
  /** The length of the solution's chain, and its first tier. */
  chain: readonly [number, number];
  /** The puzzle was solved before the present try. */
  isPractice: boolean;
  hint: PuzzleHintState | null;
  outcome: "miss" | "solve" | null;
  hasNext: boolean;
}

export interface RushOffer {
  threshold: number;
  /** Whether the game behind the tutorial has Rush's rules already. */
  isInPlay: boolean;
  /** Whether the game that waits behind the tutorial is under way. */
  wouldLosePlay: boolean;
}

export interface TutorialState {
  /** What the tutorial's end offers. */
  rush: RushOffer | null;
  step: "move" | "merge" | "prepare" | "chain" | "deal" | "done";
  done: number;
  total: number;
  /** Whether the game that waits has other rules. */
  rulesDiffer: boolean;
  move: readonly [number, number] | null;
}

export interface TimelineState {
  step: number;
  length: number;
}

/** The tray by itself, inside another widget. */
export interface BareState {
  arrows: ReadonlyArray<readonly [number, number]>;
  firstNumber: number;
  tone: "played" | "better";
  canPlay: boolean;
}

export interface GoalState {
  kind: "mint" | "chain" | "score";
  count: number;
  tier: number | null;
}

export interface RunProgress {
  goal: GoalState;
  progress: number;
  dealsLeft: number;
  /** The most stars that the run can still earn. */
  stars: number;
  /** The most moves that still earn those stars. */
  starMoves: number | null;
  shuffles: number;
  outcome: "won" | "lost" | null;
}

export interface RunBoardState {
  /** Null if no chain can start. */
  chain: ChainRule | null;
  /** The new coins from a merge of each tier. */
  mints: ReadonlyArray<number>;
  canEarnMoves: boolean;
  /** For each tier, "1" or "0" for an empty slot and then each front tier. Absent if all "1". */
  mayStack?: ReadonlyArray<string>;
  mechanics?: Mechanics;
  tables?: OwnTables;
  /** Changes when the board shows another game. */
  scene: number;
  /** Each slot's tiers, back to front. */
  slots: ReadonlyArray<ReadonlyArray<number>>;
  unlocked: number;
  capacity: number;
  threshold: number;
  palette: ReadonlyArray<string>;
  metals: ReadonlyArray<string | null>;
  score: number;
  level: number;
  progress: number;
  mergesPerLevel: number;
  bestChain: number;
  highestTier: number;
  merges: number;
  moves: number;
  moveLimit: number | null;
  movesLeft: number | null;
  dealsLeft: number | null;
  deals: number;
  over: boolean;
  full: boolean;
  /** Slots that new coins would fly to. */
  waiting: ReadonlyArray<number>;
  /** Where each open slot's front run may go: a mark per open slot. */
  targets: ReadonlyArray<string>;
  /** The level that opens each locked slot, for those that open. */
  opensAt: ReadonlyArray<number>;
  /** Saved or refunded in this turn, even if since used. */
  extraMoves?: number;
  /** Each stack's slot, tier, count. */
  nextDeal?: ReadonlyArray<readonly [number, number, number]>;
  events?: ReadonlyArray<MergedEvent | ConfiguredEvent | Dealt | DealStartedEvent | Flew | GameOver | LeveledUp | Moved | Shuffled | Undone | UnlockedChanged>;
  /** Why a pasted code was refused. */
  codeError?: "newer" | "large" | "short" | "damaged" | "none" | "several" | "kind";
  play?: PlayState;
  /** With this, `play` is about the puzzle's game. */
  puzzle?: PuzzleState;
  tutorial?: TutorialState;
  timeline?: TimelineState;
  bare?: BareState;
  run?: RunProgress;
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

export interface RunBoardAssets {
  /** The art on the coins of each tier. */
  emblems?: ReadonlyArray<ReadonlyArray<readonly [string, string, number]>>;
}

export type State = RunBoardState & Envelope;
export type Assets = RunBoardAssets;
export type Intent =
  | { kind: "autoplay"; speed: number; }
  | { kind: "choose_game"; mode: "endless" | "rush" | "daily"; }
  | { kind: "close_games"; }
  | { kind: "close_puzzle"; }
  | { kind: "close_replay"; }
  | { kind: "deal"; seconds?: number | null; }
  | { kind: "delete_game"; identity: string; score: number; }
  | { kind: "end_tutorial"; }
  | { kind: "hint"; }
  | { kind: "list_games"; page: number; }
  | { kind: "look_up_today"; }
  | { kind: "move"; source: number; target: number; seconds?: number | null; }
  | { kind: "new_game"; }
  | { kind: "open_code"; code: string; }
  | { kind: "open_course_puzzle"; puzzle: number; }
  | { kind: "open_played"; identity: string; score: number; }
  | { kind: "open_puzzle"; which: "daily" | "first" | "next"; }
  | { kind: "rate"; rating: number | null; }
  | { kind: "rate_played"; identity: string; score: number; rating: number | null; }
  | { kind: "redo"; seconds?: number | null; }
  | { kind: "review"; }
  | { kind: "set_clock"; minutes: number; }
  | { kind: "show_played"; identity: string; score: number; way: "review" | "replay"; }
  | { kind: "shuffle"; }
  | { kind: "sign"; player: string; }
  | { kind: "sign_played"; identity: string; score: number; player: string; }
  | { kind: "start_tutorial"; }
  | { kind: "stop_autoplay"; }
  | { kind: "sync"; }
  | { kind: "take_back"; id: number; }
  | { kind: "undo"; seconds?: number | null; }
  | { kind: "seek"; step: number; };
