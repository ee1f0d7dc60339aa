// The card beside the tray: one turn's verdict, or another attempt at it.
import type { ComponentChildren } from "preact";
import type { ReviewWords } from "../words";
import type { AttemptState, Moves, Outcome, Place, Review } from "./state";
import { isMistake, movesAt, roughly, startOf } from "./story";

export function TurnCard({ review }: { review: Review }) {
  const { turns, findings, place, state, words } = review;
  const finding = findings?.turns[place.turn];
  return (
    <div class="review-turn coinrush-card">
      <h3 tabIndex={-1}>
        {words.deal(turns[place.turn]?.deal ?? 0)}
        {finding && !state.attempt && (
          <b class="review-grade" data-grade={finding.grade}>
            {words.grades[finding.grade]}
          </b>
        )}
        <small>{words.score(state.score)}</small>
      </h3>
      {state.attempt ? (
        <Attempt review={review} attempt={state.attempt} />
      ) : (
        <Verdict review={review} />
      )}
    </div>
  );
}

function Verdict({ review }: { review: Review }) {
  const { findings, place, words, send } = review;
  const finding = findings?.turns[place.turn];
  if (!finding) return <Line review={review} line="played" />;
  const { reason, missed, luck, before, after, grade } = finding;
  const why = reason && isMistake(finding) ? words.reasons[reason.kind](reason.count) : "";
  const praise = grade === "good" ? words.closeCall : words.noBetter(roughly(after - before));
  return (
    <>
      <p class="review-says" role="status">
        {why ? <b>{why}</b> : praise} {why && words.cost(roughly(missed))}
        <small>
          {place.turn > 0 && words.dealLuck(Math.abs(luck) < after / 100 ? 0 : roughly(luck))}
        </small>
      </p>
      <Line review={review} line="played" />
      {finding.better && <Line review={review} line="better" />}
      <Action name="try_again" isMain act={() => send({ kind: "try_again" })}>
        {words.tryAgain}
      </Action>
    </>
  );
}

/** The first press shows the line's arrows, and the next plays it. */
function Line({ review, line }: { review: Review; line: Place["line"] }) {
  const { place, words, go, play } = review;
  const start = { turn: place.turn, line, step: 0 };
  const isShown = place.line === line;
  const isCloseCall = review.findings?.turns[place.turn]?.grade === "good";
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

function Attempt({ review, attempt }: { review: Review; attempt: AttemptState }) {
  const { words, place, findings, send, go } = review;
  const { moves, movesLeft, outcome, isHandedIn } = attempt;
  const hasBetter = Boolean(findings?.turns[place.turn]?.better);
  const line = hasBetter && isHandedIn ? "better" : "played";
  const [mood, title, text] = outcome
    ? judgement(outcome, hasBetter, words)
    : ["", isHandedIn ? words.comparing : words.yourTurn, isHandedIn ? "" : words.left(movesLeft)];
  return (
    <>
      <p class="review-says" role="status" data-mood={mood}>
        <b>{title}</b> {text}
      </p>
      <MoveList moves={moves} made={moves.length} none="" />
      <div class="review-actions">
        {!isHandedIn && (
          <Action name="undo" act={moves.length > 0 ? () => send({ kind: "undo" }) : undefined}>
            {words.undo}
          </Action>
        )}
        <Action name="end_attempt" act={() => go({ ...startOf(place.turn), line })}>
          {line === "better" ? words.showBetter : words.stopTrying}
        </Action>
      </div>
      <Action
        name={isHandedIn ? "try_again" : "hand_in"}
        isMain
        act={() => send({ kind: isHandedIn ? "try_again" : "hand_in" })}
      >
        {isHandedIn ? words.tryAgain : words.handIn}
      </Action>
    </>
  );
}

function judgement({ overPlayed, overBest }: Outcome, hasBetter: boolean, words: ReviewWords) {
  const gain = overPlayed.isSure ? roughly(overPlayed.points) : 0;
  const lead = overBest.isSure ? roughly(overBest.points) : 0;
  const isFound = gain > 0 && lead >= 0;
  const mood = isFound ? "found" : gain > 0 ? "better" : gain < 0 ? "worse" : "same";
  const rest = hasBetter ? words.overBest(lead) : "";
  return [mood, words.moods[mood], `${words.overPlayed(gain)} ${rest}`];
}

function Action(props: {
  name: string;
  isMain?: boolean;
  act?: () => void;
  children: ComponentChildren;
}) {
  return (
    <button
      type="button"
      class={props.isMain ? "coinrush-big-button" : "review-plain"}
      data-action={props.name}
      aria-disabled={!props.act}
      onClick={props.act}
    >
      {props.children}
    </button>
  );
}
