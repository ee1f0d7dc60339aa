// The words of Lens Hunt, in English.

/** What Lens Hunt asks the player to find. */
interface Cue {
  cue: { shape: "dot" | "square"; blink: number | null; halo: boolean };
  hasDimmer: boolean;
}

export const lens = {
  unsaved: "The trials are not being saved",
  title: "Lens Hunt",
  level: "Level",
  score: "Score",
  misses: "Misses",
  missCount: (count: number, most: number) => `${count} of ${most} misses`,
  seconds: (seconds: string) => `${seconds} s`,
  cue: ({ cue, hasDimmer }: Cue) =>
    `Find the ${hasDimmer ? "brightest " : ""}${cue.blink === null ? "" : "blinking "}${cue.shape}${
      cue.halo ? ", with a faint halo" : " of this colour"
    }`,
  teach: {
    mouse: (zoom: number) => `Move to search. The lens shows ${zoom}×. Click what you suspect.`,
    touch: (zoom: number) => `Drag to search. The lens shows ${zoom}×. Tap what you suspect in it.`,
    keys: (zoom: number) => `Arrows search. The lens shows ${zoom}×. Enter picks, Esc pauses.`,
  },
  field: "The field. Arrow keys move the lens, Enter picks, Escape pauses.",
  levelOf: (level: number, levels: number) => `Level ${level} of ${levels}`,
  stakes: (seconds: number, penalty: number) =>
    `${seconds} seconds. A wrong guess costs ${penalty}.`,
  paused: "Paused",
  clockStopped: "The clock has stopped.",
  start: "Start",
  resume: "Resume",
  hit: (points: number) => `Found, for ${points} points.`,
  miss: "Not that one.",
  endings: { found: "You found them all!", time: "Time is up", misses: "Out of guesses" },
  soClose: "So close. It was right there.",
  itWasHere: "The lens shows where it was.",
  grade: "Grade",
  tally: (found: number, levels: number, misses: number) =>
    `${found} of ${levels} found · ${misses} ${misses === 1 ? "miss" : "misses"}`,
  again: "Play again",
  settings: "Settings",
  zoom: "Zoom",
  lens_radius: "Lens size",
  noise: "Noise",
  time: "Time",
  colorblind: "Palette for red-blind players",
  appliesLater: "Noise and time apply to levels that have not begun.",
};
