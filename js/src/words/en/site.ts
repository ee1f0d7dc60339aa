// The words of the site, in English.

export const site = {
  language: "English",
  games: { rush: "Coin Rush", sliders: "Sliders", tour: "City Tour", lens: "Lens Hunt" },
  notebook: "Notebook",
  loading: "Loading the game. The first visit takes longest.",
  slow: "Still loading. If your connection has dropped, try again.",
  failed: "The game couldn't start. If it fails again, send this to whoever gave you the link:",
  retry: "Try again",
  more: "Notebooks and language",
  close: "Close",
  about: "Sort coins, merge them, and set off chains.",
  move: ["Move:", "drag a slot's front coins onto their own kind."],
  chain: ["Chain:", "enough alike merge into higher coins, which fly on and may merge again."],
  noServiceWorker:
    "Here input() can't ask you anything, and files that cells write, as autosave= does, " +
    "aren't in the file list. For those, open the site by HTTPS in a tab of its own.",
  badCode: "This link's challenge code can't be read, so here is an ordinary game.",
  storage: "This browser isn't saving your games or scores. You can play until you close the tab.",
};
