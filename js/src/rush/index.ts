import { renderer } from "../kit/anywidget";
import { Board } from "./board";
import type { BoardState, Intent } from "./state";

export const render = renderer<BoardState, Intent>((el, link, signal, embed) => {
  new Board(el, link, embed, signal);
});
