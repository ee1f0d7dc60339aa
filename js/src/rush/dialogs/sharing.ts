// The few lines that Copy result gives. They tell how a game went, and give no move away.
import type { BoardWords } from "../../words";
import { puzzleName } from "../hud/wording";
import type { Puzzle, Result } from "../state";

/** A square for each length of chain, from no merge at all. */
const CHAINS = ["⬜", "🟦", "🟩", "🟨", "🟧", "🟥"];
const MEDALS = { bronze: "🥉", silver: "🥈", gold: "🥇", diamond: "💎" };
const MOST_HINTS_SHOWN = 5;

/** What a result doesn't say of itself. `name` is the challenge's, or "". */
interface About {
  name: string;
  isPractice: boolean;
  hasCode: boolean;
}

/** `link` is the site's address, if the board is on the site. */
export function gameText(about: About, result: Result, words: BoardWords, link?: string): string {
  const medal = result.medals.findLast(({ isWon }) => isWon)?.name;
  return lines(
    parts(words.title, about.name, result.player).replace(LIKE_A_CODE, "$1·"),
    parts(
      words.share.points(result.score),
      medal && `${MEDALS[medal]} ${words.medals.names[medal]}`,
      result.hadHelp && words.myGames.helped,
      about.isPractice && words.daily.practiceTag,
    ),
    result.shape.map((chain) => CHAINS[chain] ?? CHAINS.at(-1)).join(""),
    link,
    about.hasCode && result.code,
  );
}

export function puzzleText(puzzle: Puzzle, words: BoardWords, link?: string): string {
  const title = parts(words.title, puzzleName(puzzle, words));
  return lines(title, words.puzzle.result(puzzle.tries, puzzle.hints), puzzleStrip(puzzle), link);
}

/** A square for each try, by how near it came, and a bulb for each hint. */
export function puzzleStrip({ misses, target, hints }: Puzzle): string {
  const squares = misses.map((score) => (score === 0 ? "⬜" : score < target / 2 ? "🟧" : "🟨"));
  return [...squares, "🟩", "💡".repeat(Math.min(hints, MOST_HINTS_SHOWN))].join("");
}

/** A title such as "Rush - C1" would be read as the start of a second code. */
const LIKE_A_CODE = /(rush\s*)[-\u2010-\u2013]/gi;

type Piece = string | false | null | undefined;
const parts = (...pieces: Piece[]) => pieces.filter(Boolean).join(" · ");
const lines = (...pieces: Piece[]) => pieces.filter(Boolean).join("\n");
