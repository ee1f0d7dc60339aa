// Copying text, which some hosts forbid.

/** Safari copies only during the press, so a text that is still to come is written as a promise. */
export async function copyText(text: string | Promise<string>): Promise<"copied" | "blocked"> {
  try {
    if (typeof text === "string") {
      await navigator.clipboard.writeText(text);
    } else {
      const blob = text.then((it) => new Blob([it], { type: "text/plain" }));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    }
    return "copied";
  } catch {
    return "blocked";
  }
}
