// The difficulty curve: coins per deal, tier shares and open slots, over one axis of levels.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../kit/controls";
import { tierStyle } from "../kit/rule-table";
import { BandEditor } from "./band";
import { ARROWS, clamp, drag, span, useEditing } from "./controls";
import type { ShownBand, State } from "./python.generated";
import { OpenSlots } from "./slots";

/** The axis has at least this many levels, and grows in steps to keep one spare. */
const FEW_LEVELS = 15;
const LEVEL_STEP = 5;
/** The chart is at least this many coins high, so that small deals look small. */
const LEAST_COIN_SCALE = 30;
const DRAG_FROM_PX = 4;
const PERCENT_STEP = 5;

/** The last level at which a band starts, a slot opens or the player is. */
function lastEventfulLevel({ bands, openSlots, level }: State): number {
  const starts = bands.map((band) => band.firstLevel);
  return Math.max(level, ...starts, openSlots.indexOf(openSlots.at(-1) ?? 0) + 1);
}

/** The level of each column: 1 to `last`, and then one for each band that starts even later. */
export function columnsOf({ bands }: Pick<State, "bands">, last: number): number[] {
  const late = bands.map((band) => band.firstLevel).filter((level) => level > last);
  return [...span(1, last), ...late];
}

const coinScale = ({ bands }: State) =>
  Math.max(LEAST_COIN_SCALE, ...bands.map((band) => band.meanCoins * 1.25));

/** A band with the columns that it covers, as a style for the chart's grid. */
interface Placed {
  band: ShownBand;
  index: number;
  width: number;
  style: { gridColumn: string };
}

function place({ bands }: State, columns: number[]): Placed[] {
  const starts = bands.map((band) => columns.indexOf(band.firstLevel));
  return bands.map((band, index) => {
    const start = starts[index] ?? 0;
    const width = (starts[index + 1] ?? columns.length) - start;
    return { band, index, width, style: { gridColumn: `${start + 1} / span ${width}` } };
  });
}

export function Curve() {
  const { state, words, edits } = useEditing();
  const [wanted, choose] = useState(0);
  // The axes hold still during a drag, or what is dragged would slip from under the pointer.
  const [axes] = useState({ last: 0, coins: 0 });
  if (edits.unanswered.length === 0) {
    const needed = Math.ceil((lastEventfulLevel(state) + 1) / LEVEL_STEP) * LEVEL_STEP;
    axes.last = clamp(needed, FEW_LEVELS, state.openSlots.length);
    axes.coins = coinScale(state);
  }
  const columns = columnsOf(state, axes.last);
  const bands = place(state, columns);
  const chosen = Math.min(wanted, bands.length - 1);
  const shared = { bands, chosen, choose };
  return (
    <section class="coinrush-curve" aria-label={words.curve.title}>
      <div class="coinrush-curve-chart" style={{ "--columns": String(columns.length) }}>
        <Heading title={words.curve.coins} table="deal_table" name={words.curve.deals}>
          {state.dealSize !== 1 && words.curve.withDealSize(state.dealSize)}
        </Heading>
        <CoinBars {...shared} scale={axes.coins} />
        <Heading title={words.curve.shares}>{words.curve.byLevel}</Heading>
        <TierShares {...shared} />
        <OpenSlots
          columns={columns}
          heading={(readout) => (
            <Heading title={words.curve.slots} table="open_slots">
              {readout}
            </Heading>
          )}
        />
        <Ruler {...shared} columns={columns} />
      </div>
      <BandEditor key={chosen} index={chosen} choose={choose} />
    </section>
  );
}

interface HeadingProps {
  title: string;
  /** The table that the heading's button makes standard again, and its name if not `title`. */
  table?: "deal_table" | "open_slots";
  name?: string;
  children?: ComponentChildren;
}

function Heading({ title, table, name = title, children }: HeadingProps) {
  const { state, words, edits } = useEditing();
  return (
    <p class="coinrush-curve-heading">
      <b>{title}</b>
      <span>{children}</span>
      {table && state.own.includes(table) && !state.isLocked && (
        <Button
          name={`standard-${table}`}
          title={words.backToStandard(name)}
          act={() => edits.send({ kind: "use_standard", table })}
        >
          {words.standard}
        </Button>
      )}
    </p>
  );
}

interface BandsProps {
  bands: Placed[];
  chosen: number;
  choose(index: number): void;
}

/** Chooses a band on a press. A drag then reports how far it has risen, in heights of the strip. */
function useRaising(choose: BandsProps["choose"]) {
  const { state, edits } = useEditing();
  return (press: PointerEvent, index: number, onRise: (heights: number) => void) => {
    choose(index);
    if (state.isLocked) return;
    const { height } = (press.currentTarget as Element).getBoundingClientRect();
    let isDrag = false;
    const move = ({ clientY }: PointerEvent) => {
      isDrag ||= Math.abs(press.clientY - clientY) >= DRAG_FROM_PX;
      if (isDrag) onRise((press.clientY - clientY) / height);
    };
    drag(press, { move, end: edits.commit, cancel: edits.cancel });
  };
}

