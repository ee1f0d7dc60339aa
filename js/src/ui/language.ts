export type Language = "en" | "zh";

/** The first of the browser's languages that we speak. */
export function browserLanguage(): Language {
  const spoken = navigator.languages.find((tag) => /^(en|zh)\b/i.test(tag));
  return spoken?.toLowerCase().startsWith("zh") ? "zh" : "en";
}

export const LANGUAGE_TAGS: Record<Language, string> = { en: "en", zh: "zh-Hans" };
