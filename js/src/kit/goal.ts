// A City Tour goal and its stars, as both the board and the tour's screens show them.

import { GOAL_WORDS, type Language } from "../words";
import { element, svgElement } from "./dom";

export interface Goal {
  kind: "mint" | "chain" | "score";
  count: number;
  tier: number | null;
}

export function goalText({ kind, count, tier }: Goal, language: Language): string {
  return GOAL_WORDS[language][kind](count, tier);
}

export const STAR =
  "M12 2.6l2.9 5.9 6.5.9-4.7 4.6 1.1 6.5L12 17.4l-5.8 3.1 1.1-6.5-4.7-4.6 6.5-.9z";

function star(isLit: boolean): SVGElement {
  const attributes = { viewBox: "0 0 24 24", class: "coinrush-star", "aria-hidden": "true" };
  return svgElement(
    "svg",
    { ...attributes, "data-lit": `${isLit}` },
    svgElement("path", { d: STAR }),
  );
}

export function stars(count: number, language: Language): HTMLElement {
  const attributes = {
    class: "coinrush-stars",
    role: "img",
    "aria-label": GOAL_WORDS[language].stars(count),
  };
  return element("span", attributes, ...[1, 2, 3].map((place) => star(place <= count)));
}
