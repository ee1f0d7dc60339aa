// The line under the charts that sums up how one player does.
import { FORECAST_WORDS, type Language } from "../words";
import type { Outlook, Prospect, State } from "./python.generated";

export type Role = "beginner" | "expert";

/** With fewer games on either side, a change would be mostly luck. */
const FEWEST_TO_COMPARE = 5;
const ROUGH_BELOW = 100;

export function prospects({ beginner, expert }: State): [Role, Prospect][] {
  const first: [Role, Prospect] = ["beginner", beginner];
  return expert ? [first, ["expert", expert]] : [first];
}

export const baselineName = ({ comparison }: State, language: Language) =>
  comparison?.preset?.[language] ?? FORECAST_WORDS[language].start;

const last = (values: readonly number[]) => values.at(-1) ?? 0;

/** The median number of deals that a game lasts, with a plus if the cap stopped most games. */
function medianLength({ alive }: Outlook): string {
  return `${alive.filter((share) => share >= 0.5).length}${last(alive) >= 0.5 ? "+" : ""}`;
}

export function summarise({ outlook, baseline }: Prospect, state: State, language: Language) {
  const words = FORECAST_WORDS[language];
  if (!outlook?.games) return words.simulating;
  const games = Math.min(outlook.games, baseline?.games ?? 0);
  const usual = games >= FEWEST_TO_COMPARE ? baseline : null;
  const [score, length] = [last(outlook.median), medianLength(outlook)];
  const change = usual && changeOf(score, last(usual.median), games < ROUGH_BELOW);
  const parts = [
    words.score(score),
    change && words.against(change, baselineName(state, language)),
    words.lasts(length),
    usual && medianLength(usual) !== length && words.was(medianLength(usual)),
    words.games(outlook.games),
  ];
  return parts.filter(Boolean).join("");
}

function changeOf(score: number, usual: number, isRough: boolean): string | null {
  if (usual === 0) return null;
  const percent = Math.round((score / usual - 1) * 100);
  const size = Math.abs(percent).toLocaleString("en");
  return `${isRough ? "≈ " : ""}${percent < 0 ? "−" : "+"}${size}%`;
}
