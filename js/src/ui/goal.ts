// A City Tour goal and its stars, as both the board and the tour's screens show them.
import { element, svgElement } from "./dom";
import type { Language } from "./language";

export interface Goal {
  kind: "mint" | "chain" | "score";
  count: number;
  tier: number | null;
}

export const GOAL_TEXT: Record<Language, (goal: Goal) => string> = {
  en: ({ kind, count, tier }) =>
    ({
      mint: `Mint ${count} ${count === 1 ? "coin" : "coins"} of tier ${tier}`,
      chain: `Make a chain of ${count}`,
      score: `Reach ${count.toLocaleString("en")} points`,
    })[kind],
  zh: ({ kind, count, tier }) =>
    ({
      mint: `合成出 ${count} 枚 ${tier} 阶硬币`,
      chain: `达成 ${count} 连锁`,
      score: `得到 ${count.toLocaleString("zh")} 分`,
    })[kind],
};

const STARS_TEXT: Record<Language, (count: number) => string> = {
  en: (count) => `${count} of 3 stars`,
  zh: (count) => `${count} 颗星，共 3 颗`,
};
const STAR = "M12 2.6l2.9 5.9 6.5.9-4.7 4.6 1.1 6.5L12 17.4l-5.8 3.1 1.1-6.5-4.7-4.6 6.5-.9z";

export function star(isLit = true): SVGElement {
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
    "aria-label": STARS_TEXT[language](count),
  };
  return element("span", attributes, ...[1, 2, 3].map((place) => star(place <= count)));
}
