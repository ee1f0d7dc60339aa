// The gift zone. It lists what Python says is owned, and knows nothing of how that is earned.
import { icon } from "../kit/dom";
import { action, type Context, cityName, collectible, ICONS, itemOf, part, topBar } from "./parts";
import type { AlbumName, Entry } from "./state";

const TAB_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export function giftScreen(context: Context, album: AlbumName): HTMLElement {
  const { state, words, go } = context;
  const all = Object.values(state.albums).flat();
  const total = part("span", "chip", words.collected(countOwned(all), all.length));
  total.dataset.stat = "total";
  const team = action(
    "team",
    "citytour-tile citytour-team-card",
    () => go({ screen: "team", from: { screen: "gifts", album } }),
    icon(ICONS.flag),
    part("b", "", state.team ? words.teamOf(cityName(context, state.team)) : words.cityTeam),
    part("small", "", state.team ? words.seeStanding : words.noTeamYet),
    icon(ICONS.forward),
  );
  const entries = part("ul", "", ...state.albums[album].map((it) => entryCard(context, it)));
  const panel = part("div", "album", entries);
  Object.assign(panel, { role: "tabpanel", ariaLabel: words.albums[album], tabIndex: 0 });
  Object.assign(panel.dataset, { action: "album", album });
  const top = topBar(words, words.gifts, () => go({ screen: "home" }), total);
  return part("div", "screen", top, team, tabs(context, album), panel);
}

function countOwned(entries: Entry[]): number {
  return entries.filter((entry) => entry.owned).length;
}

function tabs({ state, words, go }: Context, chosen: AlbumName): HTMLElement {
  const names = Object.keys(words.albums) as AlbumName[];
  const buttons = names.map((album) => {
    const count = `${countOwned(state.albums[album])}/${state.albums[album].length}`;
    const open = () => go({ screen: "gifts", album });
    const tab = action(`tab-${album}`, "", open, words.albums[album], " ", part("b", "", count));
    const isChosen = album === chosen;
    return Object.assign(tab, {
      role: "tab",
      ariaSelected: `${isChosen}`,
      tabIndex: isChosen ? 0 : -1,
    });
  });
  const list = Object.assign(part("div", "tabs", ...buttons), { role: "tablist" });
  list.addEventListener("keydown", (event) => {
    const step = TAB_STEPS[event.key];
    const next = step && buttons.at((names.indexOf(chosen) + step) % names.length);
    if (!next) return;
    // The tabs are about to be redrawn, and the key must not go on to the notebook.
    event.preventDefault();
    event.stopPropagation();
    next.focus();
    next.click();
  });
  return list;
}

function entryCard(context: Context, { id, owned, hint }: Entry): HTMLElement {
  const { name, city } = itemOf(context, id);
  const { language, words } = context;
  const card = part(
    "li",
    "entry",
    collectible(context, id, owned),
    owned ? part("b", "", name[language]) : part("span", "unseen coinrush-unseen", words.missing),
    part("small", "", owned ? cityName(context, city) : hint[language]),
  );
  Object.assign(card.dataset, { id, owned });
  return card;
}
