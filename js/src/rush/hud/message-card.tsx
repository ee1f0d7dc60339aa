// The card that shows the board's one message, with its buttons. messages.ts chooses the message.
import { useLayoutEffect, useRef } from "preact/hooks";
import { Card, useFocusWhileShown, useShieldOnMount } from "../../kit/card";
import { Button } from "../../kit/controls";
import { useHud } from "./context";
import { type Choice, chooseMessage, type Fact, type Message } from "./messages";

const BOT_SPEEDS = [0.5, 1, 2, 4, 8, 16];
/** Screen readers skip these kinds: they last a moment, or change with every narrated move. */
const UNSPOKEN = ["tip", "bot", "thinking"];

export function MessageCard() {
  const message = chooseMessage(useHud());
  const { kind, title, text, note, facts = [], choices = [], isWarning, isQuestion } = message;
  useAnnouncement(message);
  if (kind === "none") return null;
  // The key makes new buttons of other choices, so that a press can't carry over to them.
  const key = choices.map(({ name }) => name).join();
  const buttons = isQuestion ? (
    <Answers key={key} choices={choices} />
  ) : (
    choices.length > 0 && <Choices key={key} choices={choices} isShielded={isWarning === true} />
  );
  return (
    <Card
      class={`coinrush-message ${isWarning ? "coinrush-warning" : ""}`}
      data-kind={kind}
      actions={buttons}
    >
      {title && <p class="coinrush-message-title">{title}</p>}
      {text && <p>{text}</p>}
      {note && <p class="coinrush-message-note">{note}</p>}
      {kind === "bot" && <BotSpeed />}
      {facts.length > 0 && <Facts facts={facts} />}
    </Card>
  );
}

/** Reads each new message to a screen reader, while the player is on the board. */
function useAnnouncement({ kind, title, text, note, facts = [] }: Message): void {
  const { shell } = useHud();
  const spoken = [title, text, note, ...facts.map((fact) => fact.join(" "))]
    .filter(Boolean)
    .join(" · ");
  useLayoutEffect(() => {
    if (!UNSPOKEN.includes(kind) && shell.hasFocus) shell.announce(spoken);
  }, [spoken]);
}

function Choices({ choices, isShielded }: { choices: Choice[]; isShielded: boolean }) {
  const row = useRef<HTMLDivElement>(null);
  useShieldOnMount(row, isShielded);
  return (
    <div class="coinrush-row" ref={row}>
      {choices.map((choice) => (
        <ChoiceButton {...choice} />
      ))}
    </div>
  );
}

/** A question's buttons. The last one, which changes nothing, takes the focus. */
function Answers({ choices }: { choices: Choice[] }) {
  const row = useRef<HTMLDivElement>(null);
  useFocusWhileShown(row);
  return (
    <div class="coinrush-row" ref={row}>
      {choices.map((choice) => (
        <ChoiceButton {...choice} data-autofocus={choice === choices.at(-1) || undefined} />
      ))}
    </div>
  );
}

const ChoiceButton = ({ label, isWayOut, ...rest }: Choice) => (
  <Button class="coinrush-small-button" data-way-out={isWayOut} {...rest}>
    {label}
  </Button>
);

function BotSpeed() {
  const { state, words, send } = useHud();
  const slider = useRef<HTMLInputElement>(null);
  const notch = BOT_SPEEDS.findLastIndex((speed) => speed <= (state.play?.botSpeed ?? 0));
  // The bot's moves bring new states, which must not pull the slider back while it is in use.
  useLayoutEffect(() => {
    const el = slider.current as HTMLInputElement;
    if (!el.matches(":focus")) el.valueAsNumber = Math.max(0, notch);
  });
  return (
    <input
      ref={slider}
      type="range"
      min={0}
      max={BOT_SPEEDS.length - 1}
      aria-label={words.speed}
      onChange={({ currentTarget }) =>
        send({ kind: "autoplay", speed: BOT_SPEEDS[currentTarget.valueAsNumber] ?? 1 })
      }
    />
  );
}

/** A short table of labelled values. It is no `dl`, which JupyterLab lays out its own way. */
const Facts = ({ facts }: { facts: Fact[] }) => (
  <div class="coinrush-facts">
    {facts.map(([label, value]) => (
      <p>
        <span>{label}</span> <b>{value}</b>
      </p>
    ))}
  </div>
);
