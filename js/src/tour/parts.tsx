// The tour's context, and the small components that its screens share.
import { type ComponentChildren, createContext } from "preact";
import { useContext } from "preact/hooks";
import { type Art, OUTLINE, STICKER_SIDE } from "../kit/art";
import { FullScreenButton, Icon, IconButton, ICONS as KIT_ICONS, Star } from "../kit/controls";
import type { Language, TourWords } from "../words";
import type { Assets, City, CityProgress, Intent, Item, Place, TourState } from "./state";

/** What every screen may read and do. */
export interface Tour {
  state: TourState;
  assets: Assets;
  language: Language;
  words: TourWords;
  go(place: Place): void;
  send(intent: Intent): void;
}

export const TourContext = createContext({} as Tour);

export function useTour() {
  const tour = useContext(TourContext);
  const { assets, language, words } = tour;
  // Another profile's team may be a city that this tour has no file for.
  const cityName = (id: string) => assets.cities[id]?.name[language] ?? id;
  return {
    ...tour,
    cityName,
    cityOf: (id: string) => assets.cities[id] as City,
    itemOf: (id: string) => assets.items[id] as Item,
    stageName: (city: string, stage: number) => words.stageOf(cityName(city), stage + 1),
  };
}

type Children = { children?: ComponentChildren };

export const ICONS = {
  ...KIT_ICONS,
  lock: "M8 11V8a4 4 0 0 1 8 0v3M7 11h10a1.5 1.5 0 0 1 1.5 1.5v6A1.5 1.5 0 0 1 17 20H7a1.5 1.5 0 0 1-1.5-1.5v-6A1.5 1.5 0 0 1 7 11z",
  flag: "M6 21V4M6 4.5h12l-3 4 3 4H6",
  cup: "M8 4h8v6a4 4 0 0 1-8 0zM8 6H4.5c0 3 1.5 4.5 3.5 4.5M16 6h3.5c0 3-1.5 4.5-3.5 4.5M12 14v5M8.5 20h7",
  gift: "M4 8h16v4H4zM5.5 12v8h13v-8M12 8v12M12 8C10 3 6 4 7.5 8M12 8c2-5 6-4 4.5 0",
};
const ROUND = { "stroke-linecap": "round", "stroke-linejoin": "round" } as const;

export function TopBar({ title, back, children }: { title: string; back(): void } & Children) {
  return (
    <div class="citytour-top">
      <IconButton
        name="back"
        class="citytour-back"
        icon={ICONS.back}
        label={useTour().words.back}
        act={back}
      />
      <h2 tabIndex={-1}>{title}</h2>
      {children}
      <FullScreenButton />
    </div>
  );
}

export const Chip = ({ label, children }: { label: string } & Children) => (
  <span class="citytour-chip" role="img" aria-label={label} title={label}>
    {children}
  </span>
);

export function StarChip({ cities }: { cities: readonly CityProgress[] }) {
  const stages = cities.flatMap((city) => city.stages);
  const [count, most] = [stages.reduce((sum, { stars }) => sum + stars, 0), 3 * stages.length];
  return (
    <Chip label={useTour().words.starCount(count, most)}>
      <Star />
      {`${count}/${most}`}
    </Chip>
  );
}

const paths = (art: Art) =>
  art.map(([d, color, width]) =>
    width ? (
      <path d={d} fill="none" stroke={color} stroke-width={width} />
    ) : (
      <path d={d} fill={color} />
    ),
  );

/** A magnet, cat or coin emblem. It is a silhouette until it is owned, unless `isShown`. */
export function Collectible({ id, isShown }: { id: string; isShown?: boolean }) {
  const { state, itemOf } = useTour();
  const { art, metal } = itemOf(id);
  isShown ??= Object.values(state.albums).some((all) => all.some((it) => it.id === id && it.owned));
  const edge = isShown ? OUTLINE.color : "currentColor";
  const outline = art.map(([d, , width]) => (
    <path d={d} fill={width ? "none" : edge} stroke={edge} stroke-width={width + OUTLINE.width} />
  ));
  return (
    <span
      class="citytour-sticker"
      data-shown={isShown}
      data-coin={metal}
      style={{ "--metal": metal }}
    >
      <svg viewBox={`0 0 ${STICKER_SIDE} ${STICKER_SIDE}`} aria-hidden="true" {...ROUND}>
        {outline}
        {isShown && paths(art)}
      </svg>
    </span>
  );
}

export const skyOf = (city: City) => `linear-gradient(${city.sky.join()})`;

export const Postcard = ({
  city,
  isLocked,
  children,
}: { city: City; isLocked?: boolean } & Children) => (
  <span class="citytour-postcard" style={{ background: skyOf(city) }}>
    <svg viewBox="0 0 240 100" preserveAspectRatio="xMidYMax slice" aria-hidden="true" {...ROUND}>
      {paths(city.skyline)}
    </svg>
    {children}
    {isLocked && (
      <span class="citytour-lock">
        <Icon path={ICONS.lock} />
      </span>
    )}
  </span>
);

/** Starts the first stage that is open and not yet won, or else a Mashup. */
export function useNextRun(): { stage?: string; start(): void } {
  const { state, send, stageName } = useTour();
  for (const { id: city, stages } of state.cities) {
    const stage = stages.findIndex((it) => it.isOpen && !it.stars);
    const start = () => send({ kind: "start_stage", city, stage });
    if (stage >= 0) return { stage: stageName(city, stage), start };
  }
  return { start: () => send({ kind: "start_mashup" }) };
}
