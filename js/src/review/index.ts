import { renderer } from "../kit/anywidget";
import type { Intent, ReviewState } from "./state";
import { ReviewView } from "./view";

export const render = renderer<ReviewState, Intent>((el, link, signal, embed) => {
  new ReviewView(el, link, embed, signal);
});
