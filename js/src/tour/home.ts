import { icon, SHUFFLE_ICON } from "../kit/dom";
import {
  action,
  type Context,
  chip,
  cityName,
  cityOf,
  collectible,
  heading,
  ICONS,
  nextStage,
  part,
  postcard,
  starChip,
} from "./parts";
import type { CityProgress } from "./state";

export function homeScreen(context: Context): HTMLElement {
  const { state, words } = context;
  const top = part(
    "div",
    "top",
    heading(words.title),
    part("bdi", "profile", state.profile),
    starChip(state.cities, words),
    chip(icon(SHUFFLE_ICON), `${state.shuffles}`, words.shuffleCount(state.shuffles)),
  );
  const cities = state.cities.map((city, index) => cityCard(context, city, index));
  const side = [rankingCard(context), giftTile(context), mashupTile(context)];
  const body = [onward(context), part("div", "cities", ...cities), part("div", "side", ...side)];
  return part("div", "screen", top, part("div", "home", ...body));
}

function cityCard(context: Context, progress: CityProgress, index: number): HTMLElement {
  const { words, state, go } = context;
  const { id, isOpen, isCleared } = progress;
  const city = cityOf(context, id);
  const before = state.cities[index - 1];
  return action(
    `city-${id}`,
    "citytour-tile citytour-city",
    isOpen && (() => go({ screen: "city", city: id })),
    postcard(
      city,
      isCleared && collectible(context, city.cat),
      !isOpen && part("span", "lock", icon(ICONS.lock)),
    ),
    part(
      "span",
      "caption",
      part("b", "", cityName(context, id)),
      isOpen || !before
        ? starChip([progress], words)
        : part("small", "", words.clearFirst(cityName(context, before.id))),
    ),
  );
}

function onward(context: Context): HTMLElement {
  const { state, words, send } = context;
  const next = nextStage(state);
  const play = () => send(next ? { kind: "start_stage", ...next } : { kind: "start_mashup" });
  const label = next ? words.stageOf(cityName(context, next.city), next.stage + 1) : words.mashup;
  return action("onward", "coinrush-big-button citytour-onward", play, words.playThis(label));
}

function tileTitle(path: string, text: string): HTMLElement {
  return part("b", "tile-title", icon(path), text);
}

function rankingCard(context: Context): HTMLElement {
  const { state, words, go } = context;
  const own = state.standings.find(({ profile }) => profile === state.profile);
  return action(
    "ranking",
    "citytour-tile citytour-side-tile",
    () => go({ screen: "team", from: { screen: "home" } }),
    tileTitle(ICONS.cup, words.ranking),
    own && part("span", "figure", words.rank(own.rank)),
    part(
      "small",
      "",
      own
        ? `${words.teamOf(cityName(context, own.team))} · ${words.points(own.points)}`
        : words.joinToRank,
    ),
  );
}

function giftTile(context: Context): HTMLElement {
  const { state, words, go } = context;
  const albums = Object.values(state.albums);
  const entries = albums.flat();
  const samples = albums.flatMap((album) => album.findLast((it) => it.owned) ?? album.slice(0, 1));
  return action(
    "gifts",
    "citytour-tile citytour-side-tile",
    () => go({ screen: "gifts", album: "magnets" }),
    tileTitle(ICONS.gift, words.gifts),
    part("span", "samples", ...samples.map(({ id }) => collectible(context, id))),
    part("small", "", words.collected(entries.filter((it) => it.owned).length, entries.length)),
  );
}

function mashupTile(context: Context): HTMLElement {
  const { state, words, send } = context;
  const { isOpen, needs } = state.mashup;
  const cleared = state.cities.filter((city) => city.isCleared).length;
  const open = state.cities.filter((city) => city.isOpen);
  const coins = [0, 1, 2].flatMap(
    (index) => cityOf(context, open[index % open.length]?.id ?? "").emblems[index] ?? [],
  );
  return action(
    "mashup",
    "citytour-tile citytour-side-tile citytour-mashup",
    isOpen && (() => send({ kind: "start_mashup" })),
    tileTitle(isOpen ? SHUFFLE_ICON : ICONS.lock, words.mashup),
    isOpen && part("span", "samples", ...coins.map((id) => collectible(context, id, true))),
    part("small", "", isOpen ? words.mashupPitch : words.mashupLocked(needs, cleared)),
  );
}
