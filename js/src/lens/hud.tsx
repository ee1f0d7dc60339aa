// The cards around and over the field: the cue and counts, the cover, the result and the settings.
import type { Ref } from "preact";
import { useRef, useState } from "preact/hooks";
import { Card, useShieldOnMount } from "../kit/card";
import { BigButton, type ButtonProps } from "../kit/controls";
import type { LensWords } from "../words";
import { FIELD, type HuntState, type Intent, type Look } from "./state";

const HURRY_SECONDS = 3;
const SLIDERS = ["zoom", "lens_radius", "noise", "time"] as const;

interface Props {
  state: HuntState;
  words: LensWords;
}

/** The cue and the hunt's counts. `clock` receives the element into which `TimeBar` is rendered. */
export function Hud({ state, words, clock }: Props & { clock: Ref<HTMLDivElement> }) {
  const { misses, rules } = state;
  return (
    <div class="lenshunt-hud coinrush-card">
      <p class="lenshunt-cue">
        <Swatch look={state.cue} />
        <span>{words.cue(state)}</span>
      </p>
      <div class="lenshunt-stats">
        <Stat name="level" label={words.level} value={`${state.level}/${state.levels}`} />
        <Stat name="score" label={words.score} value={state.score.toLocaleString("en")} />
        <Stat
          name="misses"
          label={words.misses}
          value={`${misses}/${rules.maxMisses}`}
          isUrgent={misses >= rules.maxMisses - 1}
        />
      </div>
      <div class="lenshunt-clock" ref={clock} />
    </div>
  );
}

/** The seconds that are `left` of the level's `total`, as a bar and as `text`. */
export function TimeBar({ left, total, text }: { left: number; total: number; text: string }) {
  const isUrgent = left <= HURRY_SECONDS || undefined;
  return (
    <>
      <span data-urgent={isUrgent}>
        <i style={{ scale: `${left / total} 1` }} />
      </span>
      <b role="timer" data-stat="time" data-urgent={isUrgent}>
        {text}
      </b>
    </>
  );
}

interface StatProps {
  name: string;
  label: string;
  value: string;
  isUrgent?: boolean;
}

const Stat = ({ name, label, value, isUrgent }: StatProps) => (
  <p>
    <small>{label}</small>
    <b data-stat={name} data-urgent={isUrgent || undefined}>
      {value}
    </b>
  </p>
);

/** A picture of the thing to find. */
const Swatch = ({ look: { color, shape, blink, halo } }: { look: Look }) => (
  <span class="lenshunt-swatch" aria-hidden="true">
    <i style={{ color }} data-shape={shape} data-blink={blink !== null} data-halo={halo} />
  </span>
);

/** Hides the field before a level and during a pause, so that nobody searches off the clock. */
export function Cover({
  state,
  words,
  isPaused,
  start,
}: Props & { isPaused: boolean; start: ButtonProps["act"] }) {
  return (
    <div class="lenshunt-cover">
      <p class="lenshunt-title">
        {isPaused ? words.paused : words.levelOf(state.level, state.levels)}
      </p>
      <Swatch look={state.cue} />
      <p class="lenshunt-instruction">{words.cue(state)}</p>
      <p>{isPaused ? words.clockStopped : words.stakes(state.seconds, state.rules.missSeconds)}</p>
      <BigButton name="start" act={start}>
        {isPaused ? words.resume : words.start}
      </BigButton>
    </div>
  );
}

/** The finished hunt's grade and score. After a loss, the card keeps clear of the revealed target. */
export function Result({ state, words, playAgain }: Props & { playAgain: ButtonProps["act"] }) {
  const card = useRef<HTMLDivElement>(null);
  useShieldOnMount(card);
  const { ending, grade, target } = state;
  if (!ending || !target) return null;
  const awayFromTarget = target[0] < FIELD.width / 2 ? "right" : "left";
  return (
    <Card
      ref={card}
      class="lenshunt-result"
      data-grade={grade}
      data-side={ending === "found" ? "middle" : awayFromTarget}
      title={words.endings[ending]}
      actions={
        <BigButton name="play_again" act={playAgain}>
          {words.again}
        </BigButton>
      }
    >
      {ending !== "found" && <p>{state.cameNear ? words.soClose : words.itWasHere}</p>}
      <p class="lenshunt-grade" role="img" aria-label={`${words.grade} ${grade}`}>
        {grade}
      </p>
      <p class="lenshunt-score">{state.score.toLocaleString("en")}</p>
      <p>{words.tally(state.found, state.levels, state.misses)}</p>
    </Card>
  );
}

interface SettingsProps extends Props {
  /** Intents that Python has not answered yet. A control shows such a change, or it would jump back. */
  pending: Intent[];
  send(intent: Intent): void;
  /** Called on any press. A finger moves a slider without taking the focus from the field. */
  onPress(): void;
}

export function Settings({ state, words, pending, send, onPress }: SettingsProps) {
  const settings = { ...state.settings };
  for (const intent of pending) {
    if (intent.kind === "set") Object.assign(settings, { [intent.name]: intent.value });
  }
  return (
    <details class="lenshunt-settings coinrush-card" onPointerDown={onPress}>
      <summary>{words.settings}</summary>
      <div>
        {SLIDERS.map((name) => (
          <Slider
            key={name}
            name={name}
            label={words[name]}
            range={state.ranges[name]}
            value={settings[name]}
            onRelease={(value) => send({ kind: "set", name, value })}
          />
        ))}
        <label>
          <input
            type="checkbox"
            name="colorblind"
            checked={settings.colorblind}
            onChange={({ currentTarget }) =>
              send({ kind: "set", name: "colorblind", value: currentTarget.checked })
            }
          />
          <span>{words.colorblind}</span>
        </label>
        <p>{words.appliesLater}</p>
      </div>
    </details>
  );
}

interface SliderProps {
  name: (typeof SLIDERS)[number];
  label: string;
  range: readonly [min: number, max: number, step: number];
  value: number;
  onRelease(value: number): void;
}

function Slider({ name, label, range: [min, max, step], value, onRelease }: SliderProps) {
  const [dragged, setDragged] = useState<number>();
  const shown = dragged ?? value;
  // A drag that ends where it began fires no change event, so it must leave nothing to clear.
  const drag = (to: number) => setDragged(to === value ? undefined : to);
  const release = (at: number) => {
    setDragged(undefined);
    onRelease(at);
  };
  return (
    <label>
      <span>{label}</span>
      <input
        type="range"
        {...{ name, min, max, step }}
        value={shown}
        onInput={({ currentTarget }) => drag(currentTarget.valueAsNumber)}
        onChange={({ currentTarget }) => release(currentTarget.valueAsNumber)}
      />
      <b aria-hidden="true">{name === "lens_radius" ? shown : `${shown}×`}</b>
    </label>
  );
}
