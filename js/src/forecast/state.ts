// What widgets/forecast/forecast.py sends, and what it accepts.
import type { Envelope } from "../kit/link";

/** Each list has a number for each deal, from the first to the cap. */
export interface Outlook {
  games: number;
  low: number[];
  median: number[];
  high: number[];
  alive: number[];
}

export type Point = [deal: number, value: number];

export interface State extends Envelope {
  /** The command that installs the lab, if it is missing. */
  install: string | null;
  bot: "random" | "tidy" | "planner" | "own";
  ownBot: string | null;
  movesPerDeal: number;
  games: number;
  maxDeals: number;
  /** The config that `outlook` belongs to. */
  rules: Record<string, number> | null;
  isDefault: boolean;
  isPreview: boolean;
  isWorking: boolean;
  /** The outlook is of an earlier config than the one being worked on. */
  isBehind: boolean;
  outlook: Outlook | null;
  baseline: Outlook | null;
  problem: string | null;
  player: { points: Point[]; deal: number; score: number } | null;
}

export type Intent =
  { kind: "watch" } | { kind: "choose"; bot: string } | { kind: "choose"; movesPerDeal: number };
