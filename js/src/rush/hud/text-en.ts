import type { Hint, Lesson } from "../state";

const COUNTS =
  "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen".split(
    " ",
  );
const spelt = (count: number) => COUNTS[count] ?? String(count);
const number = (value: number) => value.toLocaleString("en");

export const en = {
  title: "Coin Rush",
  number,
  score: "Score",
  best: "Best",
  level: "Level",
  nextLevel: "Merges toward the next level",
  mergesOf: (done: number, needed: number) => `${done}/${needed} merges`,
  levelReached: (level: number) => `Level ${level}`,
  chainBonus: (multiplier: number) => `Chain ×${multiplier}`,
  deal: "Deal",
  dealAndEnd: "Deal and end",
  tools: {
    undo: "Undo (U)",
    redo: "Redo (R)",
    hint: "Hint (H)",
    bot: "Watch the bot play",
    shuffle: "Shuffle",
    sound: "Sound",
    stats: "Statistics",
    help: "Tutorial",
    new_game: "New game",
  },

  metal: (name: string) => name,
  tier: (tier: number) => `tier ${tier}`,
  coins: (count: number, name: string) => `${count} ${name}`,
  room: (free: number): string => (free > 0 ? `${free} free` : "full"),
  slot: (slot: number, runs: string[], free: number) =>
    runs.length === 0
      ? `Slot ${slot}: empty, room for ${free}.`
      : `Slot ${slot}: ${runs[0]} in front${runs
          .slice(1)
          .map((run) => `, then ${run}`)
          .join("")}; ${free > 0 ? `room for ${free}` : "full"}.`,
  waiting: "Waiting for a new pair.",
  lifted: (count: number, name: string) => `Lifted ${count} ${name}. Choose a slot to drop on.`,
  preview: (steps: number): string => (steps > 1 ? `Chain of ${steps}!` : "Merge!"),
  obstacles: {
    locked: (slot: number) => `Slot ${slot} is locked. Each level opens one more.`,
    full: (slot: number) => `Slot ${slot} is full.`,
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
    shuffled: "Shuffled: the coins are grouped by tier.",
    goal: (progress: number, count: number, deals: number) =>
      `Goal: ${progress} of ${count}. Deals left: ${deals}.`,
  },

  tips: {
    merge: (threshold: number) =>
      `Drag the front coins to another slot. ${threshold} alike in a row merge. Deal when you need more.`,
    chain: (threshold: number) =>
      `Leave ${threshold - 2} or ${threshold - 1} of the next tier waiting. A new pair flies to them, and the points double.`,
    mint: (threshold: number, tier: number) =>
      `Merge ${threshold} of tier ${tier - 1} to mint two of tier ${tier}. Dealt coins don't count.`,
    waiting: (lower: string, name: string) =>
      `A run of ${name} is waiting. Merge ${lower} to set off a chain.`,
  },
  hint: "Hint",
  hintMove: (source: number, target: number) => `Hint: slot ${source} to slot ${target}`,
  reasons: {
    chain: (steps, name) => `Merges the ${name} and starts a chain of ${spelt(steps)}.`,
    merge: (count, name) => `Completes ${spelt(count)} ${name}.`,
    gather: (count, name) => `Gathers ${spelt(count)} ${name}.`,
    uncover: (_count, name) => `Uncovers the coins behind the ${name}.`,
    deal: () => "Nothing is left to tidy. Deal.",
    stuck: () => "No slot has room. Undo, or deal to end the game.",
  } as Record<Hint["reason"], (count: number, name: string) => string>,
  trayFull: "The tray is full",
  dealEnds: "Deal will end the game. You can still undo.",
  botPlays: (speed: number) =>
    `A bot is playing, at ${speed} ${speed === 1 ? "action" : "actions"} a second.`,
  speed: "The bot's speed",
  stop: "Stop",
  close: "Close",
  abandon: "Leave this game and start a new one?",
  keepPlaying: "Keep playing",
  noWebgl:
    "This browser offers no WebGL, so the tray can't be drawn. Turn on graphics acceleration in its settings, or try another browser.",
  problems: {
    autosave: "The game is not being saved",
    statistics: "Best scores are not being kept",
  },

  welcome: "New to Coin Rush?",
  offer: "Learn it in five moves. Your game will wait.",
  showMe: "Show me",
  skip: "Skip",
  backToGame: "Play",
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
    done: [
      "You're ready",
      "Merges raise your level, and each level opens a slot. The game ends if you deal onto a full tray.",
    ],
  } as Record<Lesson["name"], [title: string, text: string]>,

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
