// The numbers of the band that is chosen on the difficulty curve.
import { useState } from "preact/hooks";
import { IconButton } from "../kit/controls";
import { tierStyle } from "../kit/rule-table";
import { Coin, NumberField, span, useEditing } from "./controls";
import type { Edit } from "./edits";
import type { ShownBand } from "./python.generated";

const PLUS = "M12 6v12M6 12h12";
const BIN = "M5 7.5h14M10 4.5h4M7 7.5l.8 12h8.4l.8-12";

interface Props {
  index: number;
  choose(index: number): void;
}

export function BandEditor({ index, choose }: Props) {
  const { state, words, edits } = useEditing();
  const band = state.bands[index] as ShownBand;
  const next = state.bands[index + 1];
  /** The tiers whose percents the player has set since choosing this band. */
  const [kept] = useState(new Set<number>());
  const split = () => {
    edits.send({ kind: "split_band", band: index });
    choose(index + 1);
  };
  const remove = () => {
    edits.send({ kind: "remove_band", band: index });
    choose(Math.max(0, index - 1));
  };
  const end = (part: keyof typeof words.curve.ends, value: number) => (
    <select
      name={part}
      aria-label={words.curve.ends[part]}
      disabled={state.isLocked}
      value={value}
      onChange={({ currentTarget }) => {
        const value = Number(currentTarget.value);
        edits.send({ kind: "set_band", band: index, part, value, is_held: false });
      }}
    >
      {span(1, state.mostDealt).map((option) => (
        <option key={option}>{option}</option>
      ))}
    </select>
  );
  return (
    <div class="coinrush-band">
      <header>
        <b>{words.curve.levels(band.firstLevel, next && next.firstLevel - 1)}</b>
        <IconButton
          name="split-band"
          icon={PLUS}
          label={words.curve.split}
          act={!state.isLocked && band.canSplit && split}
        />
        <IconButton
          name="remove-band"
          icon={BIN}
          label={words.curve.remove}
          act={!state.isLocked && state.bands.length > 1 && remove}
        />
      </header>
      <p>
        <span>{words.curve.stacks}</span>
        {end("fewest_stacks", band.stacks[0])}–{end("most_stacks", band.stacks[1])}
      </p>
      <p>
        <span>{words.curve.stackSize}</span>
        {end("smallest_stack", band.stackSize[0])}–{end("largest_stack", band.stackSize[1])}
      </p>
      <div class="coinrush-percents">
        {band.percents.map((_, at) => (
          <Percent key={at} band={index} tier={at + 1} kept={kept} />
        ))}
      </div>
    </div>
  );
}

function Percent({ band, tier, kept }: { band: number; tier: number; kept: Set<number> }) {
  const { state, words, edits } = useEditing();
  const { percents } = state.bands[band] as ShownBand;
  const unanswered = edits.unanswered.findLast((edit) => edit.kind === "set_percent");
  const isAhead = unanswered?.band === band && unanswered.tier === tier;
  const percent = isAhead ? unanswered.value : (percents[tier - 1] ?? 0);
  const andUp = tier === percents.length && state.topTier > tier;
  const dealt = Math.min(tier, state.topTier);
  const label = words.curve.percentOf(tier, andUp);
  const [key] = useState({ isDown: false });
  const edit = (value: number): Edit => {
    kept.add(tier);
    return { kind: "set_percent", band, tier, value, kept: [...kept] };
  };
  // A held key is like a drag, though the browser reports a change at each of its steps.
  const release = () => {
    key.isDown = false;
    edits.commit();
  };
  return (
    <p
      style={{ ...tierStyle(state.colors, dealt), "--filled": `${percent}%` }}
      title={dealt < tier ? words.curve.dealtAsTop(dealt) : undefined}
      data-empty={percent === 0}
    >
      <Coin tier={dealt} text={`${dealt}${andUp ? "+" : ""}`} />
      <input
        type="range"
        name={`share-${tier}`}
        aria-label={label}
        disabled={state.isLocked}
        value={percent}
        onInput={({ currentTarget }) => edits.hold(edit(currentTarget.valueAsNumber))}
        onChange={() => key.isDown || edits.commit()}
        onKeyDown={() => {
          key.isDown = true;
        }}
        onKeyUp={release}
        onPointerUp={release}
        onPointerCancel={edits.cancel}
        onBlur={release}
      />
      <NumberField
        name={`percent-${tier}`}
        label={label}
        value={percent}
        most={100}
        onEnter={(value) => edits.send({ ...edit(value), is_held: false })}
      />
      %
    </p>
  );
}
