// The dialog of finished games: a chart of progress, and a page of rows that each open to actions.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Dialog, Row } from "../../kit/card";
import { Button, ICONS, IconButton, PlainButton } from "../../kit/controls";
import { siteLink } from "../../kit/hosts";
import { shield } from "../../kit/input";
import { type BoardWords, LANGUAGE_TAGS } from "../../words";
import { useHud } from "../hud/context";
import type { GamesPage, ListedGame, Play } from "../state";
import { NameField, TextToCopy, useCopying } from "./copying";
import { MedalIcon } from "./medals";
import { Rating } from "./rating";
import { gameText } from "./sharing";

const CHART = { width: 360, height: 64, margin: 6 };

const keyOf = ({ identity, score }: { identity: string; score: number }) => `${identity} ${score}`;

export function MyGames({ play }: { play: Play }) {
  const { shell, words, local, send, update } = useHud();
  const { myGames } = words;
  const list = play.myGames;
  const turnTo = (page: number) => send({ kind: "list_games", page });
  const isFirstRender = useRef(true);
  // It asks again if another view of the board has closed the list.
  useLayoutEffect(() => {
    if (isFirstRender.current || !list) turnTo(list?.page ?? 0);
    isFirstRender.current = false;
  }, [list === null]);
  const close = () => {
    send({ kind: "close_games" });
    update({ popup: undefined, openGame: undefined });
  };
  const problem = play.problems.statistics ?? play.review.obstacle?.[shell.language];
  return (
    <Dialog
      class="coinrush-games"
      title={words.tools.my_games}
      onClose={close}
      actions={
        <div class="coinrush-games-footer">
          {list && list.pages > 1 && <Pager list={list} turnTo={turnTo} />}
          <PlainButton name="close_games" act={close}>
            {words.close}
          </PlainButton>
        </div>
      }
    >
      {problem && <p role="alert">{problem}</p>}
      {!list && !problem && <p class="coinrush-games-empty">{myGames.loading}</p>}
      {list?.total === 0 && <p class="coinrush-games-empty">{myGames.none}</p>}
      {list && list.progress.length > 1 && <Progress games={list.progress} />}
      {list && list.total > 0 && (
        <Rows key={list.page} games={list.games} openGame={local.openGame} />
      )}
    </Dialog>
  );
}

function Pager({ list, turnTo }: { list: GamesPage; turnTo: (page: number) => void }) {
  const { myGames } = useHud().words;
  const { page, pages } = list;
  return (
    <>
      <IconButton
        name="newer_games"
        icon={ICONS.back}
        label={myGames.newer}
        act={page > 0 && (() => turnTo(page - 1))}
        data-repeats
      />
      <span role="status">{myGames.page(page + 1, pages)}</span>
      <IconButton
        name="older_games"
        icon={ICONS.forward}
        label={myGames.older}
        act={page < pages - 1 && (() => turnTo(page + 1))}
        data-repeats
      />
    </>
  );
}

/** A dot for each recent game under the present rules. A game that had help is hollow. */
function Progress({ games }: { games: GamesPage["progress"] }) {
  const { myGames } = useHud().words;
  const { width, height, margin } = CHART;
  const top = Math.max(...games.map(([score]) => score));
  const dots = games.map(([score, hadHelp], index) => ({
    x: margin + (index / (games.length - 1)) * (width - 2 * margin),
    y: height - margin - (score / Math.max(1, top)) * (height - 2 * margin),
    hadHelp,
  }));
  return (
    <figure class="coinrush-progress">
      <figcaption>
        <span>{myGames.progress(games.length)}</span>
        <b>{myGames.highest(top)}</b>
      </figcaption>
      <svg viewBox={`0 0 ${width} ${height}`} aria-hidden="true">
        <path d={`M0 ${height - margin}H${width}`} />
        <polyline points={dots.map(({ x, y }) => `${x},${y}`).join(" ")} />
        {dots.map(({ x, y, hadHelp }) => (
          <circle cx={x} cy={y} r={3} data-helped={hadHelp} />
        ))}
      </svg>
    </figure>
  );
}

function Rows({ games, openGame }: { games: readonly ListedGame[]; openGame: string | undefined }) {
  const { shell, words, update } = useHud();
  const list = useRef<HTMLUListElement>(null);
  useLayoutEffect(() => list.current?.parentElement?.scrollTo(0, 0), []);
  return (
    <ul class="coinrush-game-list" ref={list}>
      {games.map((game) => {
        const key = keyOf(game);
        const isOpen = key === openGame;
        const when = timeText(game.endedAt, LANGUAGE_TAGS[shell.language]);
        return (
          <li key={key} data-open={isOpen}>
            <Button
              name="open_game"
              class="coinrush-game"
              aria-expanded={isOpen}
              act={() => update({ openGame: isOpen ? undefined : key })}
            >
              <span class="coinrush-game-name" dir="auto">
                {nameOf(game, words)}
              </span>
              <span class="coinrush-game-when">
                {when} {game.hadHelp && <span>{`· ${words.myGames.helped}`}</span>}
              </span>
              <b>{words.number(game.score)}</b>
              <span class="coinrush-medal" data-medal={game.medal}>
                {game.medal && <MedalIcon name={game.medal} />}
              </span>
            </Button>
            {isOpen && <Actions game={game} />}
          </li>
        );
      })}
    </ul>
  );
}

