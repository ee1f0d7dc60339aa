import { markedTheme, THEME_ATTRIBUTES } from "./hosts";

export type Theme = "light" | "dark";

const systemIsDark = () => matchMedia("(prefers-color-scheme: dark)");

export function hostTheme(inside: HTMLElement): Theme {
  return markedTheme(inside.ownerDocument.body) ?? (systemIsDark().matches ? "dark" : "light");
}

export function onHostThemeChange(
  inside: HTMLElement,
  call: () => void,
  signal: AbortSignal,
): void {
  const observer = new MutationObserver(call);
  observer.observe(inside.ownerDocument.body, { attributeFilter: THEME_ATTRIBUTES });
  const system = systemIsDark();
  system.addEventListener("change", call, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
