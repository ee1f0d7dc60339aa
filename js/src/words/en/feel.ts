// The words of Ask for a feel, in English.

export const feel = {
  title: "Ask for a feel",
  deals: ["Games of", "deals,"],
  chains: ["a chain every", "deals"],
  find: "Find rules",
  apply: "Apply",
  stop: "Stop the search",
  dismiss: "Keep my rules",
  // The status line in each phase, as a part in bold and the rest.
  phases: {
    idle: ["Ask for a feel, ", "and watch the sliders find it."],
    searching: ["Searching… ", "You can play on."],
    met: ["Found: ", ""],
    nearest: ["Only near: ", ""],
    adjusted: ["Adjusted by you. ", "Not in play yet."],
    applied: ["Applied. ", "Undo takes it back."],
    failed: ["", ""],
  },
  alreadySo: "Already so: ",
  needsLab: "Ask for a feel. ",
  who: "Whom the rules are to suit",
  forBeginners: "For beginners",
  forExperts: "For experts",
  forTheOther: "For the other bot",
  waiting: "Waiting for other work to end.",
  ranges: (deals: readonly number[], chains: readonly number[]) =>
    `Whole numbers, please: ${deals.join(" to ")}, and ${chains.join(" to ")}.`,
  measured: (deals: number | null, every: string | null) =>
    `${deals === null ? "very long games" : `${deals} deals`}, ${every ? `a chain every ${every}` : "no chains"}`,
};
