// The gift zone. It lists what Python says is owned, and knows nothing of how that is earned.
import { Button, Icon } from "../kit/controls";
import { Collectible, ICONS, TopBar, useTour } from "./parts";
import type { AlbumName, Entry } from "./state";

const TAB_STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

export const countOwned = (entries: readonly Entry[]) =>
  entries.filter((entry) => entry.owned).length;

export function GiftScreen({ album }: { album: AlbumName }) {
  const { state, words, go, cityName } = useTour();
  const all = Object.values(state.albums).flat();
  const toTeam = () => go({ screen: "team", from: { screen: "gifts", album } });
  return (
    <div class="citytour-screen">
      <TopBar title={words.gifts} back={() => go({ screen: "home" })}>
        <span class="citytour-chip" data-stat="total">
          {words.collected(countOwned(all), all.length)}
        </span>
      </TopBar>
      <Button name="team" class="citytour-tile citytour-team-card" act={toTeam}>
        <Icon path={ICONS.flag} />
        <b>{state.team ? words.teamOf(cityName(state.team)) : words.cityTeam}</b>
        <small>{state.team ? words.seeStanding : words.noTeamYet}</small>
        <Icon path={ICONS.forward} />
      </Button>
      <Tabs chosen={album} />
      <div
        key={album}
        data-album={album}
        class="citytour-album coinrush-long-list"
        role="tabpanel"
        aria-label={words.albums[album]}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll it.
        tabIndex={0}
      >
        <ul>
          {state.albums[album].map((entry) => (
            <EntryCard key={entry.id} {...entry} />
          ))}
        </ul>
      </div>
    </div>
  );
}

function Tabs({ chosen }: { chosen: AlbumName }) {
  const { state, words, go } = useTour();
  const names = Object.keys(words.albums) as AlbumName[];
  const onKeyDown = (event: KeyboardEvent) => {
    const step = TAB_STEPS[event.key];
    const tabs = [...(event.currentTarget as Element).querySelectorAll("button")];
    const next = step && tabs.at((names.indexOf(chosen) + step) % names.length);
    if (!next) return;
    event.preventDefault();
    next.focus();
    next.click();
  };
  return (
    <div class="citytour-tabs" role="tablist" onKeyDown={onKeyDown}>
      {names.map((album) => (
        <Button
          name={`tab-${album}`}
          act={() => go({ screen: "gifts", album })}
          role="tab"
          aria-selected={album === chosen}
          tabIndex={album === chosen ? 0 : -1}
        >
          {`${words.albums[album]} `}
          <b>{`${countOwned(state.albums[album])}/${state.albums[album].length}`}</b>
        </Button>
      ))}
    </div>
  );
}

function EntryCard({ id, owned, hint }: Entry) {
  const { language, words, itemOf, cityName } = useTour();
  const { name, city } = itemOf(id);
  return (
    <li class="citytour-entry" data-id={id} data-owned={owned}>
      <Collectible id={id} isShown={owned} />
      {owned ? <b>{name[language]}</b> : <span class="coinrush-unseen">{words.missing}</span>}
      <small>{owned ? cityName(city) : hint[language]}</small>
    </li>
  );
}
