// The words of the board, in English.
import type { BoardState, ChainRule, Mechanics, OwnTables, Tutorial } from "../../rush/state";
import { count, number, spelt } from "./numbers";

const triesOf = (tries: number) => `${tries} ${tries === 1 ? "try" : "tries"}`;

type NameAndMeaning = [name: string, meaning: string];
type TitleAndText = [title: string, text: string];

export const goal = {
  mint: (coins: number, tier: number | null) => `Mint ${count(coins, "coin")} of tier ${tier}`,
  chain: (length: number) => `Make a chain of ${length}`,
  score: (points: number) => `Reach ${number(points)} points`,
  stars: (stars: number) => `${stars} of 3 stars`,
};

export const board = {
  title: "Coin Rush",
  number,
  score: "Score",
  best: "Best",
  level: "Level",
  nextLevel: "Merges toward the next level",
  mergesOf: (done: number, needed: number) => `${done}/${needed} merges`,
  levelReached: (level: number) => `Level ${level}`,
  chainBonus: (multiplier: number) => (multiplier > 1 ? `Chain ×${multiplier}` : "Chain"),
  deal: "Deal",
  dealAndEnd: "Deal and end",
  tools: {
    undo: "Undo (U)",
    redo: "Redo (R)",
    shuffle: "Shuffle",
    sound: "Sound",
    stats: "Statistics",
    help: "Tutorial",
    new_game: "New game",
    my_games: "My games",
  },

  metal: (name: string) => name,
  tier: (tier: number) => `tier ${tier}`,
  coins: (count: number, name: string) => `${count} ${name}`,
  room: (free: number): string => (free > 0 ? `${free} free` : "full"),
  roomInBrief: (free: number): string => (free > 0 ? `+${free}` : "full"),
  slot: (slot: number, runs: string[], room: string) =>
    runs.length === 0
      ? `Slot ${slot}: empty, ${room}.`
      : `Slot ${slot}: ${runs[0]} in front${runs
          .slice(1)
          .map((run) => `, then ${run}`)
          .join("")}; ${room}.`,
  waiting: "Waiting for new coins.",
  coming: (stacks: string[]) => `The next deal brings ${stacks.join(", then ")}.`,
  barred: "Not here",
  mayNotStack: (moved: string, onto?: string) =>
    `Here ${moved} may not go ${onto ? `onto ${onto}` : "to an empty slot"}.`,
  opensAt: (level: number) => `Lv ${level}`,
  lifted: (count: number, name: string) => `Lifted ${count} ${name}. Choose a slot to drop on.`,
  preview: (steps: number): string => (steps > 1 ? `Chain of ${steps}!` : "Merge!"),
  noMovesInAttempt: "No moves left. Compare, or undo and try another way.",
  obstacles: {
    locked: (slot: number, level?: number) =>
      level
        ? `Slot ${slot} is locked until level ${level}.`
        : `Slot ${slot} is locked, and stays so under these rules.`,
    full: (slot: number) => `Slot ${slot} is full.`,
    barred: (slot: number) => `These coins can't go to slot ${slot}.`,
    noMoves: (_slot?: number): string => "No moves left. Deal, or undo and try another way.",
    empty: (slot: number) => `Slot ${slot} is empty. Pick a slot with coins.`,
  },
  refusals: {
    illegal: "That can't be done now.",
    stale: "The board changed first, so that move was taken back.",
    tutorial: "Not quite.",
    sorted: "The coins are sorted already, so you keep your shuffle.",
    noShuffle: "You have no shuffle. Mashup gives one for a magnet that you own already.",
  },
  told: {
    dealt: (coins: string, slot: number) => `Dealt ${coins} to slot ${slot}.`,
    moved: (coins: string, source: number, target: number) =>
      `Moved ${coins} from slot ${source} to slot ${target}.`,
    flew: (coins: string, slot: number) => `${coins} flew to slot ${slot}.`,
    merged: (coins: string, slot: number, points: number, multiplier: number) =>
      `Merged ${coins} in slot ${slot} for ${points} points${multiplier > 1 ? `, chain times ${multiplier}` : ""}.`,
    unlocked: (count: number) => `${count} slots are open.`,
    over: (score: number) => `Game over. Score ${score}.`,
    undone: "Undone.",
    saved: (moves: number) => `Saved ${count(moves, "move")}.`,
    refunded: (moves: number) => `Won ${count(moves, "move")} back.`,
    stack: (coins: string, slot: number) => `${coins} to slot ${slot}`,
    nextDeal: (stacks: string[]) => `Next deal: ${stacks.join(", ")}.`,
    shuffled: "Shuffled: the coins are grouped by tier.",
    goal: (progress: number, count: number, deals: number) =>
      `Goal: ${progress} of ${count}. Deals left: ${deals}.`,
  },

  mechanicsTitle: "Special rules",
  mechanics: {
    chainBonus: (bonus): NameAndMeaning =>
      bonus === 1
        ? ["No chain bonus", "A merge in a chain scores no more than it would alone."]
        : [`Chains ×${bonus}`, `Each step of a chain multiplies the points by ${bonus}.`],
    coinsMinted: (coins): NameAndMeaning => [
      count(coins, "new coin"),
      `A merge leaves ${count(coins, "coin")} of the next tier.`,
    ],
    flying: (): NameAndMeaning => [
      "No flying",
      "New coins stay in their slot. A chain goes on only if they complete a run there.",
    ],
    sameTierOnly: (): NameAndMeaning => [
      "Same tier only",
      "Coins move only onto their own tier, or to an empty slot.",
    ],
    chainRefund: (): NameAndMeaning => [
      "Chains give moves",
      "Each step of a chain after the first gives you one more move in this turn.",
    ],
    savedMoves: (moves): NameAndMeaning => [
      `Save ${count(moves, "move")}`,
      `When you deal, you keep up to ${count(moves, "unused move")} for the next turn.`,
    ],
    showNextDeal: (): NameAndMeaning => [
      "Next deal shown",
      "Ghost coins show where the next deal will land. Your moves can change that.",
    ],
  } satisfies Record<keyof Mechanics, (value: number) => NameAndMeaning>,
  tables: {
    points: ["Custom points", "What a merge scores, by its coins and its step in a chain."],
    minted: ["Custom new coins", "How many coins of the next tier a merge leaves."],
    extraMoves: [
      "Merges give moves",
      "What a merge adds to this turn, by its coins and its step in a chain.",
    ],
    mayStack: ["Custom stacking", "Which coins (at the left) may go onto which (at the top)."],
    openSlots: ["Custom slots", "How many slots are open, from each level on."],
    dealTable: [
      "Custom deals",
      "The stacks in a deal, the coins in a stack, and each kind's chance.",
    ],
  } satisfies Record<keyof OwnTables, NameAndMeaning>,
  table: {
    heads: {
      step: "Step →",
      merged: "Merged",
      new: "New coins",
      onto: "Onto →",
      level: "From level",
      slots: "Slots",
      stacks: "Stacks",
      size: "Coins",
    },
    empty: "Empty",
    yes: "allowed",
    no: "not allowed",
  },

  tips: {
    legend: (isTight: boolean): string =>
      isTight
        ? "Under a slot, ×5 +3 is 5 alike, and room for 3."
        : "Under a slot, ×5 is five alike in front.",
    merge: (threshold: number, stacking: "any" | "same" | "own") => {
      const places = {
        any: "another slot",
        same: "their own tier or an empty slot",
        own: "a slot that lights up",
      };
      return `Drag the front coins to ${places[stacking]}. ${threshold} alike in a row merge. Deal when you need more.`;
    },
    noChain: "Under these rules, no merge can set off a chain.",
    chain: (
      { minted, bonus, flies, runs: [fewest, most] }: ChainRule,
      name = "of the next tier",
    ) => {
      const run = fewest === most ? most : `${fewest} ${most - fewest > 1 ? "to" : "or"} ${most}`;
      const coins = ["A new coin flies", "A new pair flies"][minted - 1] ?? "New coins fly";
      const gain = ["they merge too", "the points double", "the points triple"][bonus - 1];
      const result = gain ?? `the points are multiplied by ${bonus}`;
      return flies
        ? `Leave ${run} ${name} waiting. ${coins} to them, and ${result}.`
        : `Merge right in front of ${run} ${name}. Then ${result}.`;
    },
    allBarred: "The rules let none of these coins move. Deal.",
    mint: (threshold: number, tier: number, minted: number) =>
      `Merge ${threshold} of tier ${tier - 1} to mint ${spelt(minted)} of tier ${tier}. Dealt coins don't count.`,
    waiting: (lower: string, name: string) =>
      `A run of ${name} is waiting. Merge ${lower} to set off a chain.`,
  },
  master: {
    hint: "Master's hint",
    ask: "Hint from the master (H)",
    watch: "Watch the master play",
    name: "The master",
  },
  otherBot: { hint: "Hint", name: "A bot" },
  hintMove: (hint: string, source: number, target: number) =>
    `${hint}: slot ${source} to ${target}`,
  thinking: "Thinking…",
  reasons: {
    chain: (steps, name) => `Merges the ${name} and starts a chain of ${spelt(steps)}.`,
    merge: (count, name) => `Completes ${spelt(count)} ${name}.`,
    gather: (count, name) => `Gathers ${spelt(count)} ${name}.`,
    setUpChain: (steps) => `Sets up a chain of ${spelt(steps)} in this turn.`,
    setUpMerge: (_count, name) => `Prepares to merge the ${name} in this turn.`,
    holdBack: (_count, name) => `Builds for later, and holds the ${name} merge back.`,
    wait: (count, name) => `Helps leave ${spelt(count)} ${name} waiting for a chain.`,
    stack: (_count, name) => `Puts the ${name} in front of the tier that they merge into.`,
    makeRoom: (): string => "Makes room: it empties a slot.",
    shift: (count, name) => `Sets ${spelt(count)} ${name} aside.`,
    uncover: (_count, name) => `Uncovers the coins behind the ${name}.`,
    deal: (): string => "Nothing more to gain in this turn. Deal.",
    holdAndDeal: (_count, name) => `Deal, and hold the ${name} merge back for later.`,
    finish: (): string => "Nothing more to gain. Press Finish.",
    stuck: (): string => "No slot has room. Undo, or deal to end the game.",
  } satisfies Record<string, (count: number, name: string) => string>,
  trayFull: "The tray is full",
  dealEnds: "Deal will end the game. You can still undo.",
  botPlays: (bot: string, speed: number) =>
    `${bot} is playing, at ${speed} ${speed === 1 ? "action" : "actions"} a second.`,
  speed: "The bot's speed",
  stop: "Stop",
  close: "Close",
  abandon: "Leave the game that you were playing, and start Rush?",
  keepPlaying: "Keep playing",
  noWebgl:
    "This browser offers no WebGL, so the tray can't be drawn. Turn on graphics acceleration in its settings, or try another browser.",
  problems: {
    autosave: "The game is not being saved",
    statistics: "Results and best scores are not being kept",
  },

  welcome: "New to Coin Rush?",
  offer: "Learn it in five moves. Your game will wait.",
  showMe: "Show me",
  skip: "Skip",
  backToGame: "My game",
  rulesDiffer: "Your game's rules differ a little from these.",
  tutorial: {
    move: (): TitleAndText => [
      "Move",
      "A slot's front coins move together. Drag the two 1s from slot 2 to slot 1.",
    ],
    merge: ({ threshold }): TitleAndText => [
      "Merge",
      `${threshold} alike in a row merge into higher coins. Bring the 1s from slot 3 to slot 1.`,
    ],
    prepare: ({ slots: [made = [], waiting = []] }): TitleAndText => [
      "Set up a chain",
      `Move the new ${made.length > 1 ? "2s" : "2"} to slot 2, so that ${spelt(made.length + waiting.length)} wait there.`,
    ],
    chain: (): TitleAndText => [
      "Chain",
      "Complete the 1s: slot 5 to slot 4. What they make will fly to the waiting 2s.",
    ],
    deal: ({ chain, moveLimit }): TitleAndText => [
      "Deal",
      `That was a chain${chain && chain.bonus > 1 ? `: its second merge paid ×${chain.bonus}` : ""}. Now press Deal for more coins${moveLimit ? `, and ${count(moveLimit, "new move")}` : ""}.`,
    ],
    done: ({ dealsLeft }): TitleAndText => [
      "You're ready",
      `The game ends ${dealsLeft === null ? "" : "after its last deal, or "}if you deal onto a full tray.`,
    ],
  } satisfies Record<Tutorial["step"], (state: BoardState) => TitleAndText>,

  tryPuzzles: "Puzzles",
  tryRush: "Play Rush",
  rushMerges: (threshold: number) => `In puzzles and in Rush, ${threshold} alike merge.`,

  finish: "Finish",
  turn: {
    label: "Moves",
    moves: (left: number, extra = 0) =>
      `${count(left, "move")} left${extra > 0 ? `, including ${extra} extra` : ""}.`,
    saved: (moves: number) => `+${count(moves, "move")} saved`,
    refunded: (moves: number) => `+${count(moves, "move")}`,
    deal: (deal: number) => `Deal ${deal}`,
    deals: (left: number) => `${left} ${left === 1 ? "deal" : "deals"} left`,
    tip: (moves: number, threshold: number, canEarnMoves: boolean) =>
      `${threshold} alike in a row merge. You have ${count(moves, "move")} ${
        canEarnMoves
          ? "a deal, and can earn more. Undo is free"
          : "for each deal, and may undo them freely"
      }.`,
    last: "Last turn",
    finish: "No more coins will come. Score what you can, then press Finish.",
  },
  menu: {
    again: ["These rules again", "On a new seed"] as [string, string],
    challengeAgain: ["This challenge again", "From its first deal"] as [string, string],
    rush: ["Rush", "Four moves for each deal. About five minutes"] as [string, string],
    endless: ["Endless", "As many moves as you like"] as [string, string],
    leaves: "Starting one leaves the game that you are playing.",
    challengeWaits: "You can take this challenge back, from the corner of the tray.",
    dailyWaits: "Today's Rush will wait for you.",
    paste: "Paste a code",
    open: "Open",
    faults: {
      none: "That is not a code. One begins with RUSH-.",
      short: "The code is cut short. Copy all of it.",
      damaged: "The code is damaged. Copy it again.",
      newer: "The code is from a newer Coin Rush.",
      large: "The code is too large.",
      several: "Paste one code at a time.",
      kind: "That is another kind of code.",
    },
  },
  daily: {
    name: "Today's Rush",
    title: (date: string) => `Daily ${date}`,
    fresh: "The same Rush for everyone. Your first try counts",
    left: (score: number) => `Go on from ${number(score)}`,
    done: (score: number) => `Done: ${number(score)}. Play for practice`,
    streak: (days: number) => `${days}-day streak`,
    counted: (days: number) =>
      `That is the day's result${days > 1 ? `: ${days} days in a row!` : "."}`,
    practice: "This was practice: only a first try on the day counts.",
    practiceTag: "Practice",
  },
  today: {
    title: "Today",
    date: (date: Date) =>
      date.toLocaleDateString("en", { weekday: "long", month: "short", day: "numeric" }),
    puzzle: "Today's puzzle",
    puzzleAbout: (moves: number, grade: number, tries: number) =>
      `Find the chain in ${moves} moves. ${tries > 0 ? `${triesOf(tries)} so far` : `Grade ${grade} of 7`}`,
    streakNote: (streak: number, isKept: boolean): string =>
      isKept
        ? "Today counts. Come back tomorrow."
        : `Finish either one to ${streak > 0 ? "keep your" : "start a"} streak.`,
    abandon: "Leave the game that you were playing, and start today's Rush?",
  },
  course: {
    title: "Puzzle course",
    list: "Course",
    progress: (solved: number, all: number) =>
      solved === 0
        ? `Start here: ${all} short puzzles, one idea at a time`
        : solved < all
          ? `One idea at a time. Solved: ${solved} of ${all}`
          : "All solved. See your stars, or go on to more puzzles",
    stars: (stars: number, all: number) =>
      `${stars} of ${all} stars. Earn three by solving at the first try, with no hint.`,
    more: "More puzzles",
    solved: (solved: number) => `You have solved ${number(solved)}`,
  },
  puzzle: {
    daily: (date: string) => `Puzzle ${date}`,
    inCourse: (number: number, all: number) => `Puzzle ${number} of ${all}`,
    homeMade: "Puzzle",
    numbered: (number: number) => `Puzzle ${number}`,
    task: (target: number, moves: number) => `Score ${number(target)} in ${moves} moves`,
    of: (target: number) => `/ ${number(target)}`,
    about: "Find the chain. Undo is free.",
    firstSteps: "Drag a slot's front coins to another slot, and find the chain. Undo is free.",
    threshold: (threshold: number) => `${threshold} alike in a row merge.`,
    tally: (tries: number, hints: number) =>
      `Try ${tries}${hints > 0 ? ` · ${count(hints, "hint")}` : ""}`,
    startOver: "Start over",
    outOfMoves: "Out of moves",
    noMoves: "No moves left. Undo, or start over.",
    near: (score: number, target: number, chain: number) =>
      score === 0
        ? "Nothing merged. Undo, or start over."
        : `You reached ${Math.floor((100 * score) / target)}% of the target${chain > 1 ? `, with a chain of ${spelt(chain)}` : ""}. Undo, or start over.`,
    ask: "Hint (H)",
    hints: {
      chain: (steps: number, name: string) =>
        `Look for a chain of ${spelt(steps)} that starts with the ${name}. Ask again for more.`,
      source: (slot: number) => `Lift the coins of slot ${slot}. Ask again to see where they go.`,
      move: (source: number, target: number) => `Move slot ${source} to slot ${target}.`,
      astray: "The target is out of reach from here. Undo, and ask again.",
    },
    solved: "Solved!",
    solvedTag: "Solved ✓",
    feat: (chain: number, score: number) =>
      `A chain of ${spelt(chain)}, for ${number(score)} points`,
    result: (tries: number, hints: number) =>
      `Solved ${tries > 1 ? `in ${triesOf(tries)}` : "at the first try"}${hints > 0 ? `, with ${count(hints, "hint")}` : ""}`,
    practice: "This was practice: your first result stands.",
    next: "Next puzzle",
  },
  myGames: {
    loading: "Looking for your games…",
    none: "Each game that you finish is kept here.",
    notSaved: "This result is not saved yet. Copy it, to be safe.",
    modes: { rush: "Rush", endless: "Endless", own: "Other rules" },
    helped: "with help",
    progress: (games: number) => `Your last ${games} with these rules`,
    highest: (score: number) => `Highest ${number(score)}`,
    page: (page: number, pages: number) => `${number(page)} of ${number(pages)}`,
    newer: "Newer games",
    older: "Older games",
    copy: "Copy",
    replay: "Replay",
    delete: "Delete",
    keep: "Keep it",
    askToDelete: "Delete this game for good? Your best score and streak stay.",
    back: "Back to My games",
  },
  firstEndStands: (score: number) =>
    `Your first result stands. After the undo you reached ${number(score)}.`,
  rivals: { you: "This game", best: "Earlier best" },
  medals: {
    names: { bronze: "Bronze", silver: "Silver", gold: "Gold", diamond: "Diamond" },
    levels: {
      bronze: "a simple bot's usual score",
      silver: "twice a simple bot's usual score",
      gold: "a planning bot's usual score",
      diamond: "the master bot's usual score",
    },
    won: (medal: string, hadHelp: boolean) => (hadHelp ? `${medal}, with help` : `${medal} medal!`),
    next: (points: number, medal: string, level: string) =>
      `${number(points)} more for ${medal.toLowerCase()}: ${level}.`,
    top: "You play as well as the master bot.",
  },
  review: "Review",
  otherGame: "New game…",
  playtest: {
    title: "This is a playtest",
    notice: "The time that you take over each move and deal goes into your result.",
    question: "How much fun was it?",
    lowest: "No fun",
    highest: "Great fun",
    optional: "You can skip this",
    thanks: "Added to your result",
    answer: (rating: number) => `${rating} of 5`,
  },
  share: {
    copy: "Copy result",
    copied: "Copied ✓",
    playedBy: (name: string) => `Played by ${name}`,
    name: "Your name, for the result",
    text: "The text to copy",
    copyCode: "Copy code",
    points: (score: number) => `${number(score)} points`,
    blocked: "This page may not copy for you. Copy the text above.",
  },

  gameOver: "Game over",
  newBest: "Your best with these rules!",
  playAgain: "Play again",
  bestChain: "Best chain",
  highestTier: "Highest tier",
  merges: "Merges",
  moves: "Moves",
  seed: "Seed",
  assists: {
    undo: "undo",
    hint: "hints",
    bot: "a bot",
    slots: "given slots",
    rules: "changed rules",
    fork: "other deals",
  } as Record<string, string>,
  noBest: (assists: string[]) =>
    `Played with ${new Intl.ListFormat("en").format(assists)}, so it sets no best score.`,

  dealsLeft: (deals: number) => `Deal · ${deals} left`,
  movesOf: (moves: number, most: number | null) =>
    `Moves ${moves}${most === null ? "" : `/${most}`}`,
  mergeAt: "Coins to merge",
  noDealsLeft: "No deals left",
  lastMoves: "Reach the goal with these coins. One more deal loses the run.",
  restart: "Start again",
  restartQuestion: "Start this run again?",
  shuffleQuestion: (count: number) =>
    `Spend a shuffle to group all coins by tier? You have ${count}. Undo won't give it back.`,

  replay: "Replay",
  timeline: "Actions shown",
  step: (step: string, length: string) => `Action ${step} of ${length}`,
  stepBack: "One action back",
  stepForward: "One action forward",
  play: "Play",
  pause: "Pause",
};

/** The course in order, by `Puzzle.idea`: each puzzle's name, and the sentence that it teaches. */
export const puzzleIdeas = {
  waiting: [
    "Waiting",
    "A run of five or six is waiting: new coins of its kind fly to it. Start the chain.",
  ],
  hold: ["Hold back", "A merge can wait. Hold it back until the chain is ready."],
  dig: ["Dig", "Coins can't fly to a buried run. Dig it out first."],
  uncover: ["Uncover", "The move that starts a chain can also uncover a waiting run."],
  room: ["Room", "A run can only wait where it has room to reach seven."],
  low: ["Start low", "A chain only climbs, so start it with the lowest coins."],
  stack: ["Stack", "A run may go on coins of any kind. Borrow a slot that has room."],
  in_place: [
    "In place",
    "New coins that stay in place join the run behind them, and can make it a waiting one.",
  ],
  clear: ["Clear", "A merge can clear the way, and score as it does."],
  feed: ["Feed", "A small merge first can mint the coins that the chain lacks."],
  split: ["Split", "A slot takes only what fits. Use that to move just part of a run."],
  long: ["Long", "Each step doubles the bonus. Line up a chain of five."],
} satisfies Record<string, NameAndMeaning>;
