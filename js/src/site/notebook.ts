// Added to the site's notebook pages, to warn when the browser refuses to store games, and to
// give Copy result the site's address.
import { element } from "../kit/dom";
import { browserLanguage, SITE_WORDS } from "../words";
import { watchStorage } from "./storage";

const style =
  "position:fixed;inset:auto 0 0;z-index:100;margin:0;padding:8px;text-align:center;" +
  "background:#fff0d4;color:#333;font:14px system-ui,sans-serif";
const attributes = { role: "status", style, "data-note": "storage" };
const note = element("p", attributes, SITE_WORDS[browserLanguage()].storage);

document.documentElement.dataset.coinrushSite = new URL("..", location.href).href;
watchStorage((isRefused) => (isRefused ? document.body.append(note) : note.remove()));
