// Chooses the one message that the board shows: trouble first, then questions, then advice.
import { type BoardWords, KERNEL_WORDS } from "../../words";
import type { BoardState, Hint, Lesson, Play } from "../state";
import { coinName } from "./coin-name";
import type { HudContext } from "./context";
import type { Fact } from "./facts";

export type Choice =
  | "confirm"
  | "try_rush"
  | "start_rush"
  | "dismiss"
  | "close_problem"
  | "shuffle"
  | "start_tutorial"
  | "end_tutorial"
  | "stop_bot";

export interface Message {
  kind: string;
  text: string;
  title?: string;
  facts?: Fact[];
  /** Buttons under the message. The first is highlighted. */
  choices?: [Choice, label: string][];
  isWarning?: boolean;
  /** It takes the focus, which goes to its last choice: the one that changes nothing. */
  isQuestion?: boolean;
}

type Problem = keyof BoardWords["problems"];

/** State that only this view has, such as an open question. Python doesn't know of it. */
export interface Notes {
  asking?: "menu" | "confirm" | "start_rush" | "stats" | "shuffle" | "noShuffle";
  refusal?: string;
  error?: string;
  /** A problem stays closed only for as long as it lasts. */
  closedProblems: Set<Problem>;
}

export function chooseMessage(context: HudContext, notes: Notes, words: BoardWords): Message {
  const { state } = context.link;
  const { lesson, play } = state;
  const trouble = troubleMessage(context, notes, words);
  if (trouble) return trouble;
  if (state.bare) return { kind: notes.refusal ? "refused" : "none", text: notes.refusal ?? "" };
  if (lesson) return questionMessage(state, notes, words) ?? lessonMessage(lesson, notes, words);
  if (play) return playMessage(state, play, notes, words);
  const title = state.over ? `${words.replay} · ${words.gameOver}` : words.replay;
  return { kind: "stats", title, text: "", facts: gameFacts(state, words) };
}

function troubleMessage(
  { link, shell, stage }: HudContext,
  notes: Notes,
  words: BoardWords,
): Message | undefined {
  const kernel = KERNEL_WORDS[shell.language];
  const { health } = link;
  if (health !== "ready") {
    return { kind: health === "gone" ? "gone" : "busy", text: kernel[health], isWarning: true };
  }
  if (stage.status === "no-webgl")
    return { kind: "no-webgl", text: words.noWebgl, isWarning: true };
  if (!notes.error) return undefined;
  const choices: Message["choices"] = [["dismiss", words.close]];
  return { kind: "error", title: kernel.error, text: notes.error, choices, isWarning: true };
}

function lessonMessage(
  { name, done, total, rush }: Lesson,
  notes: Notes,
  words: BoardWords,
): Message {
  const [title, text] = words.lessons[name];
  const isDone = name === "done";
  if (isDone && rush) {
    const choices: Message["choices"] = [
      ["try_rush", words.tryRush],
      ["end_tutorial", words.backToGame],
    ];
    return { kind: "lesson", title, text: `${text} ${words.rushLesson(rush.moves)}`, choices };
  }
  return {
    kind: "lesson",
    title: isDone ? title : `${done + 1}/${total} · ${title}`,
    text: notes.refusal ? `${notes.refusal} ${text}` : text,
    choices: [["end_tutorial", isDone ? words.backToGame : words.skip]],
  };
}

function playMessage(state: BoardState, play: Play, notes: Notes, words: BoardWords): Message {
  const question = questionMessage(state, notes, words);
  if (question) return question;
  const urgent = urgentMessage(state, play, notes, words);
  if (notes.asking !== "stats" && !state.over) {
    return urgent ?? adviceMessage(state, play, words);
  }
  const facts: Fact[] = [...gameFacts(state, words), [words.seed, play.seed]];
  if (urgent) return { ...urgent, facts };
  const assists = play.assists.map((assist) => words.assists[assist] ?? assist);
  const text = !play.setsBest && assists.length > 0 && !state.run ? words.noBest(assists) : "";
  return { kind: "stats", text, facts };
}

