// The card beside the tray: one turn's verdict, or another attempt at it.
import { Card, Row } from "../kit/card";
import { BigButton, PlainButton } from "../kit/controls";
import type { ReviewWords } from "../words";
import type { AttemptRating, AttemptState, Moves, Place, Review } from "./state";
import { isMistake, isUnplayed, movesAt, percent, roughly, startOf } from "./story";

export function TurnCard({ review }: { review: Review }) {
  const { turns, findings, place, state, words } = review;
  const { attempt } = state;
  const finding = findings?.turns[place.turn];
  const title = (
    <>
      {words.deal(turns[place.turn]?.deal ?? 0)}
      {finding && !attempt && !isUnplayed(review) && (
        <b class="review-grade" data-grade={finding.grade}>
          {words.grades[finding.grade]}
        </b>
      )}
      <small>{words.score(state.score)}</small>
    </>
  );
  const actions = attempt ? (
    <AttemptButtons review={review} attempt={attempt} />
  ) : (
    finding && (
      <BigButton name="try_again" act={() => review.send({ kind: "try_again" })}>
        {words.tryAgain}
      </BigButton>
    )
  );
  return (
    <Card class="review-turn" title={title} actions={actions}>
      {attempt ? <Attempt review={review} attempt={attempt} /> : <Verdict review={review} />}
    </Card>
  );
}

function Verdict({ review }: { review: Review }) {
  const { findings, place, state, words } = review;
  const finding = findings?.turns[place.turn];
  if (!findings || !finding || isUnplayed(review)) return <Line review={review} line="played" />;
  const { reason, missed, luck, grade } = finding;
  const why = reason && isMistake(finding) ? words.reasons[reason.kind](reason.count) : "";
  const remark =
    grade === "best" ? words.likeTheMaster : grade === "good" ? words.closeCall : words.unsure;
  const hasLuck = review.showsLuck && place.turn > 0;
  return (
    <>
      <p class="review-says" role="status">
        {why ? <b>{why}</b> : remark} {why && words.cost(percent(missed))}
        <small>{hasLuck && words.dealLuck(roughly(luck), state.showsNextDeal)}</small>
      </p>
      <Line review={review} line="played" />
      {finding.better && <Line review={review} line="better" />}
    </>
  );
}

/** A turn's moves, as played or as they could have been. One press shows them, the next plays them. */
function Line({ review, line }: { review: Review; line: Place["line"] }) {
  const { place, words, go, play } = review;
  const start = { turn: place.turn, line, step: 0 };
  const isShown = place.line === line;
  const finding = review.findings?.turns[place.turn];
  const isCloseCall = finding && !isMistake(finding);
  return (
    <button
      type="button"
      class="review-line"
      data-action={line}
      aria-pressed={isShown}
      onClick={() => (isShown ? play(start, "line") : go(start))}
    >
      <b>{line === "better" && isCloseCall ? words.otherWay : words.lines[line]}</b>
      <small>{isShown && `▶ ${words.watch}`}</small>
      <MoveList moves={movesAt(review, start)} made={isShown ? place.step : 0} none={words.dealt} />
    </button>
  );
}

function MoveList({ moves, made, none }: { moves: Moves; made: number; none: string }) {
  return (
    <span class="review-moves">
      {moves.map(([source, target], index) => (
        <i data-made={index < made}>{`${source + 1}→${target + 1}`}</i>
      ))}
      {moves.length === 0 && none}
    </span>
  );
}

type AttemptProps = { review: Review; attempt: AttemptState };

const hasBetterLine = ({ findings, place }: Review) => Boolean(findings?.turns[place.turn]?.better);

function Attempt({ review, attempt }: AttemptProps) {
  const { words } = review;
  const { moves, movesLeft, outcome, isHandedIn } = attempt;
  const [mood, title, text] = outcome
    ? judgement(outcome, hasBetterLine(review), words)
    : ["", isHandedIn ? words.comparing : words.yourTurn, isHandedIn ? "" : words.left(movesLeft)];
  return (
    <>
      <p class="review-says" role="status" data-mood={mood}>
        <b>{title}</b> {text}
      </p>
      <MoveList moves={moves} made={moves.length} none="" />
    </>
  );
}

function AttemptButtons({ review, attempt: { moves, isHandedIn } }: AttemptProps) {
  const { words, place, send, go } = review;
  const line = hasBetterLine(review) && isHandedIn ? "better" : "played";
  const kind = isHandedIn ? "try_again" : "hand_in";
  return (
    <>
      <Row>
        {!isHandedIn && (
          <PlainButton name="undo" act={moves.length > 0 && (() => send({ kind: "undo" }))}>
            {words.undo}
          </PlainButton>
        )}
        <PlainButton name="end_attempt" act={() => go({ ...startOf(place.turn), line })}>
          {line === "better" ? words.showBetter : words.stopTrying}
        </PlainButton>
      </Row>
      <BigButton name={kind} act={() => send({ kind })}>
        {isHandedIn ? words.tryAgain : words.handIn}
      </BigButton>
    </>
  );
}

/** How an attempt compares with the turn as played and with the better line: mood, title, text. */
function judgement(
  { overPlayed, overBest }: AttemptRating,
  hasBetter: boolean,
  words: ReviewWords,
) {
  const gain = overPlayed.isSure ? percent(overPlayed.share) : 0;
  const lead = overBest.isSure ? percent(overBest.share) : 0;
  const isFound = gain > 0 && lead >= 0;
  const mood = isFound ? "found" : gain > 0 ? "better" : gain < 0 ? "worse" : "same";
  const rest = hasBetter ? words.overBest(lead) : "";
  return [mood, words.moods[mood], `${words.overPlayed(gain)} ${rest}`];
}
