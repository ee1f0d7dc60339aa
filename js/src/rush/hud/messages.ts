// Chooses the one message that the board shows: trouble first, then questions, then advice.
import { type BoardWords, KERNEL_WORDS, PUZZLE_IDEAS } from "../../words";
import { isEveryMoveBarred } from "../input/moves";
import type { BoardState, Hint, Intent, Play, Puzzle, Tutorial } from "../state";
import type { HudValues, Problem } from "./context";
import { hasTightLabels } from "./slots";
import { coinName } from "./wording";

const START_RUSH: Intent = { kind: "choose_game", mode: "rush" };

export type Fact = readonly [label: string, value: string];

/** A button under a message. */
export interface Choice {
  name: string;
  label: string;
  act(): void;
  /** Leaving is never the thing to do next, so such a choice isn't highlighted. */
  isWayOut?: boolean;
}

export interface Message {
  kind: string;
  text: string;
  title?: string;
  /** Small print under the text. */
  note?: string;
  facts?: Fact[];
  /** The first is highlighted. */
  choices?: Choice[];
  isWarning?: boolean;
  /** A question takes the focus, so its last choice must be the one that changes nothing. */
  isQuestion?: boolean;
}

export function chooseMessage(hud: HudValues): Message {
  const { state, local, words } = hud;
  const trouble = troubleMessage(hud);
  if (trouble) return trouble;
  if (state.bare) return { kind: local.refusal ? "refused" : "none", text: local.refusal ?? "" };
  if (state.tutorial) return questionMessage(hud) ?? tutorialMessage(hud, state.tutorial);
  if (state.puzzle) return questionMessage(hud) ?? puzzleMessage(hud, state.puzzle);
  if (state.play) return questionMessage(hud) ?? withNotice(hud, playMessage(hud, state.play));
  const title = state.over ? `${words.replay} · ${words.gameOver}` : words.replay;
  return { kind: "stats", title, text: "", facts: gameFacts(state, words) };
}

/** A choice that sends `intent`, and is named after it. */
function sending({ send }: HudValues, intent: Intent, label: string): Choice {
  return { name: intent.kind, label, act: () => send(intent) };
}

/** A choice that closes the open question or error. */
function dismissing({ update }: HudValues, label: string): Choice {
  return { name: "dismiss", label, act: () => update({ popup: undefined, error: undefined }) };
}

function troubleMessage(hud: HudValues): Message | undefined {
  const { link, shell, stage, local, words } = hud;
  const kernel = KERNEL_WORDS[shell.language];
  const { health } = link;
  if (health !== "ready") {
    return { kind: health === "gone" ? "gone" : "busy", text: kernel[health], isWarning: true };
  }
  if (stage.status === "no-webgl")
    return { kind: "no-webgl", text: words.noWebgl, isWarning: true };
  if (!local.error) return undefined;
  const choices = [dismissing(hud, words.close)];
  return { kind: "error", title: kernel.error, text: local.error, choices, isWarning: true };
}

function questionMessage(hud: HudValues): Message | undefined {
  const { state, words, local, send } = hud;
  const question = (kind: string, text: string, label: string, intent: Intent): Message => {
    const yes = { name: kind, label, act: () => send(intent) };
    return { kind, text, choices: [yes, dismissing(hud, words.keepPlaying)], isQuestion: true };
  };
  switch (local.popup) {
    case "confirm":
      return question("confirm", words.restartQuestion, words.restart, { kind: "new_game" });
    case "start_rush":
      return question("start_rush", words.abandon, words.tryRush, START_RUSH);
    case "start_daily":
      return question("start_daily", words.today.abandon, words.daily.name, {
        kind: "choose_game",
        mode: "daily",
      });
    case "shuffle": {
      const text = words.shuffleQuestion(state.run?.shuffles ?? 0);
      return question("shuffle", text, words.tools.shuffle, { kind: "shuffle" });
    }
    case "noShuffle":
      return { kind: "refused", text: words.refusals.noShuffle };
    default:
      return undefined;
  }
}

