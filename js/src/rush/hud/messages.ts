// Chooses the one message that the board shows: trouble first, then questions, then advice.
import { type BoardWords, KERNEL_WORDS } from "../../words";
import type { BoardState, Lesson, Play } from "../state";
import { coinName } from "./coin-name";
import type { HudContext } from "./context";
import type { Fact } from "./facts";

export type Choice =
  "confirm" | "dismiss" | "shuffle" | "start_tutorial" | "end_tutorial" | "stop_bot";

export interface Message {
  kind: string;
  text: string;
  title?: string;
  facts?: Fact[];
  /** Buttons under the message. The first is highlighted. */
  choices?: [Choice, label: string][];
  isWarning?: boolean;
}

/** State that only this view has, such as an open question. Python doesn't know of it. */
export interface Notes {
  asking?: "confirm" | "stats" | "shuffle" | "noShuffle";
  refusal?: string;
  error?: string;
  hasReadProblems?: boolean;
}

export function chooseMessage(context: HudContext, notes: Notes, words: BoardWords): Message {
  const { state } = context.link;
  const { lesson, play } = state;
  const trouble = troubleMessage(context, notes, words);
  if (trouble) return trouble;
  if (lesson) return lessonMessage(lesson, notes, words);
  if (play) return playMessage(state, play, notes, words);
  return { kind: "stats", title: words.replay, text: "", facts: gameFacts(state, words) };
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

function lessonMessage({ name, done, total }: Lesson, notes: Notes, words: BoardWords): Message {
  const [title, text] = words.lessons[name];
  const isDone = name === "done";
  return {
    kind: "lesson",
    title: isDone ? title : `${done + 1}/${total} · ${title}`,
    text: notes.refusal ? `${notes.refusal} ${text}` : text,
    choices: [["end_tutorial", isDone ? words.backToGame : words.skip]],
  };
}

function playMessage(state: BoardState, play: Play, notes: Notes, words: BoardWords): Message {
  if (notes.asking === "confirm") {
    return {
      kind: "confirm",
      text: state.run ? words.restartQuestion : words.abandon,
      choices: [
        ["confirm", state.run ? words.restart : words.tools.new_game],
        ["dismiss", words.keepPlaying],
      ],
    };
  }
  if (notes.asking === "shuffle") {
    const choices: Message["choices"] = [
      ["shuffle", words.tools.shuffle],
      ["dismiss", words.keepPlaying],
    ];
    return { kind: "shuffle", text: words.shuffleQuestion(state.run?.shuffles ?? 0), choices };
  }
  if (notes.asking === "noShuffle") return { kind: "refused", text: words.refusals.noShuffle };
  if (notes.asking === "stats" || state.over) {
    const assists = play.assists.map((assist) => words.assists[assist] ?? assist);
    const facts: Fact[] = [...gameFacts(state, words), [words.seed, play.seed]];
    const text = !play.setsBest && assists.length > 0 && !state.run ? words.noBest(assists) : "";
    return { kind: "stats", text, facts };
  }
  if (notes.refusal) return { kind: "refused", text: notes.refusal };
  if (play.hint) {
    const { reason, move, tier, count } = play.hint;
    const title = move ? words.hintMove(move[0] + 1, move[1] + 1) : words.hint;
    return {
      kind: "hint",
      title,
      text: words.reasons[reason](count, coinName(tier, state, words)),
    };
  }
  if (play.botSpeed) {
    return {
      kind: "bot",
      text: words.botPlays(play.botSpeed),
      choices: [["stop_bot", words.stop]],
    };
  }
  if (state.run?.dealsLeft === 0 && !state.full && !state.run.outcome)
    return { kind: "last", title: words.noDealsLeft, text: words.lastMoves, isWarning: true };
  if (state.full)
    return { kind: "full", title: words.trayFull, text: words.dealEnds, isWarning: true };
  const [problem] = Object.entries(play.problems) as [keyof BoardWords["problems"], string][];
  if (problem && !notes.hasReadProblems) {
    const [title, text] = [words.problems[problem[0]], problem[1]];
    return { kind: "problem", title, text, choices: [["dismiss", words.close]], isWarning: true };
  }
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
  const minted = run?.goal.tier;
  const tier = slots[waiting[0] ?? -1]?.at(-1);
  if (tier)
    return words.tips.waiting(coinName(tier - 1, state, words), coinName(tier, state, words));
  if (minted && merges > 0) return words.tips.mint(threshold, minted);
  return merges < 3 && run?.goal.kind !== "chain"
    ? words.tips.merge(threshold)
    : words.tips.chain(threshold);
}
