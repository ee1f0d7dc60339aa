// Every word that the views show, in English. The other catalogues must have the same shape.
import type { ChainRule, Mechanics } from "../rush/state";

const COUNTS = [
  "zero",
  "one",
  "two",
  "three",
  "four",
  "five",
  "six",
  "seven",
  "eight",
  "nine",
  "ten",
  "eleven",
  "twelve",
  "thirteen",
  "fourteen",
  "fifteen",
];
const spelt = (count: number) => COUNTS[count] ?? String(count);
const number = (value: number) => value.toLocaleString("en");
const count = (amount: number, noun: string) => `${amount} ${noun}${amount === 1 ? "" : "s"}`;

const triesOf = (tries: number) => `${tries} ${tries === 1 ? "try" : "tries"}`;

type NameAndMeaning = [name: string, meaning: string];

/** What Lens Hunt asks the player to find. */
interface Cue {
  cue: { shape: "dot" | "square"; blink: number | null; halo: boolean };
  hasDimmer: boolean;
}

/** The value of the `lang` attribute. */
export const tag: string = "en";

export const loader = {
  failed: "Coin Rush could not start. Run the cell again.",
  waiting: "Waiting for the kernel to send the game. If no cell is running, run this one again.",
};

/** What every view says when Python doesn't answer, or fails. */
export const kernel = {
  busy: "The kernel is busy. Play goes on when the running cell ends.",
  silent: "The kernel is still busy. If it was restarted, run the cell again.",
  gone: "The kernel has stopped or restarted. Run the cell again to play.",
  error: "Python raised an error",
};

/** The offer of games that were on a widget before its cell ran again. */
export const earlier = {
  title: "Earlier games",
  takeBack: "Take back your game",
  close: "Not now",
  summary: (score: number, amount: number, unit: "actions" | "trials") =>
    `${count(amount, unit === "actions" ? "action" : "trial")}, ${number(score)} points`,
};

