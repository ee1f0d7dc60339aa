// Around the board: a run's title, the question before leaving it, and its result.
import type { ComponentChildren } from "preact";
import { Dialog, Row } from "../kit/card";
import { BigButton, Icon, PlainButton, Stars } from "../kit/controls";
import { goalText } from "../words";
import { Collectible, ICONS, TopBar, useNextRun, useTour } from "./parts";
import type { Run } from "./state";

export function RunBar({ run, back }: { run: Run; back(): void }) {
  const { words, cityName, itemOf, stageName } = useTour();
  if (run.city !== null) return <TopBar title={stageName(run.city, run.stage ?? 0)} back={back} />;
  const cities = new Set(run.emblems.map((id) => cityName(itemOf(id).city)));
  return (
    <TopBar title={words.mashup} back={back}>
      <span class="citytour-mix">{`${[...cities].join(" + ")} · ${words.seed(run.seed)}`}</span>
    </TopBar>
  );
}

export const isUnsavedWin = (run: Run) => run.outcome === "won" && !run.rewards;

export function LeaveQuestion({ run, stay }: { run: Run; stay(): void }) {
  const { words, send } = useTour();
  const isWin = isUnsavedWin(run);
  const loses = run.city === null ? words.leaveMashupLoses : words.leaveLoses;
  const actions = (
    <Row>
      <PlainButton name="leave" act={() => send({ kind: "leave" })}>
        {words.leave}
      </PlainButton>
      <BigButton name="cancel" act={stay}>
        {isWin ? words.stay : words.keepPlaying}
      </BigButton>
    </Row>
  );
  return (
    <Dialog
      class="citytour-dialog"
      title={isWin ? words.dropWinQuestion : words.leaveQuestion}
      actions={actions}
      onClose={stay}
    >
      <p>{isWin ? words.dropWinLoses : loses}</p>
    </Dialog>
  );
}

type ResultProps = { run: Run; back(): void };

export function Result(props: ResultProps) {
  const { outcome, rewards } = props.run;
  if (outcome === "lost") return <Loss {...props} />;
  return rewards ? <Win {...props} rewards={rewards} /> : <UnsavedWin {...props} />;
}

function Loss({ run, back }: ResultProps) {
  const { words, language, send } = useTour();
  const actions = (
    <>
      <BigButton name="restart" act={() => send({ kind: "restart" })}>
        {words.tryAgain}
      </BigButton>
      <Row>
        <PlainButton name="undo_loss" act={() => send({ kind: "undo" })}>
          {words.undoDeal}
        </PlainButton>
        <PlainButton name="leave" act={back}>
          {words.toMap}
        </PlainButton>
      </Row>
    </>
  );
  return (
    <Dialog
      class="citytour-dialog"
      title={run.isTrayFull ? words.trayFull : words.outOfDeals}
      actions={actions}
    >
      <p>{words.gotAsFarAs(goalText(run.goal, language), run.progress)}</p>
    </Dialog>
  );
}

/** A win that Python could not store in the profile. */
function UnsavedWin({ run, back }: ResultProps) {
  const { words, send } = useTour();
  const actions = (
    <>
      <BigButton name="finish" act={() => send({ kind: "finish" })}>
        {words.save}
      </BigButton>
      <PlainButton name="ask_to_leave" act={back}>
        {words.toMap}
      </PlainButton>
    </>
  );
  return (
    <Dialog
      class="citytour-dialog"
      title={run.city === null ? words.mashupWon : words.stageWon}
      actions={actions}
    >
      <p>{words.notSaved}</p>
    </Dialog>
  );
}

function Win({ run, rewards, back }: ResultProps & { rewards: NonNullable<Run["rewards"]> }) {
  const { words, send } = useTour();
  const next = useNextRun();
  const isMashup = run.city === null;
  const advice = run.hadHelp ? words.helpLimits : words.fewerMoves(run.threeStars);
  const actions = (
    <>
      <BigButton name="onward" act={isMashup ? () => send({ kind: "start_mashup" }) : next.start}>
        {(!isMashup && next.stage) || words.newMashup}
      </BigButton>
      <Row>
        <PlainButton name="restart" act={() => send({ kind: "restart" })}>
          {words.playAgain}
        </PlainButton>
        <PlainButton name="leave" act={back}>
          {words.toMap}
        </PlainButton>
      </Row>
    </>
  );
  return (
    <Dialog
      class="citytour-dialog"
      title={isMashup ? words.mashupWon : words.stageWon}
      actions={actions}
    >
      <Stars count={rewards.stars} />
      <small>{words.movesMade(run.moves) + (rewards.stars < 3 ? ` ${advice}` : "")}</small>
      <Prizes {...rewards} isMashup={isMashup} />
    </Dialog>
  );
}

function Prizes({
  items,
  shuffles,
  unlocked,
  isMashup,
}: NonNullable<Run["rewards"]> & { isMashup: boolean }) {
  const { state, words, language, itemOf, cityName } = useTour();
  const nameOf = (id: string) => itemOf(id).name[language];
  const prize = (picture: ComponentChildren, kind: string, name: string) => (
    <div class="citytour-prize">
      {picture}
      <small>{kind}</small>
      <b>{name}</b>
    </div>
  );
  const item = (id: string, kind: string) =>
    prize(<Collectible id={id} isShown />, kind, nameOf(id));
  const token = (
    <span class="citytour-token">
      <Icon path={ICONS.shuffle} />
    </span>
  );
  const isFinale = items.cats.length > 0 && state.cities.every((city) => city.isCleared);
  return (
    <>
      <div class="citytour-prizes">
        {items.cats.map((id) => item(id, words.newCat))}
        {items.magnets.map((id) => item(id, isMashup ? words.drawnMagnet : words.newMagnet))}
        {shuffles > 0 && prize(token, words.drawnTwice, words.oneShuffle)}
      </div>
      <div class="citytour-new-coins">
        {items.emblems.length > 0 && <small>{words.newEmblems}</small>}
        {items.emblems.map((id) => (
          <span role="img" aria-label={nameOf(id)} title={nameOf(id)}>
            <Collectible id={id} isShown />
          </span>
        ))}
      </div>
      {unlocked.map((city) => (
        <p class="citytour-opened">{words.opened(cityName(city))}</p>
      ))}
      {isFinale && <p class="citytour-opened">{words.tourComplete}</p>}
    </>
  );
}
