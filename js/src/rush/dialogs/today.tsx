// The Today button, and its dialog: today's puzzle, today's Rush, the streak, and more puzzles.
import { useEffect, useLayoutEffect } from "preact/hooks";
import { Dialog } from "../../kit/card";
import { Button, type ButtonProps, Icon, PlainButton } from "../../kit/controls";
import type { BoardWords } from "../../words";
import { useHud } from "../hud/context";
import type { Play } from "../state";

const CALENDAR = "M5 6h14v14H5zM5 10.5h14M9 3.5v4M15 3.5v4";
const LOOK_AT_THE_CLOCK_MS = 30_000;

export function TodayButton({ act }: Pick<ButtonProps, "act">) {
  const { state, words, send } = useHud();
  const streak = state.play?.today.streak ?? 0;
  // A board that stays open overnight must show the new day's streak.
  useEffect(() => {
    let day = new Date().getDate();
    const timer = setInterval(() => {
      const now = new Date().getDate();
      if (now !== day && send({ kind: "look_up_today" })) day = now;
    }, LOOK_AT_THE_CLOCK_MS);
    return () => clearInterval(timer);
  }, []);
  const label = streak > 0 ? `${words.today.title} · ${words.daily.streak(streak)}` : undefined;
  return (
    <Button name="today" act={act} data-count={streak} title={label} aria-label={label}>
      <Icon path={CALENDAR} />
      <span>{words.today.title}</span>
    </Button>
  );
}

export function Today({ play }: { play: Play }) {
  const { words, send, update } = useHud();
  const { today, puzzles } = play;
  const { daily, stars, solved } = puzzles;
  const close = () => update({ popup: undefined });
  // Midnight may have passed, or another board have played.
  useLayoutEffect(() => void send({ kind: "look_up_today" }), []);
  const playRush = () =>
    play.dailyLeavesPlay
      ? update({ popup: "start_daily" })
      : send({ kind: "choose_game", mode: "daily" });
  const isKept = daily.isSolved || today.isFinished;
  const puzzleStatus = daily.isSolved
    ? words.puzzle.result(daily.tries, daily.hints)
    : words.today.puzzleAbout(daily.moves, daily.grade, daily.tries);
  // A daily puzzle may be a hard one, so the course comes first until a puzzle has been solved.
  const isBeginner = solved === 0 && today.streak === 0;
  const inCourse = stars.filter((won) => won > 0).length;
  const courseOffer = (
    <Offer
      name="course"
      text={[words.course.title, words.course.progress(inCourse, stars.length)]}
      act={() => update({ popup: "course" })}
      data-autofocus={isBeginner || undefined}
    />
  );
  return (
    <Dialog
      class="coinrush-today"
      title={`${words.today.title} · ${words.today.date(new Date(`${daily.day}T12:00`))}`}
      onClose={close}
      actions={
        <PlainButton name="close_today" act={close}>
          {words.close}
        </PlainButton>
      }
    >
      {today.streak > 0 && <p class="coinrush-streak">{words.daily.streak(today.streak)}</p>}
      <p class="coinrush-menu-note">{words.today.streakNote(today.streak, isKept)}</p>
      <div class="coinrush-modes">
        {isBeginner && courseOffer}
        <Offer
          name="daily_puzzle"
          text={[words.today.puzzle, puzzleStatus]}
          isDone={daily.isSolved}
          act={() => send({ kind: "open_puzzle", which: "daily" })}
          data-autofocus={!isBeginner || undefined}
        />
        <Offer
          name="choose_daily"
          text={[words.daily.name, dailyStatus(play, words)]}
          isDone={today.isFinished}
          act={playRush}
        />
        {!isBeginner && courseOffer}
      </div>
    </Dialog>
  );
}

type OfferProps = ButtonProps & { text: [name: string, about: string]; isDone?: boolean };

const Offer = ({ text: [name, about], isDone, ...rest }: OfferProps) => (
  <Button class="coinrush-mode" {...rest}>
    <b>{isDone ? `${name} ✓` : name}</b>
    <span>{about}</span>
  </Button>
);

/** How far the player is with today's Rush. */
export function dailyStatus({ today: { score, isFinished } }: Play, { daily }: BoardWords) {
  return score === null ? daily.fresh : isFinished ? daily.done(score) : daily.left(score);
}