function CoinBars({ bands, chosen, choose, scale }: BandsProps & { scale: number }) {
  const { words, edits } = useEditing();
  const raise = useRaising(choose);
  return (
    <div class="coinrush-curve-strip coinrush-curve-coins" title={words.curve.bandHelp}>
      {bands.map(({ band, index, style }) => {
        const coins = Math.round(band.meanCoins);
        const levels = words.curve.levels(band.firstLevel, lastLevel(bands, index));
        const onRise = (heights: number) => {
          const value = Math.round(band.meanCoins + heights * scale);
          edits.hold({ kind: "set_band", band: index, part: "coins", value });
        };
        return (
          <Button
            key={index}
            name={`band-${index}`}
            style={{ ...style, "--height": String(Math.min(1, band.meanCoins / scale)) }}
            aria-label={`${levels}, ${words.curve.coins} ${coins}`}
            aria-pressed={index === chosen}
            act={() => choose(index)}
            onPointerDown={(press) => raise(press, index, onRise)}
          >
            {coins}
            <i />
          </Button>
        );
      })}
    </div>
  );
}

function lastLevel(bands: Placed[], index: number): number | undefined {
  const next = bands[index + 1];
  return next && next.band.firstLevel - 1;
}

/** Screen readers and the keyboard have the same shares in the band's editor. */
function TierShares({ bands, chosen, choose }: BandsProps) {
  const { state, words, edits } = useEditing();
  const raise = useRaising(choose);
  const onPress = (press: PointerEvent, { band, index }: Placed) => {
    const tier = Number((press.target as HTMLElement).dataset.tier ?? 1);
    raise(press, index, (heights) => {
      const steps = Math.round(((band.percents[tier - 1] ?? 0) + 100 * heights) / PERCENT_STEP);
      const value = clamp(steps * PERCENT_STEP, 0, 100);
      // While there are tiers above, those below stay, so the share's top edge follows the pointer.
      const kept = band.percents.slice(tier).some(Boolean) ? span(1, tier - 1) : [];
      edits.hold({ kind: "set_percent", band: index, tier, value, kept });
    });
  };
  return (
    <div
      class="coinrush-curve-strip coinrush-curve-shares"
      title={words.curve.bandHelp}
      aria-hidden="true"
    >
      {bands.map((placed) => (
        <div
          key={placed.index}
          style={placed.style}
          data-chosen={placed.index === chosen}
          onPointerDown={(press) => onPress(press, placed)}
        >
          {placed.band.percents.map((percent, index) => (
            <i
              key={index}
              data-tier={index + 1}
              style={{
                ...tierStyle(state.colors, Math.min(index + 1, state.topTier)),
                height: `${percent}%`,
              }}
            >
              {percent >= 20 && Math.min(index + 1, state.topTier)}
            </i>
          ))}
        </div>
      ))}
    </div>
  );
}

/** The levels, with a handle where each band but the first starts. */
function Ruler(props: BandsProps & { columns: number[] }) {
  const { bands, columns, chosen, choose } = props;
  const { state, words, edits } = useEditing();
  const moved = edits.unanswered.findLast(
    (edit) => edit.kind === "set_band" && edit.part === "first_level",
  );
  const starts = bands.map(({ band, index }) =>
    moved?.kind === "set_band" && moved.band === index ? moved.value : band.firstLevel,
  );
  const lastPlain = columns.findLast((level, index) => level === index + 1) ?? 1;
  const columnAt = (level: number) => columns.findLastIndex((first) => first <= level) + 1;
  const isLabelled = (level: number) =>
    columns.length <= FEW_LEVELS ||
    (level % LEVEL_STEP === 0 && starts.every((start) => Math.abs(start - level) > 1));

  const handle = ({ index }: Placed) => {
    const level = starts[index] ?? 1;
    const low = (starts[index - 1] ?? 0) + 1;
    const high = Math.min((starts[index + 1] ?? Infinity) - 1, Math.max(lastPlain, level));
    const moveTo = (wanted: number) => {
      const value = clamp(wanted, low, high);
      if (!state.isLocked)
        edits.hold({ kind: "set_band", band: index, part: "first_level", value });
    };
    const onPress = (press: PointerEvent) => {
      choose(index);
      const ruler = (press.currentTarget as Element).parentElement as Element;
      const width = ruler.getBoundingClientRect().width / columns.length;
      const start = columns.indexOf(level);
      const move = ({ clientX }: PointerEvent) => {
        const column = start + Math.round((clientX - press.clientX) / width);
        moveTo(columns[clamp(column, 0, columns.length - 1)] ?? level);
      };
      drag(press, { move, end: edits.commit, cancel: edits.cancel });
    };
    const onKey = (event: KeyboardEvent) => {
      const [right, down] = ARROWS[event.key] ?? [0, 0];
      if (!right && !down) return;
      event.preventDefault();
      choose(index);
      moveTo(level + right - down);
    };
    return (
      <span
        key={`band-${index}`}
        role="slider"
        tabIndex={0}
        aria-label={words.curve.bandStart(index + 1)}
        aria-valuemin={low}
        aria-valuemax={high}
        aria-valuenow={level}
        aria-disabled={state.isLocked}
        data-chosen={index === chosen}
        style={{ gridColumn: String(columnAt(level)) }}
        onPointerDown={onPress}
        onKeyDown={onKey}
        onKeyUp={edits.commit}
        onBlur={edits.commit}
      >
        {level}
      </span>
    );
  };
  return (
    <div class="coinrush-curve-strip coinrush-curve-ruler">
      <span
        class="coinrush-curve-here"
        title={words.curve.yourLevel(state.level)}
        style={{ gridColumn: String(columnAt(state.level)) }}
      />
      {columns.map((level, column) => (
        <small key={level} style={{ gridColumn: String(column + 1) }}>
          {(level === 1 || isLabelled(level)) && !starts.includes(level, 1) && level}
        </small>
      ))}
      {bands.slice(1).map(handle)}
    </div>
  );
}
