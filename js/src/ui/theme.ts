export type Theme = "light" | "dark";

const systemIsDark = () => matchMedia("(prefers-color-scheme: dark)");

/** JupyterLab, VS Code and marimo each mark their theme on the body. Else follow the system. */
export function hostTheme(inside: HTMLElement): Theme {
  const { dataset, classList } = inside.ownerDocument.body;
  if (dataset.jpThemeLight) return dataset.jpThemeLight === "true" ? "light" : "dark";
  const vscode = dataset.vscodeThemeKind;
  if (vscode) return vscode.endsWith("light") ? "light" : "dark";
  for (const theme of ["light", "dark"] as const) {
    if (["", "vscode-", "theme-"].some((host) => classList.contains(host + theme))) return theme;
  }
  return systemIsDark().matches ? "dark" : "light";
}

export function onHostThemeChange(
  inside: HTMLElement,
  call: () => void,
  signal: AbortSignal,
): void {
  const observer = new MutationObserver(call);
  observer.observe(inside.ownerDocument.body, {
    attributeFilter: ["class", "data-jp-theme-light", "data-vscode-theme-kind"],
  });
  const system = systemIsDark();
  system.addEventListener("change", call, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}

export function prefersReducedMotion(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