export const shell = {
  fullScreen: "Full screen",
  leaveFullScreen: "Leave full screen",
};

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
  lifted: (count: number, name: string) => `Lifted ${count} ${name}. Choose a slot to drop on.`,
  preview: (steps: number): string => (steps > 1 ? `Chain of ${steps}!` : "Merge!"),
  noMovesInAttempt: "No moves left. Compare, or undo and try another way.",
  obstacles: {
    locked: (slot: number) => `Slot ${slot} is locked. Each level opens one more.`,
    full: (slot: number) => `Slot ${slot} is full.`,
    barred: (slot: number) => `These coins can't go to slot ${slot}.`,
    noMoves: (_slot?: number): string => "No moves left. Deal, or undo and try another way.",
    empty: (slot: number) => `Slot ${slot} is empty. Pick a slot with coins.`,
  },
  refusals: {
    illegal: "That can't be done now.",
    stale: "The board changed first, so that move was taken back.",
    lesson: "Not quite.",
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

  tips: {
    merge: (threshold: number, isSameTierOnly: boolean) =>
      `Drag the front coins to ${isSameTierOnly ? "their own tier or an empty" : "another"} slot. ${threshold} alike in a row merge. Deal when you need more.`,
    chain: ({ minted, bonus, flies, runs }: ChainRule) => {
      if (!runs) return "These slots are too short for a chain. High tiers score the most.";
      const [fewest, most] = runs;
      const run = fewest === most ? most : `${fewest} ${most - fewest > 1 ? "to" : "or"} ${most}`;
      const coins = ["A new coin flies", "A new pair flies"][minted - 1] ?? "New coins fly";
      const gain = ["they merge too", "the points double", "the points triple"][bonus - 1];
      const result = gain ?? `the points are multiplied by ${bonus}`;
      return flies
        ? `Leave ${run} of the next tier waiting. ${coins} to them, and ${result}.`
        : `Merge right in front of ${run} of the next tier. Then ${result}.`;
    },
    allBarred: "No coins can move: no two slots show the same tier with room to spare. Deal.",
    mint: (threshold: number, tier: number, minted: number) =>
      `Merge ${threshold} of tier ${tier - 1} to mint ${spelt(minted)} of tier ${tier}. Dealt coins don't count.`,
    waiting: (lower: string, name: string) =>
      `A run of ${name} is waiting. Merge ${lower} to set off a chain.`,
  },
  coaches: {
    master: {
      hint: "Master's hint",
      ask: "Hint from the master (H)",
      watch: "Watch the master play",
      name: "The master",
    },
    tidy: {
      hint: "Tidy bot's hint",
      ask: "Hint from the tidy bot (H)",
      watch: "Watch the tidy bot play",
      name: "The tidy bot",
    },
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
  rulesDiffer: "These are the standard rules. Your game's differ.",
  lessons: {
    move: ["Move", "A slot's front coins move together. Drag the two 1s from slot 2 to slot 1."],
    merge: [
      "Merge",
      "Ten alike merge into two of the next tier. Bring the 1s from slot 3 to slot 1.",
    ],
    prepare: [
      "Set up a chain",
      "Put the new pair on the other 2s, in slot 2. Eight will be waiting there.",
    ],
    chain: [
      "Chain",
      "Complete the 1s: slot 5 to slot 4. The new pair will fly to the waiting eight.",
    ],
    deal: ["Deal", "That chain paid double. Now press Deal for more coins."],
    done: ["You're ready", "Each level opens a slot. The game ends if you deal onto a full tray."],
  } satisfies Record<string, [title: string, text: string]>,

  tryPuzzles: "Puzzles",
  tryRush: "Play Rush",
  rushLesson: (moves: number) =>
    `A deal onto a full tray ends the game. Rush gives you ${moves} moves a deal.`,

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
    course: (next: number, all: number): NameAndMeaning => [
      "Puzzle course",
      `One idea at a time. Next: ${next} of ${all}`,
    ],
    free: (solved: number): NameAndMeaning => ["More puzzles", `You have solved ${number(solved)}`],
    abandon: "Leave the game that you were playing, and start today's Rush?",
  },
  puzzle: {
    daily: (date: string) => `Puzzle ${date}`,
    lesson: (number: number, all: number) => `Puzzle ${number} of ${all}`,
    numbered: (number: number) => `Puzzle ${number}`,
    task: (target: number, moves: number) => `Score ${number(target)} in ${moves} moves`,
    of: (target: number) => `/ ${number(target)}`,
    about: (threshold: number) =>
      `${threshold} alike in a row merge. Find the chain. Undo is free.`,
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
      astray: "The hints follow another way. Undo, and ask again.",
    },
    solved: "Solved!",
    solvedTag: "Solved ✓",
    feat: (chain: number, score: number) =>
      `A chain of ${spelt(chain)}, for ${number(score)} points`,
    result: (tries: number, hints: number) =>
      `Solved ${tries > 1 ? `in ${triesOf(tries)}` : "at the first try"}${hints > 0 ? `, with ${count(hints, "hint")}` : ""}`,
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
    levels: { bronze: "Tidy bot", silver: "Tidy ×2", gold: "Planner", diamond: "Master" },
    label: "Medals, at the bots' usual scores",
    won: (medal: string, hadHelp: boolean) => (hadHelp ? `${medal}, with help` : `${medal} medal!`),
    next: (points: number, medal: string) => `${number(points)} more for ${medal.toLowerCase()}.`,
    top: "That is the master's level.",
  },
  review: "Review",
  otherGame: "New game…",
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

export const feel = {
  title: "Ask for a feel",
  deals: ["Games of", "deals,"],
  chains: ["a chain every", "deals"],
  find: "Find rules",
  apply: "Apply",
  stop: "Stop the search",
  dismiss: "Keep my rules",
  // The status line in each phase, as a part in bold and the rest.
  phases: {
    idle: ["Ask for a feel, ", "and watch the sliders find it."],
    searching: ["Searching… ", "You can play on."],
    met: ["Found: ", ""],
    nearest: ["Only near: ", ""],
    adjusted: ["Adjusted by you. ", "Not in play yet."],
    applied: ["Applied. ", "Undo takes it back."],
    failed: ["", ""],
  },
  alreadySo: "Already so: ",
  needsLab: "Ask for a feel. ",
  noMaster: ["Choose another bot. ", "A master knows only one set of rules."],
  waiting: "Waiting for the kernel.",
  ranges: (deals: readonly number[], chains: readonly number[]) =>
    `Whole numbers, please: ${deals.join(" to ")}, and ${chains.join(" to ")}.`,
  measured: (deals: number | null, every: string | null) =>
    `${deals === null ? "very long games" : `${deals} deals`}, ${every ? `a chain every ${every}` : "no chains"}`,
};

