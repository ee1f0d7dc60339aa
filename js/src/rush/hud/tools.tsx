// The Deal button, and the small buttons under it.
import { useLayoutEffect, useRef } from "preact/hooks";
import {
  BigButton,
  Button,
  type ButtonProps,
  FullScreenButton,
  ICONS,
  Icon,
  IconButton,
} from "../../kit/controls";
import { shield } from "../../kit/input";
import type { BoardWords } from "../../words";
import { TodayButton } from "../dialogs/today";
import { predictMovesLeft } from "../input/prediction";
import type { Intent } from "../state";
import { hasPlayToLose, type Popup, useHud } from "./context";
import { StartOver } from "./puzzle";

const BOT_SPEED = 2;
const SPEAKER = "M3.5 9.5v5h3.5l4.5 4v-13l-4.5 4z";
const TOOL_ICONS = {
  undo: ICONS.undo,
  redo: "M15.5 4.5 20 9l-4.5 4.5M20 9H9.5a5.25 5.25 0 0 0 0 10.5H14",
  hint: "M9.5 17v-1.7c0-1.5-3.3-2.5-3.3-6.3a5.8 5.8 0 0 1 11.6 0c0 3.8-3.3 4.8-3.3 6.3V17zM10.3 20.8h3.4",
  bot: "M7 8h10a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3v-6a3 3 0 0 1 3-3zM12 8V4M9 12.5v1.5M15 12.5v1.5M11.5 3.7h1",
  shuffle: ICONS.shuffle,
  restart: "M19.5 12a7.5 7.5 0 1 1-2.6-5.7M18 3v4h-4",
  sound: `${SPEAKER}M15.2 9a4.2 4.2 0 0 1 0 6M18 6.2a8.2 8.2 0 0 1 0 11.6`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  stats: "M6 19v-6M12 19V5M18 19v-9.5",
  help: "M8.2 8.5a3.8 3.8 0 1 1 5.6 3.4c-1.2.7-1.8 1.4-1.8 3M12 19.3v.1",
  my_games:
    "M8 4h8v5a4 4 0 0 1-8 0zM8 6H4.5c0 3 1.5 4.5 3.8 4.5M16 6h3.5c0 3-1.5 4.5-3.8 4.5M12 13v6.5M8.5 19.5h7",
  new_game: "M12 5v14M5 12h14",
};

type ToolProps = ButtonProps & { name: keyof BoardWords["tools"]; icon?: string; label?: string };

export function Tools() {
  const { state, link, sound, words, local, send, update } = useHud();
  const { play, tutorial, over, run, puzzle } = state;
  const isLive = link.health !== "gone";
  const inGame = isLive && play !== undefined;
  const isPlayable = inGame && !over;
  // An unanswered action may give something to undo or redo, so then Python decides.
  const isWaiting = link.pending.length > 0;
  const sending = (intent: Intent) => () => send(intent);
  const toggling = (popup: Popup) => () =>
    update({ popup: local.popup === popup ? undefined : popup });
  const askForHint = () => {
    update({ popup: undefined });
    send({ kind: "hint" });
  };
  const toggleSound = () => {
    sound.toggle();
    update({});
  };
  const toggleBot = sending(
    play?.botSpeed ? { kind: "stop_autoplay" } : { kind: "autoplay", speed: BOT_SPEED },
  );
  const restart = hasPlayToLose(link) ? toggling("confirm") : sending({ kind: "new_game" });
  return (
    <div class="coinrush-controls">
      {puzzle ? <StartOver puzzle={puzzle} /> : <Deal />}
      <div class="coinrush-tools">
        <Tool
          name="undo"
          act={inGame && (play.canUndo || isWaiting) && sending({ kind: "undo" })}
          data-repeats
        />
        <Tool
          name="redo"
          act={inGame && (play.canRedo || isWaiting) && sending({ kind: "redo" })}
          data-repeats
        />
        <IconButton
          name="hint"
          icon={TOOL_ICONS.hint}
          label={puzzle ? words.puzzle.ask : words.master.ask}
          act={isPlayable && puzzle?.outcome !== "solve" && askForHint}
          aria-busy={Boolean(play?.isThinking)}
        />
        {run ? (
          <Tool
            name="shuffle"
            act={isPlayable && toggling(run.shuffles ? "shuffle" : "noShuffle")}
            data-count={run.shuffles}
          />
        ) : (
          <IconButton
            name="bot"
            icon={TOOL_ICONS.bot}
            label={words.master.watch}
            act={isPlayable && !puzzle && toggleBot}
            aria-pressed={Boolean(play?.botSpeed)}
          />
        )}
        <Tool
          name="sound"
          icon={sound.isOn ? TOOL_ICONS.sound : TOOL_ICONS.muted}
          act={toggleSound}
          aria-pressed={sound.isOn}
        />
        <Tool
          name="stats"
          act={play !== undefined && !puzzle && toggling("stats")}
          aria-pressed={local.popup === "stats"}
        />
        <Tool
          name="help"
          act={isLive && sending({ kind: tutorial ? "end_tutorial" : "start_tutorial" })}
          aria-pressed={tutorial !== undefined}
        />
        {run ? (
          <Tool
            name="new_game"
            icon={TOOL_ICONS.restart}
            label={words.restart}
            act={inGame && restart}
          />
        ) : (
          <Tool name="new_game" act={inGame && !puzzle && toggling("menu")} />
        )}
        {!run && <TodayButton act={inGame && toggling("today")} />}
        {!run && (
          <Button
            name="my_games"
            title={words.tools.my_games}
            aria-label={words.tools.my_games}
            act={inGame && !puzzle && toggling("games")}
          >
            <Icon path={TOOL_ICONS.my_games} />
            <span>{words.tools.my_games}</span>
          </Button>
        )}
        <FullScreenButton />
      </div>
    </div>
  );
}

/** An `IconButton` whose icon and label follow from its name, unless they are given. */
function Tool(props: ToolProps) {
  const { words } = useHud();
  return <IconButton icon={TOOL_ICONS[props.name]} label={words.tools[props.name]} {...props} />;
}

function Deal() {
  const { state, link, words, send } = useHud();
  const { play, tutorial, over, full, run, dealsLeft } = state;
  const endsGame = (full || dealsLeft === 0 || run?.dealsLeft === 0) && !over;
  const isDue = !over && predictMovesLeft(state, link.pending) === 0;
  const isAdvised = tutorial?.step === "deal" || play?.hint?.move === null || isDue;
  const canDeal = link.health !== "gone" && !over && tutorial?.step !== "done";
  const label = run ? words.dealsLeft(run.dealsLeft) : words.deal;

  // Someone who is dealing quickly must see the button change before it can end the game.
  const place = useRef<HTMLDivElement>(null);
  const endedGame = useRef(endsGame);
  useLayoutEffect(() => {
    if (endsGame && !endedGame.current) shield(place.current);
    endedGame.current = endsGame;
  }, [endsGame]);

  return (
    <div class="coinrush-deal" ref={place}>
      <BigButton
        name="deal"
        act={canDeal && (() => send({ kind: "deal" }))}
        data-mood={endsGame ? "ends" : isAdvised ? "advised" : ""}
        aria-keyshortcuts="D"
      >
        {dealsLeft === 0 ? words.finish : endsGame ? words.dealAndEnd : label}
      </BigButton>
    </div>
  );
}
