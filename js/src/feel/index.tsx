// The "Ask for a feel" form: the wanted game length and chain rate, and the search's outcome.
import { useLayoutEffect, useState } from "preact/hooks";
import { renderer } from "../kit/anywidget";
import { Button } from "../kit/controls";
import type { Health, Link } from "../kit/link";
import { Shell } from "../kit/shell";
import { FEEL_WORDS, KERNEL_WORDS, type Language } from "../words";
import styles from "./feel.css";
import type { Intent, State } from "./python.generated";

interface Props {
  state: State;
  health: Health;
  language: Language;
  send(intent: Intent): void;
}

function FeelForm(props: Props) {
  const { state, language, send } = props;
  const words = FEEL_WORDS[language];
  const deals = useWholeNumber(state.deals, state.dealsRange);
  const chainEvery = useWholeNumber(state.chainEvery, state.chainEveryRange);
  const isValid = deals.isValid && chainEvery.isValid;
  const search = () => {
    if (isValid) send({ kind: "search", deals: deals.value, chain_every: chainEvery.value });
  };
  const [headline = "", detail = ""] = statusText(props, isValid);
  const dismissLabel = state.phase === "searching" ? words.stop : words.dismiss;
  return (
    <>
      <div class="coinrush-feel-goals">
        <NumberField name="deals" around={words.deals} number={deals} onEnter={search} />
        <NumberField
          name="chain-every"
          around={words.chains}
          number={chainEvery}
          onEnter={search}
        />
        <Button name="find-rules" act={isValid && search}>
          {words.find}
        </Button>
      </div>
      <div class="coinrush-outcome">
        {state.expert && <WhoMenu {...props} expert={state.expert} />}
        <p role="status" title={headline + detail}>
          <b>{headline}</b>
          <span>{detail}</span>
        </p>
        {state.phase !== "idle" && state.phase !== "applied" && (
          <Button
            name="dismiss-rules"
            title={dismissLabel}
            aria-label={dismissLabel}
            act={() => send({ kind: "dismiss" })}
          >
            ×
          </Button>
        )}
        {state.canApply && (
          <Button name="apply-rules" act={() => send({ kind: "apply" })}>
            {words.apply}
          </Button>
        )}
      </div>
    </>
  );
}

/** Which of the forecast's two players the rules are to suit. */
function WhoMenu({ state, language, send, expert }: Props & { expert: string }) {
  const words = FEEL_WORDS[language];
  return (
    <select
      name="who"
      aria-label={words.who}
      value={state.who}
      onChange={({ currentTarget }) =>
        send({ kind: "choose_player", who: currentTarget.value as State["who"] })
      }
    >
      <option value="beginner">{words.forBeginners}</option>
      <option value="expert">{expert === "expert" ? words.forExperts : words.forTheOther}</option>
    </select>
  );
}

/** The text of a number field. What was typed stays until Python's own value changes. */
function useWholeNumber(fromPython: number, [min, max]: readonly [number, number]) {
  const [text, setText] = useState(String(fromPython));
  useLayoutEffect(() => setText(String(fromPython)), [fromPython]);
  const value = Number.parseFloat(text);
  const isValid = Number.isInteger(value) && min <= value && value <= max;
  return { text, setText, value, min, max, isValid };
}

interface NumberFieldProps {
  name: string;
  /** The words before and after the number. */
  around: string[];
  number: ReturnType<typeof useWholeNumber>;
  onEnter(): void;
}

const NumberField = ({ name, around: [before, after], number, onEnter }: NumberFieldProps) => (
  <label>
    <span>{before}</span>
    <input
      name={name}
      type="number"
      required
      min={number.min}
      max={number.max}
      value={number.text}
      onInput={(event) => number.setText(event.currentTarget.value)}
      onKeyDown={({ key }) => key === "Enter" && onEnter()}
    />
    <span>{after}</span>
  </label>
);

/** The line under the fields, as a part in bold and the rest. */
function statusText({ state, health, language }: Props, isValid: boolean): string[] {
  const words = FEEL_WORDS[language];
  const problem = state.problem ?? state.error;
  if (state.noLab) return [words.needsLab, state.noLab[language]];
  if (problem) return [`${KERNEL_WORDS[language].error}: `, problem];
  if (health !== "ready") return ["", words.waiting];
  if (!isValid) return ["", words.ranges(state.dealsRange, state.chainEveryRange)];
  if (!state.measured) return words.phases[state.phase];
  const [headline = ""] = words.phases[state.phase];
  const { deals, chainEvery } = state.measured;
  return [
    state.phase === "met" && !state.canApply ? words.alreadySo : headline,
    words.measured(deals, chainEvery?.toFixed(1) ?? null),
  ];
}

function mount(el: HTMLElement, link: Link<State, Intent>, signal: AbortSignal): void {
  const shell = new Shell(el, "coinrush-feel", styles, signal);
  const { root } = shell;
  const send = (intent: Intent) => link.send(intent);
  const show = () => {
    const { state, health } = link;
    shell.show(state, health);
    const { language } = shell;
    root.ariaLabel = FEEL_WORDS[language].title;
    Object.assign(root.dataset, { phase: state.phase, locked: state.isLocked, lab: !state.noLab });
    shell.render(<FeelForm {...{ state, health, language, send }} />, () =>
      root.querySelector<HTMLElement>('[data-action="find-rules"]'),
    );
  };
  link.listen({ onState: show, onHealth: show });
  show();
}

export const render = renderer(mount);