export const forecast = {
  title: "Forecast",
  number,
  bot: "Bot",
  moves: "Bot's moves a deal",
  noLimit: "You have no limit.",
  matchBudget: "Take the same",
  sameLimit: "The same limit as yours.",
  yourLimit: (moves: number) => `You have ${moves}.`,
  bots: { random: "random", tidy: "tidy", planner: "planner", master: "master" },
  deal: "Deal",
  score: "Score",
  scoreDetail: "median, middle 80%",
  alive: "Still playing",
  scoreChart: "Score at each deal: the median and the middle 80% of games",
  aliveChart: "Share of games still playing at each deal",
  current: "These rules",
  preview: "Preview",
  baseline: "Default",
  firstGames: (games: number) => ` (first ${number(games)})`,
  you: "You",
  youAt: (score: number, deal: number) => `You: ${number(score)} at deal ${number(deal)}`,
  botAt: (score: number) => ` (bot ${number(score)})`,
  simulating: (games: number) => `Playing ${number(games)} games… The first time takes longest.`,
  waiting: "The forecast starts when the kernel is free.",
  stale: "The kernel is busy, so this may not be the forecast for the rules shown.",
  games: (games: number, all: number) =>
    games === 1 ? "First game: " : `${games < all ? "First " : ""}${number(games)} games: `,
  median: (score: number) => `median score ${number(score)}`,
  byDeal: (deal: number) => ` by deal ${deal}`,
  against: (change: string) => ` (${change} vs default)`,
  comparing: " (the default is still being played)",
  usually: (value: number) => ` (default ${number(value)})`,
  lasts: (deals: number) => `, median length ${deals} ${deals === 1 ? "deal" : "deals"}`,
  capped: (games: number) => `; ${number(games)} still playing`,
  finished: (games: number, deal: number) =>
    `; ${number(games)} ${games === 1 ? "gets" : "get"} all ${deal} deals`,
  stop: ".",
  masterAndTidy: ["Master", "Tidy"],
  tidyScores: (score: number) => ` (tidy ${number(score)})`,
  lesson: {
    teach: "Teach a master",
    none: "These rules have no master yet. ",
    why: "A master teaches itself these rules while you play on. Then it gives your hints and judges your games.",
    soon: "The master plays the forecast as soon as it has learned.",
    use: "Forecast with it",
    title: "Master",
    games: "Games",
    preparing:
      "Getting ready… The first time, the lab compiles for a minute or so. You can play on.",
    starting: "is learning",
    behind: "stayed behind tidy",
    pastTidy: "has passed tidy",
    pastPlanner: "has passed the planner",
    otherRules: "for other rules",
    back: "Back to its rules",
    stop: "Stop teaching",
    close: "Close the learning curve",
    chart: (master: number, tidy: number, planner: number) =>
      `The master's median score as it learns: now ${number(master)}, against ${number(tidy)} for tidy and ${number(planner)} for the planner`,
    unsaved: "It is ready, but could not be saved, so it lasts only as long as this Playground. ",
    failed: "Teaching failed. ",
    unreadable: "The saved master for these rules can't be opened. You can teach a new one. ",
  },
};

export const lens = {
  unsaved: "The trials are not being saved",
  title: "Lens Hunt",
  level: "Level",
  score: "Score",
  misses: "Misses",
  missCount: (count: number, most: number) => `${count} of ${most} misses`,
  seconds: (seconds: string) => `${seconds} s`,
  cue: ({ cue, hasDimmer }: Cue) =>
    `Find the ${hasDimmer ? "brightest " : ""}${cue.blink === null ? "" : "blinking "}${cue.shape}${
      cue.halo ? ", with a faint halo" : " of this colour"
    }`,
  teach: {
    mouse: (zoom: number) => `Move to search. The lens shows ${zoom}×. Click what you suspect.`,
    touch: (zoom: number) => `Drag to search. The lens shows ${zoom}×. Tap what you suspect in it.`,
    keys: (zoom: number) => `Arrows search. The lens shows ${zoom}×. Enter picks, Esc pauses.`,
  },
  field: "The field. Arrow keys move the lens, Enter picks, Escape pauses.",
  levelOf: (level: number, levels: number) => `Level ${level} of ${levels}`,
  stakes: (seconds: number, penalty: number) =>
    `${seconds} seconds. A wrong guess costs ${penalty}.`,
  paused: "Paused",
  clockStopped: "The clock has stopped.",
  start: "Start",
  resume: "Resume",
  hit: (points: number) => `Found, for ${points} points.`,
  miss: "Not that one.",
  endings: { found: "You found them all!", time: "Time is up", misses: "Out of guesses" },
  soClose: "So close. It was right there.",
  itWasHere: "The lens shows where it was.",
  grade: "Grade",
  tally: (found: number, levels: number, misses: number) =>
    `${found} of ${levels} found · ${misses} ${misses === 1 ? "miss" : "misses"}`,
  again: "Play again",
  settings: "Settings",
  zoom: "Zoom",
  lens_radius: "Lens size",
  noise: "Noise",
  time: "Time",
  colorblind: "Palette for red-blind players",
  appliesLater: "Noise and time apply to levels that have not begun.",
};

