// The words that all views share, in English.
import { count, number } from "./numbers";

/** The value of the `lang` attribute. */
export const tag: string = "en";

export const loader = {
  failed: "Coin Rush could not start. Run the cell again.",
  waiting: "Waiting for the kernel to send the game. If no cell is running, run this one again.",
};

/** What every view says when Python doesn't answer, or fails. */
export const kernel = {
  busy: "The kernel is busy. Play goes on when the running cell ends.",
  silent: "The kernel is still busy. If it was restarted, run the cell again.",
  gone: "The kernel has stopped or restarted. Run the cell again to play.",
  error: "Python raised an error",
};

/** The same two sections for the site's first page, whose visitor sees no kernel and no cell. */
export const loaderOnSite: typeof loader = {
  failed: "Coin Rush could not start. Reload the page.",
  waiting: "Loading the game…",
};

export const kernelOnSite: typeof kernel = {
  busy: "One moment…",
  silent: "This is taking a while. If nothing happens, reload the page.",
  gone: "The game has stopped. Reload the page to play on.",
  error: "Something went wrong",
};

/** The offer of games that were on a widget before its cell ran again. */
export const earlier = {
  title: "Earlier games",
  takeBack: "Take back your game",
  close: "Not now",
  summary: (score: number, amount: number, unit: "actions" | "trials") =>
    `${count(amount, unit === "actions" ? "action" : "trial")}, ${number(score)} points`,
};

export const shell = {
  fullScreen: "Full screen",
  leaveFullScreen: "Leave full screen",
};
