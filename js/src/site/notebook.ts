// Added to the site's notebook pages, to say what the browser denies them, and to give Copy result
// the site's address.
import { element } from "../kit/dom";
import { browserLanguage, SITE_WORDS } from "../words";
import { watchStorage } from "./storage";

const words = SITE_WORDS[browserLanguage()];
const style =
  "position:fixed;inset:auto 0 0;z-index:100;text-align:center;" +
  "background:#fff0d4;color:#333;font:14px system-ui,sans-serif";
const notes = element("div", { role: "status", style });

/** A warning with a button that closes it, since it lies over the notebook. */
function makeNote(name: "storage" | "noServiceWorker"): HTMLElement {
  const close = element("button", { type: "button" }, words.close);
  const note = element("p", { style: "margin:8px", "data-note": name }, `${words[name]} `);
  close.addEventListener("click", () => note.remove());
  note.append(close);
  return note;
}

document.documentElement.dataset.coinrushSite = new URL("..", location.href).href;
document.body.append(notes);

const storageNote = makeNote("storage");
watchStorage((isRefused) => (isRefused ? notes.append(storageNote) : storageNote.remove()));

try {
  // By plain HTTP there is no `serviceWorker`, and in a frame with no storage this is refused.
  await navigator.serviceWorker.getRegistration();
} catch {
  notes.append(makeNote("noServiceWorker"));
}