export const tour = {
  title: "City Tour",
  back: "Back",
  play: "Play",
  playThis: (what: string) => `Play ${what}`,
  starCount: (stars: number, most: number) => `${stars} of ${most} stars`,
  shuffleCount: (shuffles: number) => count(shuffles, "shuffle"),
  clearFirst: (city: string) => `Clear ${city} first`,
  locked: "Locked",

  stage: (stage: number) => `Stage ${stage}`,
  stageOf: (city: string, stage: number) => `${city} · Stage ${stage}`,
  terms: (deals: number, moves: number) =>
    `Within ${count(deals, "deal")}. Three stars for ${moves} moves or fewer.`,
  winFirst: (stage: number) => `Win stage ${stage} first`,
  catWaits: (cat: string) => `${cat} is waiting to meet you.`,
  catIsYours: (cat: string) => `${cat} travels with you now.`,

  gifts: "Gift zone",
  collected: (owned: number, total: number) => `${owned} of ${total} collected`,
  albums: { magnets: "Magnets", emblems: "Emblems", cats: "Cats" },
  missing: "Missing.",

  ranking: "Ranking",
  rank: (rank: number) => `No. ${rank}`,
  points: (points: number) => count(points, "point"),
  joinToRank: "Join a city team to see your standing.",
  cityTeam: "City team",
  teamOf: (city: string) => `Team ${city}`,
  noTeamYet: "Choose yours",
  seeStanding: "See your standing",
  chooseTeam: "Choose your team",
  chooseOnce: "You choose once, from the cities that you have opened.",
  choose: "Choose",
  joinQuestion: (city: string) => `Join Team ${city}?`,
  joinIsFinal: "This is final. You can't change teams later.",
  join: "Join",
  notYet: "Not yet",
  standing: (rank: number, players: number) =>
    `You are No. ${rank} of ${count(players, "player")} on this computer.`,
  columns: ["No.", "Player", "Team", "Points"],
  pointsRule: "A point for each stage's stars, and one for each Mashup won.",
  nothingOnline: "Nothing is online. Teams and standings exist only on this computer.",

  mashup: "Mashup",
  mashupPitch: "Your cities on one tray. Win to draw a magnet.",
  mashupLocked: (needs: number, cleared: number) =>
    `Clear ${needs} cities to unlock it. You have cleared ${cleared}.`,
  seed: (seed: string) => `seed ${seed}`,
  newMashup: "New Mashup",
  mashupWon: "Mashup mastered!",
  drawnMagnet: "Your lucky draw",
  drawnTwice: "You drew a magnet that you own",
  oneShuffle: "One shuffle instead",

  leaveQuestion: "Leave this run?",
  leaveLoses: "It will start afresh next time.",
  leaveMashupLoses: "You can't come back to it. The next Mashup will be a different one.",
  leave: "Leave",
  keepPlaying: "Keep playing",
  stageWon: "Stage cleared!",
  movesMade: (moves: number) => `${count(moves, "move")}.`,
  fewerMoves: (moves: number) => `Three stars take ${moves} or fewer.`,
  helpLimits: "Undo and hints limit a run to two stars.",
  newCat: "A new friend",
  newMagnet: "New magnet",
  newEmblems: "New emblems",
  opened: (city: string) => `${city} is now open!`,
  tourComplete: "You have toured every city!",
  notSaved: "This win is not saved yet.",
  save: "Save it",
  dropWinQuestion: "Leave without this win?",
  dropWinLoses: "It is not saved, so its stars and prizes will be lost.",
  stay: "Stay",
  outOfDeals: "Out of deals",
  trayFull: "The tray is full",
  gotAsFarAs: (goal: string, progress: number) =>
    `${goal}: you were at ${progress.toLocaleString("en")} before that deal.`,
  tryAgain: "Try again",
  playAgain: "Play again",
  undoDeal: "Undo that deal",
  toMap: "Back to the tour",
};

