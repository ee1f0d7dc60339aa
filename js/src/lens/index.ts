import { renderer } from "../kit/anywidget";
import type { HuntState, Intent } from "./state";
import { HuntView } from "./view";

export const render = renderer<HuntState, Intent>((el, link, signal) => {
  new HuntView(el, link, signal);
});
