// The card at a game's end: the score, how it compares, Copy result, and what to do next.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Card, Overlay, Row, useShieldOnMount } from "../../kit/card";
import { BigButton, Button, PlainButton } from "../../kit/controls";
import { prefersReducedMotion } from "../../kit/dom";
import { siteLink } from "../../kit/hosts";
import type { BoardWords } from "../../words";
import { useHud } from "../hud/context";
import { challengeName } from "../hud/wording";
import type { Play, Result } from "../state";
import { NameField, TextToCopy, useCopying } from "./copying";
import { Medals } from "./medals";
import { Rating } from "./rating";
import { gameText } from "./sharing";

const COUNT_UP_MS = 1100;

/** It is no `Dialog`, because Undo and the other tools still work at a game's end. */
export function GameOver({ play, result }: { play: Play; result: Result }) {
  const { state, link, shell, words, send, update } = useHud();
  const card = useRef<HTMLDivElement>(null);
  const again = useRef<HTMLButtonElement>(null);
  useShieldOnMount(card);
  useLayoutEffect(() => void shell.offerFocus(again.current), []);
  const { score, code, medals, earlierBest, canSign } = result;
  const name = challengeName(play, words);
  const about = { name, isPractice: play.daily === "practice", hasCode: play.challenge !== null };
  const text = gameText(about, result, words, siteLink());
  const [textCopy, codeCopy] = [useCopying(text), useCopying(code)];
  const isLive = link.health !== "gone";
  const verdict = play.review.obstacle?.[shell.language] ?? verdictOf(play, words);
  const actions = (
    <>
      {canSign && result.rating !== undefined && (
        <Rating rating={result.rating} onRate={(rating) => send({ kind: "rate", rating })} />
      )}
      <BigButton name="play_again" ref={again} act={isLive && (() => send({ kind: "new_game" }))}>
        {words.playAgain}
      </BigButton>
      {code && canSign && (play.challenge !== null || codeCopy.hasTried) && (
        <NameField player={play.player ?? ""} onSign={(player) => send({ kind: "sign", player })} />
      )}
      {textCopy.outcome === "blocked" && <TextToCopy text={text} />}
      {code && codeCopy.outcome === "blocked" && <TextToCopy text={code} />}
      <Row>
        <PlainButton name="review" act={isLive && (() => send({ kind: "review" }))}>
          {words.review}
        </PlainButton>
        <PlainButton name="copy_result" act={textCopy.copy}>
          {textCopy.outcome === "copied" ? words.share.copied : words.share.copy}
        </PlainButton>
        <PlainButton name="other_game" act={isLive && (() => update({ popup: "menu" }))}>
          {words.otherGame}
        </PlainButton>
      </Row>
    </>
  );
  return (
    <Overlay class="coinrush-over">
      <Card class="coinrush-result" ref={card} title={name || words.gameOver} actions={actions}>
        <FinalScore score={score} />
        <p class="coinrush-over-facts">
          {`${words.level} ${result.level} · ${words.bestChain} ${result.bestChain}`}
          {code && play.challenge === null && (
            <Button name="copy_code" act={codeCopy.copy}>
              {codeCopy.outcome === "copied" ? words.share.copied : words.share.copyCode}
            </Button>
          )}
        </p>
        {play.isBest && <p class="coinrush-over-record">{words.newBest}</p>}
        {medals.length > 0 && <Medals medals={medals} score={score} hadHelp={result.hadHelp} />}
        {medals.length === 0 && earlierBest > 0 && (
          <Comparison score={score} earlierBest={earlierBest} />
        )}
        {!canSign && play.player && <p dir="auto">{words.share.playedBy(play.player)}</p>}
        {state.score !== score && (
          <p class="coinrush-over-verdict">{words.firstEndStands(state.score)}</p>
        )}
        {verdict && <p class="coinrush-over-verdict">{verdict}</p>}
      </Card>
    </Overlay>
  );
}

/** Counts up to the score. It writes to the page itself, so that no frame renders the HUD. */
function FinalScore({ score }: { score: number }) {
  const { words } = useHud();
  const line = useRef<HTMLParagraphElement>(null);
  const [start] = useState(() => performance.now());
  useLayoutEffect(() => {
    const el = line.current as HTMLElement;
    let frame = 0;
    const draw = () => {
      const time = prefersReducedMotion() ? 1 : (performance.now() - start) / COUNT_UP_MS;
      const counted = 1 - (1 - Math.min(1, time)) ** 3;
      el.textContent = words.number(Math.round(score * counted));
      // The player's bar, or the track of the medals, grows along with the number.
      el.parentElement?.style.setProperty("--counted", String(counted));
      if (time < 1) frame = requestAnimationFrame(draw);
    };
    draw();
    return () => cancelAnimationFrame(frame);
  }, [score, words]);
  return <p class="coinrush-over-score" ref={line} />;
}

/** A bar each for this game and for the best game before this one. */
function Comparison({ score, earlierBest }: { score: number; earlierBest: number }) {
  const { words } = useHud();
  const rivals = [
    ["you", score],
    ["best", earlierBest],
  ] as const;
  const top = Math.max(1, ...rivals.map(([, points]) => points));
  return (
    <div class="coinrush-race">
      {rivals.map(([rival, points]) => (
        <>
          <span>{words.rivals[rival]}</span>
          <i data-rival={rival} style={`--share: ${points / top}`} />
          <b>{words.number(points)}</b>
        </>
      ))}
    </div>
  );
}

function verdictOf({ daily, today, problems }: Play, words: BoardWords): string | undefined {
  if ("statistics" in problems) return words.myGames.notSaved;
  if (daily === "counts") return words.daily.counted(today.streak);
  return daily === "practice" ? words.daily.practice : undefined;
}