function Actions({ game }: { game: ListedGame }) {
  const { state, link, shell, words, send } = useHud();
  const { myGames, share } = words;
  const { identity, score, title, day, isDaysResult } = game;
  const opened = state.play?.openedGame;
  const result = opened && keyOf(opened) === keyOf(game) ? opened.result : undefined;
  useLayoutEffect(() => void send({ kind: "open_played", identity, score }), []);
  const name = day ? words.daily.title(day) : (title ?? "");
  const about = { name, isPractice: day !== null && !isDaysResult, hasCode: true };
  const text = result && gameText(about, result, words, siteLink());
  const { outcome, hasTried, copy } = useCopying(text);
  const sign = (player: string) => send({ kind: "sign_played", identity, score, player });
  const rate = (rating: number | null) => send({ kind: "rate_played", identity, score, rating });
  const [isAsking, setIsAsking] = useState(false);
  const place = useRef<HTMLDivElement>(null);
  const wasAsking = useRef(false);
  const isLive = link.health !== "gone";
  useLayoutEffect(() => {
    const el = place.current as HTMLElement;
    el.scrollIntoView({ block: "nearest" });
    // The second press of a double tap must not answer the question.
    if (isAsking) shield(el);
    const next = isAsking ? "keep_game" : wasAsking.current && "delete_game";
    if (next) shell.offerFocus(el.querySelector(`[data-action="${next}"]`));
    wasAsking.current = isAsking;
  }, [isAsking]);
  // A playtest's question comes with the result, and pushes the buttons down.
  useLayoutEffect(() => place.current?.scrollIntoView({ block: "nearest" }), [!result]);
  const remove = () => {
    // The row is about to go, and the focus must stay in the dialog.
    const row = place.current?.parentElement;
    const neighbour = row?.nextElementSibling ?? row?.previousElementSibling;
    const title = row?.closest(".coinrush-games")?.querySelector("h2");
    (neighbour?.querySelector("button") ?? title)?.focus();
    send({ kind: "delete_game", identity, score });
  };
  const showing = (way: "review" | "replay") =>
    isLive && (() => send({ kind: "show_played", identity, score, way }));
  return (
    <div class="coinrush-game-actions" ref={place}>
      {!isAsking && result?.rating !== undefined && <Rating rating={result.rating} onRate={rate} />}
      {!isAsking && (title !== null || hasTried) && (
        <NameField player={result?.player ?? ""} onSign={sign} />
      )}
      {isAsking && <p role="alert">{myGames.askToDelete}</p>}
      {isAsking ? (
        <Row key="asking">
          <PlainButton name="confirm_delete" act={isLive && remove}>
            {myGames.delete}
          </PlainButton>
          <PlainButton name="keep_game" act={() => setIsAsking(false)}>
            {myGames.keep}
          </PlainButton>
        </Row>
      ) : (
        <Row key="actions">
          <PlainButton name="copy_game" act={result !== undefined && copy}>
            {outcome === "copied" ? share.copied : myGames.copy}
          </PlainButton>
          <PlainButton name="review_game" act={showing("review")}>
            {words.review}
          </PlainButton>
          <PlainButton name="replay_game" act={showing("replay")}>
            {myGames.replay}
          </PlainButton>
          <PlainButton name="delete_game" act={isLive && (() => setIsAsking(true))}>
            {myGames.delete}
          </PlainButton>
        </Row>
      )}
      {text && outcome === "blocked" && <TextToCopy text={text} />}
    </div>
  );
}

function nameOf({ title, day, isDaysResult, mode }: ListedGame, words: BoardWords): string {
  if (day === null) return title || words.myGames.modes[mode];
  const name = words.daily.title(day);
  return isDaysResult ? name : `${words.daily.practiceTag} · ${name}`;
}

function timeText(iso: string, locale: string): string {
  const hasTime = iso.includes("T");
  // A bare date would be read as midnight in UTC, which is the day before in America.
  const time = new Date(hasTime ? iso : `${iso}T00:00`);
  return time.toLocaleString(locale, {
    dateStyle: "medium",
    timeStyle: hasTime ? "short" : undefined,
  });
}
