// The words of the forecast, in English.
import { count, number } from "./numbers";

export const forecast = {
  title: "Forecast",
  preview: "Preview",
  bot: "Who plays beside the beginner",
  budget: (moves: number) => `Bots make ${count(moves, "move")} a deal`,
  bots: {
    random: "Random",
    tidy: "Beginner",
    planner: "Planner",
    expert: "Expert",
    master: "Master",
  },
  alone: "Beginner only",
  deal: "Deal",
  scoreTitle: "Score",
  scoreDetail: "median, middle 80%",
  alive: "Still playing",
  scoreChart: "Score at each deal: the median and the middle 80% of games",
  aliveChart: "Share of games still playing at each deal",
  start: "your start",
  you: "You",
  youAt: (score: number, deal: number) => `You: ${number(score)} at deal ${number(deal)}`,
  simulating: "is playing…",
  waiting: "The forecast starts when other work has ended.",
  stale: "Other work is running, so this may not be the forecast for the rules shown.",
  score: (score: number) => number(score),
  against: (change: string, rules: string) => ` (${change} vs ${rules})`,
  lasts: (deals: string) => ` in ${deals} ${deals === "1" ? "deal" : "deals"}`,
  was: (deals: string) => ` (was ${deals})`,
  games: (games: number) => ` · ${number(games)} ${games === 1 ? "game" : "games"}`,
};
