import { Button, FullScreenButton, Icon } from "../kit/controls";
import { countOwned } from "./gifts";
import { Chip, Collectible, ICONS, Postcard, StarChip, useNextRun, useTour } from "./parts";
import type { CityProgress } from "./state";

const SIDE_TILE = "citytour-tile citytour-side-tile";

export function HomeScreen() {
  const { state, words } = useTour();
  const next = useNextRun();
  return (
    <div class="citytour-screen">
      <div class="citytour-top">
        <h2 tabIndex={-1}>{words.title}</h2>
        <bdi class="citytour-profile">{state.profile}</bdi>
        <StarChip cities={state.cities} />
        <Chip label={words.shuffleCount(state.shuffles)}>
          <Icon path={ICONS.shuffle} />
          {state.shuffles}
        </Chip>
        <FullScreenButton />
      </div>
      <div class="citytour-home">
        <Button name="onward" class="coinrush-big-button citytour-onward" act={next.start}>
          {words.playThis(next.stage ?? words.mashup)}
        </Button>
        <div class="citytour-cities">
          {state.cities.map((city, at) => (
            <CityCard city={city} before={state.cities[at - 1]} />
          ))}
        </div>
        <div class="citytour-side">
          <RankingTile />
          <GiftTile />
          <MashupTile />
        </div>
      </div>
    </div>
  );
}

function CityCard({ city, before }: { city: CityProgress; before?: CityProgress }) {
  const { words, go, cityOf, cityName } = useTour();
  const { id, isOpen, isCleared } = city;
  const visit = () => go({ screen: "city", city: id });
  return (
    <Button name={`city-${id}`} class="citytour-tile citytour-city" act={isOpen && visit}>
      <Postcard city={cityOf(id)} isLocked={!isOpen}>
        {isCleared && <Collectible id={cityOf(id).cat} />}
      </Postcard>
      <span class="citytour-caption">
        <b>{cityName(id)}</b>
        {isOpen || !before ? (
          <StarChip cities={[city]} />
        ) : (
          <small>{words.clearFirst(cityName(before.id))}</small>
        )}
      </span>
    </Button>
  );
}

const TileTitle = ({ icon, text }: { icon: string; text: string }) => (
  <b class="citytour-tile-title">
    <Icon path={icon} />
    {text}
  </b>
);

function RankingTile() {
  const { state, words, go, cityName } = useTour();
  const own = state.standings.find(({ profile }) => profile === state.profile);
  const about = own && `${words.teamOf(cityName(own.team))} · ${words.points(own.points)}`;
  const open = () => go({ screen: "team", from: { screen: "home" } });
  return (
    <Button name="ranking" class={SIDE_TILE} act={open}>
      <TileTitle icon={ICONS.cup} text={words.ranking} />
      {own && <span class="citytour-figure">{words.rank(own.rank)}</span>}
      <small>{about ?? words.joinToRank}</small>
    </Button>
  );
}

function GiftTile() {
  const { state, words, go } = useTour();
  const albums = Object.values(state.albums);
  const samples = albums.flatMap((album) => album.findLast((it) => it.owned) ?? album.slice(0, 1));
  return (
    <Button name="gifts" class={SIDE_TILE} act={() => go({ screen: "gifts", album: "magnets" })}>
      <TileTitle icon={ICONS.gift} text={words.gifts} />
      <span class="citytour-samples">
        {samples.map(({ id }) => (
          <Collectible id={id} />
        ))}
      </span>
      <small>{words.collected(countOwned(albums.flat()), albums.flat().length)}</small>
    </Button>
  );
}

function MashupTile() {
  const { state, words, send, cityOf } = useTour();
  const { isOpen, needs } = state.mashup;
  const cleared = state.cities.filter((city) => city.isCleared).length;
  const open = state.cities.filter((city) => city.isOpen);
  const coins = [0, 1, 2].flatMap(
    (at) => cityOf(open[at % open.length]?.id ?? "").emblems[at] ?? [],
  );
  const samples = coins.map((id) => <Collectible id={id} isShown />);
  const start = () => send({ kind: "start_mashup" });
  return (
    <Button name="mashup" class={`${SIDE_TILE} citytour-mashup`} act={isOpen && start}>
      <TileTitle icon={isOpen ? ICONS.shuffle : ICONS.lock} text={words.mashup} />
      {isOpen && <span class="citytour-samples">{samples}</span>}
      <small>{isOpen ? words.mashupPitch : words.mashupLocked(needs, cleared)}</small>
    </Button>
  );
}
