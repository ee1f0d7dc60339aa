// The puzzle course as a list: each puzzle's idea and stars. A press opens any of them.
import { Dialog } from "../../kit/card";
import { Button, PlainButton, Stars } from "../../kit/controls";
import { PUZZLE_IDEAS } from "../../words";
import { useHud } from "../hud/context";
import type { Play } from "../state";

export function Course({ play }: { play: Play }) {
  const { shell, words, send, update } = useHud();
  const { next, solved } = play.puzzles;
  const course = Object.values(PUZZLE_IDEAS[shell.language]).map(([name], index) => ({
    number: index + 1,
    name,
    stars: play.puzzles.stars[index] ?? 0,
  }));
  const close = () => update({ popup: undefined });
  const isFinished = course.every(({ stars }) => stars > 0);
  const stars = course.reduce((sum, puzzle) => sum + puzzle.stars, 0);
  return (
    <Dialog
      class="coinrush-course"
      title={words.course.title}
      onClose={close}
      actions={
        <>
          {isFinished && (
            <PlainButton
              name="free_play"
              act={() => send({ kind: "open_puzzle", which: "first" })}
              title={words.course.solved(solved)}
              data-autofocus
            >
              {words.course.more}
            </PlainButton>
          )}
          <PlainButton name="close_course" act={close}>
            {words.close}
          </PlainButton>
        </>
      }
    >
      <p class="coinrush-menu-note">{words.course.stars(stars, 3 * course.length)}</p>
      <div class="coinrush-course-list">
        {course.map(({ number, name, stars }) => (
          <Button
            name={`puzzle_${number}`}
            class="coinrush-mode"
            act={() => send({ kind: "open_course_puzzle", puzzle: number })}
            data-autofocus={number === next || undefined}
          >
            <span>
              <b>{number}</b> {name}
            </span>
            <Stars count={stars} />
          </Button>
        ))}
      </div>
    </Dialog>
  );
}
