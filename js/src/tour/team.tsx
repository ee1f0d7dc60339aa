// The team page: the choice of a city or, once that is made, the local standing.
import { Dialog, Row } from "../kit/card";
import { BigButton, Button, PlainButton } from "../kit/controls";
import { Collectible, Postcard, TopBar, useTour } from "./parts";
import type { Place } from "./state";

const ROWS_SHOWN = 8;

export function TeamScreen({ from }: { from: Place }) {
  const { state, words, go } = useTour();
  return (
    <div class="citytour-screen">
      <TopBar title={state.team ? words.cityTeam : words.chooseTeam} back={() => go(from)} />
      {state.team ? <Standing team={state.team} /> : <Selection from={from} />}
      <p class="citytour-notice">{words.nothingOnline}</p>
    </div>
  );
}

export function JoinQuestion({ city, from }: { city: string; from: Place }) {
  const { words, go, send, cityName, cityOf } = useTour();
  const cancel = () => go({ screen: "team", from });
  const actions = (
    <Row>
      <PlainButton name="cancel" act={cancel}>
        {words.notYet}
      </PlainButton>
      <BigButton name="join" act={() => send({ kind: "join_team", city })}>
        {words.join}
      </BigButton>
    </Row>
  );
  return (
    <Dialog
      class="citytour-dialog"
      title={words.joinQuestion(cityName(city))}
      actions={actions}
      onClose={cancel}
    >
      <Postcard city={cityOf(city)} />
      <p>{words.joinIsFinal}</p>
    </Dialog>
  );
}

function Selection({ from }: { from: Place }) {
  const { state, words, go, cityName, cityOf } = useTour();
  const choosing = (choice: string) => () => go({ screen: "team", from, choice });
  const cards = state.cities.map(({ id, isOpen }) => (
    <Button name={`choose-${id}`} class="citytour-tile citytour-city" act={isOpen && choosing(id)}>
      <Postcard city={cityOf(id)} isLocked={!isOpen} />
      <span class="citytour-caption">
        <b>{cityName(id)}</b>
        {isOpen ? <span class="citytour-pill">{words.choose}</span> : <small>{words.locked}</small>}
      </span>
    </Button>
  ));
  return (
    <>
      <p class="citytour-notice">{words.chooseOnce}</p>
      <div class="citytour-cities">{cards}</div>
    </>
  );
}

function Standing({ team }: { team: string }) {
  const { state, words, assets, cityName } = useTour();
  const city = assets.cities[team];
  const own = state.standings.find(({ profile }) => profile === state.profile);
  const rows = state.standings
    .filter((row, index) => index < ROWS_SHOWN || row === own)
    .map((row) => (
      <tr aria-current={row === own}>
        <td>{row.rank}</td>
        <td>
          <bdi>{row.profile}</bdi>
        </td>
        <td>{cityName(row.team)}</td>
        <td>{row.points}</td>
      </tr>
    ));
  const columns = words.columns.map((column) => <th>{column}</th>);
  return (
    <>
      <div class="citytour-banner">
        {city && (
          <Postcard city={city}>
            <Collectible id={city.cat} isShown />
          </Postcard>
        )}
        <p class="citytour-caption">
          <b>{words.teamOf(cityName(team))}</b>
          {own && <small>{words.standing(own.rank, state.standings.length)}</small>}
        </p>
      </div>
      <div class="citytour-standings">
        <table>
          <thead>
            <tr>{columns}</tr>
          </thead>
          <tbody>{rows}</tbody>
        </table>
        <small>{words.pointsRule}</small>
      </div>
    </>
  );
}