function questionMessage(
  { run }: BoardState,
  { asking }: Notes,
  words: BoardWords,
): Message | undefined {
  const question = (kind: Choice, text: string, yes: string): Message => ({
    kind,
    text,
    choices: [
      [kind, yes],
      ["dismiss", words.keepPlaying],
    ],
    isQuestion: true,
  });
  if (asking === "confirm") return question(asking, words.restartQuestion, words.restart);
  if (asking === "start_rush") return question(asking, words.abandon, words.tryRush);
  if (asking === "shuffle")
    return question(asking, words.shuffleQuestion(run?.shuffles ?? 0), words.tools.shuffle);
  return asking === "noShuffle" ? { kind: "refused", text: words.refusals.noShuffle } : undefined;
}

/** What shows even above the statistics. */
function urgentMessage(
  state: BoardState,
  play: Play,
  notes: Notes,
  words: BoardWords,
): Message | undefined {
  const stop: Message["choices"] = play.botSpeed ? [["stop_bot", words.stop]] : [];
  const problem = unreadProblem(play, notes);
  if (notes.refusal) return { kind: "refused", text: notes.refusal, choices: stop };
  if (play.hint && !play.botSpeed) return hintMessage(play.hint, state, words);
  if (problem) {
    const [title, text] = [words.problems[problem], play.problems[problem] ?? ""];
    const choices: Message["choices"] = [...stop, ["close_problem", words.close]];
    return { kind: "problem", title, text, choices, isWarning: true };
  }
  if (play.botSpeed) return { kind: "bot", text: words.botPlays(play.botSpeed), choices: stop };
  if (state.over) return undefined;
  if (state.run?.dealsLeft === 0 && !state.full && !state.run.outcome)
    return { kind: "last", title: words.noDealsLeft, text: words.lastMoves, isWarning: true };
  if (state.dealsLeft === 0)
    return { kind: "last", title: words.turn.last, text: words.turn.finish };
  if (state.full)
    return { kind: "full", title: words.trayFull, text: words.dealEnds, isWarning: true };
  return undefined;
}

export function unreadProblem(play: Play | undefined, notes: Notes): Problem | undefined {
  const problems = Object.keys(play?.problems ?? {}) as Problem[];
  return problems.find((problem) => !notes.closedProblems.has(problem));
}

function hintMessage(hint: Hint, state: BoardState, words: BoardWords): Message {
  const { reason, move, tier, count } = hint;
  const title = move ? words.hintMove(move[0] + 1, move[1] + 1) : words.hint;
  return { kind: "hint", title, text: words.reasons[reason](count, coinName(tier, state, words)) };
}

function adviceMessage(state: BoardState, play: Play, words: BoardWords): Message {
  if (play.offerTutorial && state.merges === 0) {
    return {
      kind: "offer",
      title: words.welcome,
      text: words.offer,
      choices: [
        ["start_tutorial", words.showMe],
        ["end_tutorial", words.skip],
      ],
    };
  }
  return { kind: "tip", text: tip(state, words) };
}

function gameFacts(state: BoardState, words: BoardWords): Fact[] {
  return [
    [words.bestChain, String(state.bestChain)],
    [words.highestTier, String(state.highestTier)],
    [words.merges, words.number(state.merges)],
    [words.moves, words.number(state.moves)],
  ];
}

function tip(state: BoardState, words: BoardWords): string {
  const { waiting, slots, threshold, merges, run } = state;
  if (state.movesLeft === 0) return words.obstacles.noMoves();
  if (state.moveLimit && state.deals <= 2) return words.turn.tip(state.moveLimit, threshold);
  const minted = run?.goal.tier;
  const tier = slots[waiting[0] ?? -1]?.at(-1);
  if (tier)
    return words.tips.waiting(coinName(tier - 1, state, words), coinName(tier, state, words));
  if (minted && merges > 0) return words.tips.mint(threshold, minted);
  return merges < 3 && run?.goal.kind !== "chain"
    ? words.tips.merge(threshold)
    : words.tips.chain(threshold);
}
