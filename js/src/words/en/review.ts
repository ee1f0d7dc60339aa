// The words of Review, in English.
import type { NextMedal } from "../../review/python.generated";
import { number, spelt } from "./numbers";

const some = (count: number, one: string, many: string) =>
  count === 1 ? one : `${spelt(count)} ${many}`;

export const review = {
  title: "Game review",
  leave: "Back",
  working: "Looking at every turn…",
  firstTime: "The very first review can take longer, while the bots are compiled.",
  accuracy: "accuracy",
  praise: (good: number, all: number, chain: number) => {
    const feat = chain > 1 ? `made a chain of ${spelt(chain)}` : "";
    if (good === 0) return `You ${feat || `played ${some(all, "one turn", "turns")}`}.`;
    return `You played ${number(good)} of ${number(all)} turns well${feat && `, and ${feat}`}.`;
  },
  nextTime: "Next time: ",
  takeaways: {
    deal: "when no move helps, just deal.",
    chain: "look for chains. Before you merge 1s, gather the 2s, so that they merge too.",
    merge: "before you deal, look for a merge that your moves can still finish.",
    points: "when you can choose, merge the higher coins.",
    setup: "leave a slot just short of merging, so that a later merge starts a chain.",
    wait: "don't rush a merge. Sort first, and it may start a chain.",
    groups: "use spare moves to bring equal coins together.",
    empty: "clear a slot when you can. It gives your next moves room.",
    shape: "compare your tray with the better line's before the deal.",
  },
  inTurns: (turns: number) => `That would have helped in ${some(turns, "one turn", "turns")}.`,
  judgedBy: {
    master: "Judged by the master, our strongest bot, whose own play is 100.",
    ownMaster: "Judged by your master, whose own play is 100.",
  },
  lookingCloser: "This is a first estimate…",
  quickLook: "The accuracy is approximate.",
  points: (score: number) => `${number(score)} points.`,
  toMedal: (score: number, more: number, medal: NextMedal["name"]) =>
    `${number(score)} points, ${number(more)} short of ${medal}.`,
  ofExpert: (score: number, percent: number) =>
    `${number(score)} points, ${percent < 1 ? "under 1" : number(percent)}% of an expert's usual score.`,
  totalLuck: (luck: number) =>
    luck
      ? `In all, the deals ${luck > 0 ? "brought" : "cost"} you about ${number(Math.abs(luck))}.`
      : "In all, the deals were average.",
  caveats: {
    unlimited: "With no move limit, the master was given 4 moves a deal.",
    changed: "A turn with new rules or a shuffle is judged from that change on.",
    long: "Only the first 200 deals are reviewed.",
    unfinished: "The judge completed the last turn.",
  },
  costliest: "The turns that cost most",
  checking: "Finding the costliest turns…",
  pages: { overview: "Overview", turn: "See the turns" },
  unplayed: "No move has been made, so there is nothing to judge.",
  flawless: "No turn clearly cost you points. Well played!",
  loss: (percent: number) => `−${number(percent)}%`,
  deal: (deal: number) => `Deal ${deal}`,
  score: (points: number) => `Score ${number(points)}`,
  grades: {
    best: "Best",
    good: "Good",
    unsure: "Unclear",
    slip: "Slip",
    mistake: "Miss",
    blunder: "Big miss",
  },
  reasons: {
    deal: (_: number) => "Dealing without a move was better.",
    chain: (count: number) => `A chain of ${spelt(count)} was there.`,
    merge: (count: number) =>
      `You could have made ${some(count, "one more merge", "more merges")}.`,
    points: (count: number) => `Other merges paid ${number(count)} more at once.`,
    setup: (_: number) => "You could have set up a chain for later.",
    wait: (_: number) => "A merge could have waited while you sorted.",
    groups: (count: number) =>
      `You could have left ${some(count, "one group", "groups")} of coins fewer.`,
    empty: (count: number) => `You could have cleared ${some(count, "a slot", "slots")}.`,
    shape: (_: number) => "You could have arranged the coins better for the next deal.",
  },
  cost: (percent: number) => `That cost about ${number(percent)}% of the position's worth.`,
  unsure: "The master's way may be better, but that isn't certain.",
  likeTheMaster: "The master found nothing clearly better.",
  closeCall: "The master played it another way, but the two are close.",
  dealLuck: (luck: number, isNextShown: boolean) => {
    const deal = isNextShown ? "The next deal, as shown," : "The deal";
    return luck
      ? `${deal} was ${luck > 0 ? "lucky: +" : "unlucky: −"}${number(Math.abs(luck))}`
      : `${deal} was an average one.`;
  },
  lines: { played: "You played", better: "Better" },
  otherWay: "The master's way",
  watch: "Watch",
  dealt: "No move",
  tryAgain: "Try it again",
  yourTurn: "Your turn again.",
  left: (moves: number | null) =>
    moves === 0
      ? "No moves are left. See how it compares."
      : `Move coins on the tray${moves ? `: ${some(moves, "one move", "moves")} left` : ""}. The real game stays as it is.`,
  undo: "Undo",
  stopTrying: "Stop trying",
  showBetter: "Show the better line",
  handIn: "Compare",
  comparing: "Comparing…",
  moods: { found: "You found it!", better: "Better!", same: "About the same.", worse: "Not this." },
  overPlayed: (gain: number) =>
    gain
      ? `That is about ${number(Math.abs(gain))}% ${gain > 0 ? "better" : "worse"} than the turn in the game.`
      : "That is as good as the turn in the game.",
  overBest: (lead: number) =>
    lead < 0
      ? `There is still ${number(-lead)}% to find.`
      : lead > 0
        ? `It even beats the better line, by ${number(lead)}%.`
        : "It matches the better line.",
  bars: "Accuracy of each turn",
  showLuck: "Show luck",
  hideLuck: "Show accuracy",
  luckBars: "Luck of each deal",
  stepBack: "Previous move",
  stepForward: "Next move",
  play: "Play",
  pause: "Pause",
};
