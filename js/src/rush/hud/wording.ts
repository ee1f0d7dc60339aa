// Turns the board's state into words: names of coins and challenges, and narration.
import type { BoardWords } from "../../words";
import type { Obstacle } from "../input/moves";
import type { BoardState, GameEvent, Mechanics, OwnTables, Play, Puzzle } from "../state";

/** "silver" while a tier has a colour that we can name, or else "tier 2". */
export function coinName(tier: number, { metals }: BoardState, words: BoardWords): string {
  const metal = metals[tier - 1];
  return metal ? words.metal(metal) : words.tier(tier);
}

/** A challenge's title, or "". Python's title for a daily is English, and ends in the date. */
export function challengeName(play: Play | undefined, words: BoardWords): string {
  const title = play?.challenge ?? "";
  return play?.daily ? words.daily.title(title.slice(-"YYYY-MM-DD".length)) : title;
}

export function puzzleName({ day, idea, number, courseLength }: Puzzle, words: BoardWords): string {
  if (number === null) return words.puzzle.homeMade;
  if (day) return words.puzzle.daily(day);
  return idea ? words.puzzle.inCourse(number, courseLength) : words.puzzle.numbered(number);
}

/** The short name and the meaning of each rule that differs, and the name of its table if any. */
export function describeSpecialRules(
  { mechanics = {}, tables = {} }: BoardState,
  words: BoardWords,
) {
  type Rule = [name: string, meaning: string, table?: keyof OwnTables];
  const switches = Object.keys(mechanics) as (keyof Mechanics)[];
  return [
    ...switches.map((name): Rule => words.mechanics[name](Number(mechanics[name]))),
    ...(Object.keys(tables) as (keyof OwnTables)[]).map(
      (name): Rule => [...words.tables[name], name],
    ),
  ];
}

/** Why a move is illegal. If a special rule bars it, that rule follows. */
export function obstacleText(obstacle: Obstacle, state: BoardState, words: BoardWords): string {
  const { reason, slot, source } = obstacle;
  if (reason === "noMoves" && state.puzzle) return words.puzzle.noMoves;
  if (reason === "noMoves" && state.bare) return words.noMovesInAttempt;
  const text = words.obstacles[reason](slot + 1, state.opensAt[slot - state.unlocked]);
  if (reason !== "barred") return text;
  if (state.mechanics?.sameTierOnly) return `${text} ${words.mechanics.sameTierOnly()[1]}`;
  const [moved, onto] = [source, slot].map((at) => {
    const tier = state.slots[at]?.at(-1);
    return tier ? coinName(tier, state, words) : undefined;
  });
  return moved ? `${text} ${words.mayNotStack(moved, onto)}` : text;
}

/** An action's events as sentences, for screen readers. */
export function narrate(
  events: readonly GameEvent[],
  state: BoardState,
  words: BoardWords,
): string {
  const { told } = words;
  const coins = (event: { count: number; tier: number }) =>
    words.coins(event.count, coinName(event.tier, state, words));
  const sentence = (event: GameEvent): string => {
    switch (event.kind) {
      case "DealStarted":
        return event.saved ? told.saved(event.saved) : "";
      case "Dealt":
        return told.dealt(coins(event), event.slot + 1);
      case "Moved":
        return told.moved(coins(event), event.source + 1, event.target + 1);
      case "Flew":
        return told.flew(coins(event), event.target + 1);
      case "Merged": {
        const merged = told.merged(coins(event), event.slot + 1, event.points, event.multiplier);
        return event.refund ? `${merged} ${told.refunded(event.refund)}` : merged;
      }
      case "Shuffled":
        return told.shuffled;
      case "LeveledUp":
        return `${words.levelReached(event.level)}.`;
      case "UnlockedChanged":
        return told.unlocked(event.unlocked);
      case "GameOver":
        return told.over(state.score);
      case "Undone":
        return told.undone;
      default:
        return "";
    }
  };
  const { run } = state;
  const affectsGoal = events.some(({ kind }) => kind === "Merged" || kind === "DealStarted");
  const goal = run && affectsGoal && told.goal(run.progress, run.goal.count, run.dealsLeft);
  const { movesLeft, over } = state;
  const moves = events.length > 0 && movesLeft !== null && !over && words.turn.moves(movesLeft);
  const stacks = (state.nextDeal ?? []).map(([slot, tier, count]) =>
    told.stack(coins({ tier, count }), slot + 1),
  );
  const nextDeal = events.length > 0 && stacks.length > 0 && told.nextDeal(stacks);
  return [...events.map(sentence), goal, moves, nextDeal].filter(Boolean).join(" ");
}