export const site = {
  language: "English",
  games: { rush: "Coin Rush", sliders: "Sliders", tour: "City Tour", lens: "Lens Hunt" },
  notebook: "Notebook",
  loading: "Loading the game. The first visit takes longest.",
  slow: "Still loading. If your connection has dropped, try again.",
  failed: "The game couldn't start. If it fails again, send this to whoever gave you the link:",
  retry: "Try again",
  more: "Notebooks and language",
  close: "Close",
  about: "Sort coins, merge them, and set off chains.",
  move: ["Move:", "drag a slot's front coins onto their own kind."],
  chain: ["Chain:", "enough alike merge into two higher coins, which fly on and may merge again."],
  noServiceWorker:
    "Here input() can't ask you anything, and files that cells write, as autosave= does, " +
    "aren't in the file list. For those, open the site by HTTPS in a tab of its own.",
  badCode: "This link's challenge code can't be read, so here is an ordinary game.",
  storage: "This browser isn't saving your games or scores. You can play until you close the tab.",
};

const some = (count: number, one: string, many: string) =>
  count === 1 ? one : `${spelt(count)} ${many}`;

/** The sentence that each puzzle of the course teaches, by `Puzzle.idea`. */
export const puzzleIdeas = {
  waiting: "A run of five or six is waiting: new coins of its kind fly to it. Start the chain.",
  hold: "A merge can wait. Hold it back until the chain is ready.",
  dig: "Coins can't fly to a buried run. Dig it out first.",
  uncover: "The move that starts a chain can also uncover a waiting run.",
  room: "A run can only wait where it has room to reach seven.",
  low: "A chain only climbs, so start it with the lowest coins.",
  stack: "A run may go on coins of any kind. Borrow a slot that has room.",
  in_place: "New coins that stay in place join the run behind them, and can make it a waiting one.",
  clear: "A merge can clear the way, and score as it does.",
  feed: "A small merge first can mint the coins that the chain lacks.",
  split: "A slot takes only what fits. Use that to move just part of a run.",
  long: "Each step doubles the bonus. Line up a chain of five.",
};

