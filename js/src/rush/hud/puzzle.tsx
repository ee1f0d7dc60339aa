// A puzzle on the board: its card of figures, Start over, and the card for a solve.
import { useLayoutEffect, useRef } from "preact/hooks";
import { Card, Overlay, Row, useShieldOnMount } from "../../kit/card";
import { BigButton, PlainButton, Stars } from "../../kit/controls";
import { siteLink } from "../../kit/hosts";
import { TextToCopy, useCopying } from "../dialogs/copying";
import { puzzleStrip, puzzleText } from "../dialogs/sharing";
import type { Puzzle } from "../state";
import { useHud } from "./context";
import { type Gains, Limits, ProgressBar, useFrozen } from "./scores";
import { puzzleName } from "./wording";

export function PuzzleScores({ puzzle, toCome }: { puzzle: Puzzle; toCome: Gains }) {
  const { state, words, isCaughtUp } = useHud();
  const { tries, hints, isSolved, outcome } = useFrozen(puzzle, !isCaughtUp);
  const score = state.score - toCome.points;
  const tally = isSolved ? words.puzzle.solvedTag : words.puzzle.tally(tries + +!outcome, hints);
  return (
    <div class="coinrush-scores coinrush-card coinrush-in-puzzle">
      <p class="coinrush-challenge">{puzzleName(puzzle, words)}</p>
      <p class="coinrush-target">
        <b data-stat="score">{words.number(score)}</b>{" "}
        <span data-stat="target">{words.puzzle.of(puzzle.target)}</span>
      </p>
      <ProgressBar
        label={words.puzzle.task(puzzle.target, puzzle.moves)}
        value={Math.min(score, puzzle.target)}
        max={puzzle.target}
      />
      <Limits movesToCome={0} note={tally} />
    </div>
  );
}

/** It stands where Deal does. */
export function StartOver({ puzzle }: { puzzle: Puzzle }) {
  const { state, link, words, send } = useHud();
  const hasMoved = state.moves > 0 || link.pending.length > 0;
  return (
    <div class="coinrush-deal">
      <BigButton
        name="start_over"
        act={link.health !== "gone" && hasMoved && (() => send({ kind: "new_game" }))}
        data-mood={puzzle.outcome === "miss" ? "advised" : ""}
      >
        {words.puzzle.startOver}
      </BigButton>
    </div>
  );
}

export function Solved({ puzzle }: { puzzle: Puzzle }) {
  const { state, link, shell, sound, words, send, update } = useHud();
  const card = useRef<HTMLDivElement>(null);
  const onward = useRef<HTMLButtonElement>(null);
  useShieldOnMount(card);
  useLayoutEffect(() => {
    shell.offerFocus(onward.current);
    sound.unlock();
  }, []);
  const text = puzzleText(puzzle, words, siteLink());
  const { outcome, copy } = useCopying(text);
  const isLive = link.health !== "gone";
  const back = isLive && (() => send({ kind: "close_puzzle" }));
  const next = isLive && (() => send({ kind: "open_puzzle", which: "next" }));
  const streak = puzzle.day ? (state.play?.today.streak ?? 0) : 0;
  const actions = (
    <>
      <BigButton name="next_puzzle" ref={onward} act={puzzle.hasNext ? next : back}>
        {puzzle.hasNext ? words.puzzle.next : words.backToGame}
      </BigButton>
      {outcome === "blocked" && <TextToCopy text={text} />}
      <Row>
        <PlainButton name="copy_result" act={copy}>
          {outcome === "copied" ? words.share.copied : words.share.copy}
        </PlainButton>
        {puzzle.idea && (
          <PlainButton name="course" act={() => update({ popup: "course" })}>
            {words.course.list}
          </PlainButton>
        )}
        {puzzle.hasNext && (
          <PlainButton name="close_puzzle" act={back}>
            {words.backToGame}
          </PlainButton>
        )}
      </Row>
    </>
  );
  return (
    <Overlay class="coinrush-over">
      <Card
        class="coinrush-result coinrush-solved"
        ref={card}
        title={puzzleName(puzzle, words)}
        actions={actions}
      >
        <Stars count={puzzle.stars} />
        <p class="coinrush-over-score">{words.puzzle.solved}</p>
        <p class="coinrush-over-facts">{words.puzzle.feat(state.bestChain, state.score)}</p>
        <p>
          {words.puzzle.result(puzzle.tries, puzzle.hints)}{" "}
          <span aria-hidden="true">{puzzleStrip(puzzle)}</span>
        </p>
        {puzzle.isPractice && <p class="coinrush-over-verdict">{words.puzzle.practice}</p>}
        {streak > 0 && <p class="coinrush-over-record">{words.daily.streak(streak)}</p>}
      </Card>
    </Overlay>
  );
}