function tutorialMessage(hud: HudValues, tutorial: Tutorial): Message {
  const { step, done, total, rulesDiffer } = tutorial;
  const { state, stage, words, local } = hud;
  const [title, text] = words.tutorial[step](state);
  if (step === "done") return { kind: "tutorial", title, text, ...tutorialEnd(hud, tutorial) };
  const legend = step === "merge" ? words.tips.legend(hasTightLabels(stage.viewpoint)) : undefined;
  return {
    kind: "tutorial",
    title: `${done + 1}/${total} · ${title}`,
    text: local.refusal ? `${local.refusal} ${text}` : text,
    note: legend ?? (rulesDiffer ? words.rulesDiffer : undefined),
    choices: [{ ...sending(hud, { kind: "end_tutorial" }, words.skip), isWayOut: true }],
  };
}

/** What to play next. The first choice has the rules that the tutorial has just taught. */
function tutorialEnd(hud: HudValues, { rush }: Tutorial): Pick<Message, "choices" | "note"> {
  const { state, words, send, update } = hud;
  const back = sending(hud, { kind: "end_tutorial" }, words.backToGame);
  if (!rush) return { choices: [back] };
  const course = sending(hud, { kind: "open_puzzle", which: "first" }, words.tryPuzzles);
  const act = () => (rush.wouldLosePlay ? update({ popup: "start_rush" }) : send(START_RUSH));
  const tryRush = { name: "try_rush", label: words.tryRush, act };
  if (rush.isInPlay) return { choices: [course, rush.wouldLosePlay ? back : tryRush] };
  const note = rush.threshold === state.threshold ? undefined : words.rushMerges(rush.threshold);
  return { choices: [back, course, tryRush], note };
}

function puzzleMessage(hud: HudValues, puzzle: Puzzle): Message {
  const { state, shell, words, local, isCaughtUp } = hud;
  const { target, moves, idea, outcome } = puzzle;
  const choices = [{ ...sending(hud, { kind: "close_puzzle" }, words.backToGame), isWayOut: true }];
  const urgent = state.play && urgentMessage(hud, state.play);
  if (urgent?.kind === "problem") return urgent;
  if (local.refusal) return { kind: "refused", text: local.refusal, choices };
  const taught = idea && PUZZLE_IDEAS[shell.language][idea][1];
  if (outcome === "solve" && isCaughtUp)
    return {
      kind: "solved",
      title: words.puzzle.solved,
      text: taught ?? words.puzzle.feat(state.bestChain, state.score),
    };
  const hint = puzzleHint(puzzle, state, words);
  if (hint) return { kind: "hint", title: words.otherBot.hint, text: hint, choices };
  if (outcome === "miss" && isCaughtUp) {
    const text = words.puzzle.near(state.score, target, state.bestChain);
    return { kind: "miss", title: words.puzzle.outOfMoves, text, choices };
  }
  const isBeginner = state.play?.puzzles.solved === 0;
  const text = taught ?? (isBeginner ? words.puzzle.firstSteps : words.puzzle.about);
  const note = words.puzzle.threshold(state.threshold);
  return { kind: "puzzle", title: words.puzzle.task(target, moves), text, note, choices };
}

function puzzleHint({ hint, chain }: Puzzle, state: BoardState, words: BoardWords) {
  const { hints } = words.puzzle;
  if (!hint) return undefined;
  if (hint.move) return hints.move(hint.move[0] + 1, hint.move[1] + 1);
  if (hint.source !== null) return hints.source(hint.source + 1);
  return hint.step === "astray"
    ? hints.astray
    : hints.chain(chain[0], coinName(chain[1], state, words));
}

/** Until a playtest has its first time, every message says that times are kept. */
function withNotice({ state, words }: HudValues, message: Message): Message {
  if (state.play?.playtest !== "untimed" || state.over) return message;
  const { title, notice } = words.playtest;
  return message.kind === "tip"
    ? { kind: "playtest", title, text: notice, note: message.text }
    : { ...message, note: `${title} · ${notice}` };
}

function playMessage(hud: HudValues, play: Play): Message {
  const { state, words, local } = hud;
  const urgent = urgentMessage(hud, play);
  if (local.popup !== "stats" && !state.over) return urgent ?? adviceMessage(hud, play);
  const facts: Fact[] = [...gameFacts(state, words), [words.seed, play.seed]];
  if (urgent) return { ...urgent, facts };
  const assists = play.assists.map((assist) => words.assists[assist] ?? assist);
  const text = !play.setsBest && assists.length > 0 && !state.run ? words.noBest(assists) : "";
  return { kind: "stats", text, facts };
}

