import { renderer } from "../kit/anywidget";
import type { Intent, TourState } from "./state";
import { TourView } from "./view";

export const render = renderer<TourState, Intent>((el, link, signal, embed) => {
  new TourView(el, link, embed, signal);
});
