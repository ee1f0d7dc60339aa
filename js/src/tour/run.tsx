// Around the board: a run's title, the question before leaving it, and its result.
import type { ComponentChildren } from "preact";
import { SHUFFLE_ICON } from "../kit/dom";
import { goalText } from "../kit/goal";
import {
  BigButton,
  Collectible,
  Dialog,
  Icon,
  PlainButton,
  Stars,
  TopBar,
  useNextRun,
  useTour,
} from "./parts";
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
  return (
    <Dialog title={isWin ? words.dropWinQuestion : words.leaveQuestion} isAsked>
      <p>{isWin ? words.dropWinLoses : words.leaveLoses}</p>
      <div class="citytour-choices">
        <PlainButton name="leave" act={() => send({ kind: "leave" })}>
          {words.leave}
        </PlainButton>
        <BigButton name="cancel" act={stay}>
          {isWin ? words.stay : words.keepPlaying}
        </BigButton>
      </div>
    </Dialog>
  );
}

export function Result({ run, back }: { run: Run; back(): void }) {
  const { words, language, send } = useTour();
  const next = useNextRun();
  const sending = (kind: "restart" | "undo" | "finish" | "start_mashup") => () => send({ kind });
  const leave = (
    <PlainButton name={isUnsavedWin(run) ? "ask_to_leave" : "leave"} act={back}>
      {words.toMap}
    </PlainButton>
  );
  if (run.outcome === "lost") {
    return (
      <Dialog title={run.isTrayFull ? words.trayFull : words.outOfDeals}>
        <p>{words.gotAsFarAs(goalText(run.goal, language), run.progress)}</p>
        <BigButton name="restart" act={sending("restart")}>
          {words.tryAgain}
        </BigButton>
        <div class="citytour-choices">
          <PlainButton name="undo_loss" act={sending("undo")}>
            {words.undoDeal}
          </PlainButton>
          {leave}
        </div>
      </Dialog>
    );
  }
  const isMashup = run.city === null;
  const title = isMashup ? words.mashupWon : words.stageWon;
  if (!run.rewards) {
    return (
      <Dialog key="unsaved" title={title}>
        <p>{words.notSaved}</p>
        <BigButton name="finish" act={sending("finish")}>
          {words.save}
        </BigButton>
        {leave}
      </Dialog>
    );
  }
  const advice = run.hadHelp ? words.helpLimits : words.fewerMoves(run.threeStars);
  return (
    <Dialog key="saved" title={title}>
      <Stars count={run.rewards.stars} />
      <small>{words.movesMade(run.moves) + (run.rewards.stars < 3 ? ` ${advice}` : "")}</small>
      <Prizes {...run.rewards} isMashup={isMashup} />
      <BigButton name="onward" act={isMashup ? sending("start_mashup") : next.start}>
        {(!isMashup && next.stage) || words.newMashup}
      </BigButton>
      <div class="citytour-choices">
        <PlainButton name="restart" act={sending("restart")}>
          {words.playAgain}
        </PlainButton>
        {leave}
      </div>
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
      <Icon path={SHUFFLE_ICON} />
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