/** A message that shows even while the statistics are open. */
function urgentMessage(hud: HudValues, play: Play): Message | undefined {
  const { state, words, local, update } = hud;
  const stopBot = { ...sending(hud, { kind: "stop_autoplay" }, words.stop), name: "stop_bot" };
  const stop = play.botSpeed ? [stopBot] : [];
  const problems = Object.keys(play.problems) as Problem[];
  const problem = problems.find((it) => !local.closedProblems.includes(it));
  if (local.refusal) return { kind: "refused", text: local.refusal, choices: stop };
  if (play.hint && !play.botSpeed) return hintMessage(play.hint, state, words);
  if (play.isThinking && !play.botSpeed)
    return { kind: "thinking", title: words.master.hint, text: words.thinking };
  if (problem) {
    const [title, text] = [words.problems[problem], play.problems[problem] ?? ""];
    const act = () => update({ closedProblems: [...local.closedProblems, problem] });
    const choices = [...stop, { name: "close_problem", label: words.close, act }];
    return { kind: "problem", title, text, choices, isWarning: true };
  }
  if (play.botSpeed) {
    const { name } = play.isCoachPlaying ? words.master : words.otherBot;
    return { kind: "bot", text: words.botPlays(name, play.botSpeed), choices: stop };
  }
  if (state.over) return undefined;
  if (state.run?.dealsLeft === 0 && !state.full && !state.run.outcome)
    return { kind: "last", title: words.noDealsLeft, text: words.lastMoves, isWarning: true };
  if (state.dealsLeft === 0)
    return { kind: "last", title: words.turn.last, text: words.turn.finish };
  if (state.full)
    return { kind: "full", title: words.trayFull, text: words.dealEnds, isWarning: true };
  return undefined;
}

function hintMessage(hint: Hint, state: BoardState, words: BoardWords): Message {
  const { reason, move, tier, count, bot } = hint;
  const whose = (bot === "master" ? words.master : words.otherBot).hint;
  const title = move ? words.hintMove(whose, move[0] + 1, move[1] + 1) : whose;
  return { kind: "hint", title, text: words.reasons[reason](count, coinName(tier, state, words)) };
}

function adviceMessage(hud: HudValues, play: Play): Message {
  const { state, words } = hud;
  if (play.offerTutorial && state.merges === 0) {
    return {
      kind: "offer",
      title: words.welcome,
      text: words.offer,
      choices: [
        sending(hud, { kind: "start_tutorial" }, words.showMe),
        sending(hud, { kind: "end_tutorial" }, words.skip),
      ],
    };
  }
  return { kind: "tip", text: tip(hud) };
}

function gameFacts(state: BoardState, words: BoardWords): Fact[] {
  return [
    [words.bestChain, String(state.bestChain)],
    [words.highestTier, String(state.highestTier)],
    [words.merges, words.number(state.merges)],
    [words.moves, words.number(state.moves)],
  ];
}

function tip({ state, stage, words }: HudValues): string {
  const { waiting, slots, threshold, merges, moves, run, chain, mints } = state;
  if (state.movesLeft === 0) return words.obstacles.noMoves();
  if (isEveryMoveBarred(state)) return words.tips.allBarred;
  if (moves === 1 && merges === 0) return words.tips.legend(hasTightLabels(stage.viewpoint));
  if (state.moveLimit && state.deals <= 2)
    return words.turn.tip(state.moveLimit, threshold, state.canEarnMoves);
  const minted = run?.goal.tier;
  const tier = slots[waiting[0] ?? -1]?.at(-1);
  if (tier)
    return words.tips.waiting(coinName(tier - 1, state, words), coinName(tier, state, words));
  if (minted && merges > 0) return words.tips.mint(threshold, minted, mints[minted - 2] ?? 0);
  if (merges < 3 && run?.goal.kind !== "chain") {
    const stacking = state.mechanics?.sameTierOnly ? "same" : state.mayStack ? "own" : "any";
    return words.tips.merge(threshold, stacking);
  }
  if (!chain) return words.tips.noChain;
  return words.tips.chain(chain, chain.tier ? coinName(chain.tier, state, words) : undefined);
}
