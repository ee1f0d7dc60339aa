import { icon } from "../kit/dom";
import { goalText, stars } from "../kit/goal";
import {
  action,
  type Context,
  cityOf,
  collectible,
  ICONS,
  itemOf,
  part,
  postcard,
  starChip,
  topBar,
} from "./parts";
import type { CityProgress } from "./state";

export function cityScreen(context: Context, progress: CityProgress): HTMLElement {
  const { words, language, go, send } = context;
  const city = cityOf(context, progress.id);
  const cat = itemOf(context, city.cat).name[language];
  const stages = city.stages.map(({ goal, deals, threeStars, magnet }, stage) => {
    const { stars: best = 0, isOpen = false } = progress.stages[stage] ?? {};
    return action(
      `stage-${stage}`,
      "citytour-tile citytour-stage",
      isOpen && (() => send({ kind: "start_stage", city: progress.id, stage })),
      collectible(context, magnet),
      part("small", "", words.stage(stage + 1)),
      part("b", "", goalText(goal, language)),
      part("small", "", words.terms(deals, threeStars)),
      isOpen
        ? part("span", "stage-foot", stars(best, language), part("span", "pill", words.play))
        : part("span", "stage-foot", icon(ICONS.lock), words.winFirst(stage)),
    );
  });
  return part(
    "div",
    "screen",
    topBar(words, city.name[language], () => go({ screen: "home" }), starChip([progress], words)),
    part(
      "div",
      "banner",
      postcard(city, collectible(context, city.cat)),
      part(
        "p",
        "caption",
        part("b", "", city.motto[language]),
        part("small", "", progress.isCleared ? words.catIsYours(cat) : words.catWaits(cat)),
      ),
    ),
    part("div", "stages", ...stages),
  );
}
