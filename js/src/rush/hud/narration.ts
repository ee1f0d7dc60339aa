// An action's events as sentences, for screen readers.

import type { BoardWords } from "../../words";
import type { BoardState, GameEvent } from "../state";
import { coinName } from "./coin-name";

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
      case "Dealt":
        return told.dealt(coins(event), event.slot + 1);
      case "Moved":
        return told.moved(coins(event), event.source + 1, event.target + 1);
      case "Flew":
        return told.flew(coins(event), event.target + 1);
      case "Merged":
        return told.merged(coins(event), event.slot + 1, event.points, event.multiplier);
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
  const isGoalNews = events.some(({ kind }) => kind === "Merged" || kind === "DealStarted");
  const standing = run && isGoalNews && told.goal(run.progress, run.goal.count, run.dealsLeft);
  const { movesLeft, over } = state;
  const moves = events.length > 0 && movesLeft !== null && !over && words.turn.moves(movesLeft);
  return [...events.map(sentence), standing, moves].filter(Boolean).join(" ");
}