export const review = {
  title: "Game review",
  leave: "Back",
  working: "Looking at every turn…",
  firstTime: "The very first review can take longer, while the bots are compiled.",
  accuracy: "accuracy",
  praise: (good: number, all: number, chain: number) => {
    const feat = chain > 1 ? `made a chain of ${spelt(chain)}` : "";
    if (good === 0) return `You ${feat || `played ${some(all, "one turn", "turns")}`}.`;
    return `You played ${number(good)} of ${number(all)} turns well${feat && `, and ${feat}`}.`;
  },
  nextTime: "Next time: ",
  lessons: {
    deal: "when no move helps, just deal.",
    chain: "look for chains. Before you merge 1s, gather the 2s, so that they merge too.",
    merge: "before you deal, look for a merge that your moves can still finish.",
    points: "when you can choose, merge the higher coins.",
    setup: "leave a slot just short of merging, so that a later merge starts a chain.",
    wait: "don't rush a merge. Sort first, and it may start a chain.",
    groups: "use spare moves to bring equal coins together.",
    empty: "clear a slot when you can. It gives your next moves room.",
    shape: "compare your tray with the better line's before the deal.",
  },
  inTurns: (turns: number) => `That would have helped in ${some(turns, "one turn", "turns")}.`,
  judgedBy: {
    tidy: "Judged by the tidy bot.",
    master: "Judged by the master, our strongest bot, whose own play is 100.",
    ownMaster: "Judged by your master, whose own play is 100.",
  },
  lookingCloser: "This is a first estimate…",
  quickLook: "The accuracy is approximate.",
  total: (points: number, isFinal: boolean) =>
    `${isFinal ? "" : "Heading for "}${number(points)} points`,
  parts: (skill: number, luck: number, isTidy: boolean) => {
    const play = skill ? `${number(Math.abs(skill))} ${skill > 0 ? "better" : "worse"} than` : "as";
    const deals = luck ? `${number(Math.abs(luck))} of ${luck > 0 ? "good" : "bad"}` : "no";
    return `: ${play} the ${isTidy ? "tidy bot" : "master"} would play, and ${deals} luck.`;
  },
  caveats: {
    unlimited: "With no move limit, the bots were given 4 moves a deal.",
    changed: "What new rules or a shuffle did counts as luck.",
    long: "Only the first 200 deals are reviewed.",
    unfinished: "The judge completed the last turn.",
  },
  costliest: "Your best chances to gain",
  checking: "Finding your best chances…",
  pages: { overview: "Overview", turn: "See the turns" },
  unplayed: "No move has been made, so there is nothing to judge.",
  flawless: "No turn clearly cost you points. Well played!",
  gain: (points: number) => `+${number(points)}`,
  deal: (deal: number) => `Deal ${deal}`,
  score: (points: number) => `Score ${number(points)}`,
  grades: {
    best: "Best",
    good: "Good",
    unsure: "Unclear",
    slip: "Slip",
    mistake: "Miss",
    blunder: "Big miss",
  },
  reasons: {
    deal: (_: number) => "Dealing without a move was better.",
    chain: (count: number) => `A chain of ${spelt(count)} was there.`,
    merge: (count: number) =>
      `You could have made ${some(count, "one more merge", "more merges")}.`,
    points: (count: number) => `Other merges paid ${number(count)} more at once.`,
    setup: (_: number) => "You could have set up a chain for later.",
    wait: (_: number) => "A merge could have waited while you sorted.",
    groups: (count: number) =>
      `You could have left ${some(count, "one group", "groups")} of coins fewer.`,
    empty: (count: number) => `You could have cleared ${some(count, "a slot", "slots")}.`,
    shape: (_: number) => "You could have arranged the coins better for the next deal.",
  },
  cost: (points: number, isTidy: boolean) =>
    `That was worth about ${number(points)}${isTidy ? "" : ", with the master playing on"}.`,
  unsure: "A bot's way may be better, but that isn't certain.",
  likeTheMaster: "The master found nothing clearly better.",
  closeCall: "A bot played it another way, but the two are close.",
  noBetter: (skill: number) =>
    `Neither bot found better.${skill > 0 ? ` You gained ${number(skill)} on the tidy one.` : ""}`,
  dealLuck: (luck: number, isNextShown: boolean) => {
    const deal = isNextShown ? "The next deal, as shown," : "The deal";
    return luck
      ? `${deal} was ${luck > 0 ? "lucky: +" : "unlucky: −"}${number(Math.abs(luck))}`
      : `${deal} was an average one.`;
  },
  lines: { played: "You played", better: "Better" },
  otherWay: "A bot's way",
  watch: "Watch",
  dealt: "No move",
  tryAgain: "Try it again",
  yourTurn: "Your turn again.",
  left: (moves: number | null) =>
    moves === 0
      ? "No moves are left. See how it compares."
      : `Move coins on the tray${moves ? `: ${some(moves, "one move", "moves")} left` : ""}. The real game stays as it is.`,
  undo: "Undo",
  stopTrying: "Stop trying",
  showBetter: "Show the better line",
  handIn: "Compare",
  comparing: "Comparing…",
  moods: { found: "You found it!", better: "Better!", same: "About the same.", worse: "Not this." },
  overPlayed: (gain: number) =>
    gain
      ? `That is worth about ${number(Math.abs(gain))} ${gain > 0 ? "more" : "less"} than the turn in the game.`
      : "That is as good as the turn in the game.",
  overBest: (lead: number) =>
    lead < 0
      ? `There is still ${number(-lead)} to find.`
      : lead > 0
        ? `It even beats the better line, by ${number(lead)}.`
        : "It matches the better line.",
  bars: "Accuracy of each turn",
  showLuck: "Show luck and skill",
  hideLuck: "Show accuracy",
  graph: "Final score to expect",
  expected: (points: number) => `${number(points)} at the start`,
  luck: "Deals",
  yourMoves: "Your moves",
  stepBack: "Previous move",
  stepForward: "Next move",
  play: "Play",
  pause: "Pause",
};
