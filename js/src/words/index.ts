// To add a language, copy en/, translate it and name it in `Language`; tsc lists what is left.
// Each section is exported apart, so that a bundle carries only the words that it uses.
import { siteLink } from "../kit/hosts";
import * as en from "./en";
import * as zh from "./zh";

export type Language = "en" | "zh";

export type BoardWords = typeof en.board;
export type FeelWords = typeof en.feel;
export type ForecastWords = typeof en.forecast;
export type LensWords = typeof en.lens;
export type ReviewWords = typeof en.review;
export type TablesWords = typeof en.tables;
export type TourWords = typeof en.tour;

type Section<Name extends keyof typeof en> = Record<Language, (typeof en)[Name]>;

export const LANGUAGE_TAGS: Section<"tag"> = { en: en.tag, zh: zh.tag };
export const LOADER_WORDS: Section<"loader"> = /* @__PURE__ */ forThisHost(
  { en: en.loader, zh: zh.loader },
  { en: en.loaderOnSite, zh: zh.loaderOnSite },
);
export const KERNEL_WORDS: Section<"kernel"> = /* @__PURE__ */ forThisHost(
  { en: en.kernel, zh: zh.kernel },
  { en: en.kernelOnSite, zh: zh.kernelOnSite },
);
export const EARLIER_WORDS: Section<"earlier"> = { en: en.earlier, zh: zh.earlier };
export const SHELL_WORDS: Section<"shell"> = { en: en.shell, zh: zh.shell };
export const GOAL_WORDS: Section<"goal"> = { en: en.goal, zh: zh.goal };
export const BOARD_WORDS: Section<"board"> = { en: en.board, zh: zh.board };
export const FEEL_WORDS: Section<"feel"> = { en: en.feel, zh: zh.feel };
export const FORECAST_WORDS: Section<"forecast"> = { en: en.forecast, zh: zh.forecast };
export const LENS_WORDS: Section<"lens"> = { en: en.lens, zh: zh.lens };
export const PANEL_WORDS: Section<"panel"> = { en: en.panel, zh: zh.panel };
export const TABLES_WORDS: Section<"tables"> = { en: en.tables, zh: zh.tables };
export const SITE_WORDS: Section<"site"> = { en: en.site, zh: zh.site };
export const PUZZLE_IDEAS: Section<"puzzleIdeas"> = { en: en.puzzleIdeas, zh: zh.puzzleIdeas };
export const REVIEW_WORDS: Section<"review"> = { en: en.review, zh: zh.review };
export const TOUR_WORDS: Section<"tour"> = { en: en.tour, zh: zh.tour };

function forThisHost<Words>(inANotebook: Words, onTheSite: Words): Words {
  return siteLink() ? onTheSite : inANotebook;
}

/** The first of the browser's languages that has a catalogue, or else English. */
export function browserLanguage(): Language {
  const codes = navigator.languages.map((tag) => tag.toLowerCase().split("-")[0] ?? "");
  return codes.find((code): code is Language => code in LANGUAGE_TAGS) ?? "en";
}

/** A City Tour goal in words, as both the board and the tour's screens show it. */
export function goalText(
  { kind, count, tier }: { kind: "mint" | "chain" | "score"; count: number; tier: number | null },
  language: Language,
): string {
  return GOAL_WORDS[language][kind](count, tier);
}
