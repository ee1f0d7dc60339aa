// The team page: the choice of a city or, once that is made, the local standing.
import { icon } from "../kit/dom";
import {
  action,
  type Context,
  cityName,
  cityOf,
  collectible,
  dialog,
  ICONS,
  part,
  postcard,
  topBar,
} from "./parts";
import type { Place } from "./state";

const ROWS_SHOWN = 8;

type TeamPlace = Extract<Place, { screen: "team" }>;

export function teamScreen(context: Context, place: TeamPlace): HTMLElement {
  const { state, words, go } = context;
  const top = topBar(words, state.team ? words.cityTeam : words.chooseTeam, () => go(place.from));
  const body = state.team ? standing(context, state.team) : selection(context, place);
  return part("div", "screen", top, ...body, part("p", "notice", words.nothingOnline));
}

export function teamConfirmation(context: Context, place: TeamPlace): HTMLElement | undefined {
  const { state, words, go, send } = context;
  const { choice: city, ...undecided } = place;
  if (!city || state.team) return undefined;
  const name = cityName(context, city);
  return dialog(
    words.joinQuestion(name),
    postcard(cityOf(context, city)),
    part("p", "", words.joinIsFinal),
    part(
      "div",
      "choices",
      action("cancel", "citytour-plain-button", () => go(undecided), words.notYet),
      action("join", "coinrush-big-button", () => send({ kind: "join_team", city }), words.join),
    ),
  );
}

function selection(context: Context, place: TeamPlace): HTMLElement[] {
  const { state, words, go } = context;
  const cards = state.cities.map(({ id, isOpen }) =>
    action(
      `choose-${id}`,
      "citytour-tile citytour-city",
      isOpen && (() => go({ ...place, choice: id })),
      postcard(cityOf(context, id), !isOpen && part("span", "lock", icon(ICONS.lock))),
      part(
        "span",
        "caption",
        part("b", "", cityName(context, id)),
        isOpen ? part("span", "pill", words.choose) : part("small", "", words.locked),
      ),
    ),
  );
  return [part("p", "notice", words.chooseOnce), part("div", "cities", ...cards)];
}

function standing(context: Context, team: string): HTMLElement[] {
  const { state, words, assets } = context;
  const city = assets.cities[team];
  const own = state.standings.find(({ profile }) => profile === state.profile);
  const banner = part(
    "div",
    "banner",
    city && postcard(city, collectible(context, city.cat, true)),
    part(
      "p",
      "caption",
      part("b", "", words.teamOf(cityName(context, team))),
      own && part("small", "", words.standing(own.rank, state.standings.length)),
    ),
  );
  const rows = state.standings
    .filter((row, index) => index < ROWS_SHOWN || row === own)
    .map((row) => {
      const cells = [
        `${row.rank}`,
        part("bdi", "", row.profile),
        cityName(context, row.team),
        `${row.points}`,
      ];
      const line = part("tr", "", ...cells.map((cell) => part("td", "", cell)));
      return Object.assign(line, { ariaCurrent: `${row === own}` });
    });
  const head = part("tr", "", ...words.columns.map((column) => part("th", "", column)));
  const table = part("table", "", part("thead", "", head), part("tbody", "", ...rows));
  return [banner, part("div", "standings", table, part("small", "", words.pointsRule))];
}
