// What the screens are built from. A screen is a function from a `Context` to its element.
import { skyline, sticker } from "../kit/art";
import { button, element, icon, setEnabled } from "../kit/dom";
import { star } from "../kit/goal";
import type { Language, TourWords } from "../words";
import type { Assets, City, CityProgress, Intent, Item, Place, TourState } from "./state";

export interface Context {
  state: TourState;
  assets: Assets;
  language: Language;
  words: TourWords;
  go(place: Place): void;
  send(intent: Intent): void;
}

type Child = Node | string | false | null | undefined;

export const ICONS = {
  back: "M14.5 6l-6 6 6 6",
  forward: "M9.5 6l6 6-6 6",
  lock: "M8 11V8a4 4 0 0 1 8 0v3M7 11h10a1.5 1.5 0 0 1 1.5 1.5v6A1.5 1.5 0 0 1 17 20H7a1.5 1.5 0 0 1-1.5-1.5v-6A1.5 1.5 0 0 1 7 11z",
  flag: "M6 21V4M6 4.5h12l-3 4 3 4H6",
  cup: "M8 4h8v6a4 4 0 0 1-8 0zM8 6H4.5c0 3 1.5 4.5 3.5 4.5M16 6h3.5c0 3-1.5 4.5-3.5 4.5M12 14v5M8.5 20h7",
  gift: "M4 8h16v4H4zM5.5 12v8h13v-8M12 8v12M12 8C10 3 6 4 7.5 8M12 8c2-5 6-4 4.5 0",
};

/** An element of the class `citytour-<name>`. Children that are false or missing are left out. */
export function part(
  tag: keyof HTMLElementTagNameMap,
  name: string,
  ...children: Child[]
): HTMLElement {
  return filled(element(tag, name ? { class: `citytour-${name}` } : {}), children);
}

/** `id` finds the button again after a redraw, to give it back the focus. */
export function action(
  id: string,
  className: string,
  onClick: (() => void) | false,
  ...children: Child[]
): HTMLElement {
  const made = button(id, onClick || (() => {}), className);
  setEnabled(made, onClick !== false);
  return filled(made, children);
}

function filled(parent: HTMLElement, children: Child[]): HTMLElement {
  parent.append(...children.filter((child): child is Node | string => Boolean(child)));
  return parent;
}

export function heading(text: string): HTMLElement {
  return element("h2", { tabindex: "-1" }, text);
}

export function topBar(
  words: TourWords,
  title: string,
  back: () => void,
  ...more: Child[]
): HTMLElement {
  const arrow = action("back", "citytour-back", back, icon(ICONS.back));
  arrow.ariaLabel = words.back;
  return part("div", "top", arrow, heading(title), ...more);
}

export function chip(symbol: Node, text: string, label: string): HTMLElement {
  const made = part("span", "chip", symbol, text);
  return Object.assign(made, { role: "img", ariaLabel: label, title: label });
}

export function starChip(cities: CityProgress[], words: TourWords): HTMLElement {
  const stages = cities.flatMap((city) => city.stages);
  const [count, most] = [stages.reduce((sum, { stars }) => sum + stars, 0), 3 * stages.length];
  return chip(star(), `${count}/${most}`, words.starCount(count, most));
}

export function cityOf({ assets }: Context, id: string): City {
  return assets.cities[id] as City;
}

/** A team may be of a city whose file this tour was not given. */
export function cityName({ assets, language }: Context, id: string): string {
  return assets.cities[id]?.name[language] ?? id;
}

export function itemOf({ assets }: Context, id: string): Item {
  return assets.items[id] as Item;
}

export function isOwned({ state }: Context, id: string): boolean {
  return Object.values(state.albums).some((album) => album.some((it) => it.id === id && it.owned));
}

/** An emblem is shown on its coin. */
export function collectible(
  context: Context,
  id: string,
  isShown = isOwned(context, id),
): HTMLElement {
  const { art, metal } = itemOf(context, id);
  const made = part("span", "sticker", sticker(art, !isShown));
  made.dataset.shown = String(isShown);
  if (metal) {
    made.dataset.coin = "";
    made.style.setProperty("--metal", metal);
  }
  return made;
}

export function postcard(city: City, ...children: Child[]): HTMLElement {
  const made = part("span", "postcard", skyline(city.skyline), ...children);
  made.style.background = `linear-gradient(${city.sky.join()})`;
  return made;
}

export function dialog(title: string, ...children: Child[]): HTMLElement {
  const card = part("div", "dialog", heading(title), ...children);
  return part("div", "veil", Object.assign(card, { role: "dialog", ariaLabel: title }));
}

/** The first stage that is open and not yet won. */
export function nextStage({ cities }: TourState): { city: string; stage: number } | undefined {
  return cities
    .map(({ id, stages }) => ({
      city: id,
      stage: stages.findIndex((it) => it.isOpen && !it.stars),
    }))
    .find(({ stage }) => stage >= 0);
}
