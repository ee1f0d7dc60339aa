// Teaching a master: the button in the forecast's header, and the pane with the learning curve.
import type { ComponentChildren } from "preact";
import { Button, ICONS, IconButton, useShell } from "../kit/controls";
import type { ForecastWords } from "../words";
import { Chart, learningPlot } from "./charts";
import type { Intent, Lesson, State } from "./python.generated";

interface Props {
  state: State;
  words: ForecastWords;
  send(intent: Intent): void;
}

export const isRunning = (lesson: Lesson | null) =>
  lesson?.phase === "preparing" || lesson?.phase === "learning";

/** The next step: teach a master, wait for it, or let it play the forecast. */
export function LessonStep({ state, words, send }: Props) {
  const { lesson, lacksMaster, bot } = state;
  if (lesson && isRunning(lesson)) {
    return <progress aria-label={words.lesson.title} value={lesson.games} max={lesson.allGames} />;
  }
  if (lacksMaster) {
    return (
      <Button name="teach" title={words.lesson.why} act={() => send({ kind: "teach" })}>
        {words.lesson.teach}
      </Button>
    );
  }
  if (!lesson?.curve.length || lesson.isForOtherRules || bot === "master") return null;
  return (
    <Button name="use-master" act={() => send({ kind: "choose_bot", bot: "master" })}>
      {words.lesson.use}
    </Button>
  );
}

/** How far the master has come, in a few words. */
function standing({ phase, curve, tidy, planner }: Lesson, words: ForecastWords): string {
  const score = curve.at(-1)?.[1] ?? 0;
  if (score <= tidy) return words.lesson[phase === "learning" ? "starting" : "behind"];
  return words.lesson[score > planner ? "pastPlanner" : "pastTidy"];
}

/** The lesson's curve or message. It stands in the place of the second chart. */
export function LessonPane({ state, words, send }: Props) {
  const { language } = useShell();
  const { lesson, unreadableMaster } = state;
  if (!lesson)
    return (
      <Pane>
        <Message>{words.lesson.unreadable + unreadableMaster}</Message>
      </Pane>
    );
  const message = {
    no_lab: state.noLab?.[language],
    preparing: words.lesson.preparing,
    learning: null,
    learned: null,
    unsaved: words.lesson.unsaved + lesson.problem,
    failed: words.lesson.failed + lesson.problem,
  }[lesson.phase];
  const detail = lesson.isForOtherRules ? words.lesson.otherRules : standing(lesson, words);
  const canReturn = lesson.isForOtherRules && state.canReturnToLesson;
  return (
    <Pane phase={lesson.phase}>
      {message ? (
        <Message>
          <b>{words.lesson.title}</b> {lesson.isForOtherRules && detail}
          <br />
          {message}
        </Message>
      ) : (
        <Chart name="learning" plot={learningPlot(lesson, detail, words)} />
      )}
      {canReturn && !message && (
        <Button name="return-to-lesson" act={() => send({ kind: "return_to_lesson" })}>
          {words.lesson.back}
        </Button>
      )}
      <IconButton
        name="dismiss-lesson"
        icon={ICONS.close}
        label={isRunning(lesson) ? words.lesson.stop : words.lesson.close}
        act={() => send({ kind: "dismiss_lesson" })}
      />
    </Pane>
  );
}

const Pane = ({ phase, children }: { phase?: string; children: ComponentChildren }) => (
  <div class="coinrush-lesson-pane" data-lesson={phase}>
    {children}
  </div>
);

const Message = ({ children }: { children: ComponentChildren }) => <p role="status">{children}</p>;
