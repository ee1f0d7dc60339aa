import { SHUFFLE_ICON } from "../../kit/dom";

const SPEAKER = "M3.5 9.5v5h3.5l4.5 4v-13l-4.5 4z";

export const ICONS = {
  undo: "M8.5 4.5 4 9l4.5 4.5M4 9h10.5a5.25 5.25 0 0 1 0 10.5H10",
  redo: "M15.5 4.5 20 9l-4.5 4.5M20 9H9.5a5.25 5.25 0 0 0 0 10.5H14",
  hint: "M9.5 17v-1.7c0-1.5-3.3-2.5-3.3-6.3a5.8 5.8 0 0 1 11.6 0c0 3.8-3.3 4.8-3.3 6.3V17zM10.3 20.8h3.4",
  bot: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3zM12 8V4M9 12.5v1.5M15 12.5v1.5M11.5 3.7h1",
  shuffle: SHUFFLE_ICON,
  restart: "M19.5 12a7.5 7.5 0 1 1-2.6-5.7M18 3v4h-4",
  sound: `${SPEAKER}M15.2 9a4.2 4.2 0 0 1 0 6M18 6.2a8.2 8.2 0 0 1 0 11.6`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  stats: "M6 19v-6M12 19V5M18 19v-9.5",
  help: "M8.2 8.5a3.8 3.8 0 1 1 5.6 3.4c-1.2.7-1.8 1.4-1.8 3M12 19.3v.1",
  new_game: "M12 5v14M5 12h14",
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M8.5 6v12M15.5 6v12",
  back: "M14.5 6l-6 6 6 6",
  forward: "M9.5 6l6 6-6 6",
};
