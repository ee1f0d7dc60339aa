// The forecast's two charts: what each one plots, and the SVG that draws it.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ForecastWords } from "../words";
import type { Outlook, State } from "./python.generated";
import { prospects } from "./summary";

type Point = readonly [deal: number, value: number];

/** A line or, with `floor`, the area between two lines. `name` is its CSS class. */
interface Series {
  name: string;
  points: readonly Point[];
  floor?: Point[];
}

/** Everything that one chart shows. The x axis counts deals. */
interface Plot {
  title: string;
  detail: string;
  /** The text that a screen reader gets in place of the picture. */
  description: string;
  xLabel: string;
  lastX: number;
  /** The ticks of the y axis, from zero to its top. */
  ticks: number[];
  format(tick: number): string;
  series: Series[];
  /** Where the player is now. */
  dot?: Point;
}

const MARGIN = { top: 6, right: 11, bottom: 17, left: 34 };
const NARROW_PX = 150;
const LOWEST_TOP_SCORE = 100;
const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

const byDeal = (values: readonly number[], last: number) =>
  values.slice(0, last).map((value, index): Point => [index + 1, value]);

/** The outlooks to draw, back to front, each with its CSS classes. */
function outlooks(state: State): [string, Outlook][] {
  const all = prospects(state).flatMap(([role, it]): [string, Outlook | null][] => [
    [`${role} baseline`, it.isBehind ? null : it.baseline],
    [it.isBehind ? `${role} current behind` : `${role} current`, it.outlook],
  ]);
  return all.filter((it): it is [string, Outlook] => it[1] !== null).reverse();
}

/** The last deal of the bots' curves: the cap, or half of it if all games have ended by then. */
function botsDeals(state: State): number {
  const [all, half] = [outlooks(state), state.maxDeals / 2];
  const hasEnded = ([, { alive }]: [string, Outlook]) => alive[half] === 0;
  const isShort = all.length > 0 && all.every(hasEnded) && (state.player?.deal ?? 0) <= half;
  return isShort ? half : state.maxDeals;
}

/** The last deal on the score axis. It follows a player who outlasts the bots, except in a preview. */
function dealsShown(state: State): number {
  const { player, maxDeals, isPreview } = state;
  if (!player || isPreview || player.deal <= maxDeals) return botsDeals(state);
  const step = 2 * 10 ** Math.floor(Math.log10(player.deal / 2));
  return Math.ceil(player.deal / step) * step;
}

/** Each bot's median score and its spread at each deal, with the player's own curve. */
export function scorePlot(state: State, words: ForecastWords): Plot {
  const { player } = state;
  const maxDeals = dealsShown(state);
  const series: Series[] = outlooks(state).flatMap(([name, { low, median, high }]) => [
    ...(name.includes("baseline")
      ? []
      : [{ name, points: byDeal(high, maxDeals), floor: byDeal(low, maxDeals) }]),
    { name, points: byDeal(median, maxDeals) },
  ]);
  const points = player?.points.filter(([deal]) => deal <= maxDeals);
  if (points) series.push({ name: "player", points });
  const tops = series.map(({ points }) => points.at(-1)?.[1] ?? 0);
  return {
    title: words.scoreTitle,
    detail: words.scoreDetail,
    description: words.scoreChart,
    xLabel: words.deal,
    lastX: maxDeals,
    ticks: roundTicks(Math.max(LOWEST_TOP_SCORE, ...tops)),
    format: compact.format,
    series,
    dot: player && player.deal <= maxDeals ? [player.deal, player.score] : undefined,
  };
}

/** The share of each bot's games that are still going at each deal, up to the cap on deals. */
export function survivalPlot(state: State, words: ForecastWords): Plot {
  const { player } = state;
  const maxDeals = botsDeals(state);
  // Under a deal limit, `alive` ends with an extra 0, which lies past the axis.
  const curve = ({ alive }: Outlook) => byDeal(alive, maxDeals);
  const series: Series[] = outlooks(state).map(([name, it]) => ({ name, points: curve(it) }));
  if (player && player.deal > 1 && player.deal <= maxDeals)
    series.push({ name: "player now", points: [0, 1].map((share) => [player.deal, share]) });
  return {
    title: words.alive,
    detail: "",
    description: words.aliveChart,
    xLabel: words.deal,
    lastX: maxDeals,
    ticks: [0, 0.25, 0.5, 0.75, 1],
    format: (share) => `${share * 100}%`,
    series,
  };
}

/** Ticks from zero to `most` or beyond, in at most five round steps. */
export function roundTicks(most: number): number[] {
  const power = 10 ** Math.floor(Math.log10(most / 5));
  const step = power * ([1, 2, 2.5, 5].find((size) => size * power * 5 >= most) ?? 10);
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, index) => index * step);
}

/** Ticks in up to `most` equal steps of whole numbers. If none fit exactly, the middle and the ends. */
function countTicks(last: number, most: number): number[] {
  const steps = [4, 3, 2].find((count) => count <= most && last % count === 0) ?? 2;
  return Array.from({ length: steps + 1 }, (_, index) => Math.round((index * last) / steps));
}

type Size = { width: number; height: number };

/** A titled chart. It is drawn at its size on screen, not scaled, so that its text stays crisp. */
export function Chart({ name, plot }: { name: string; plot: Plot }) {
  const frame = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect));
    observer.observe(frame.current as HTMLDivElement);
    return () => observer.disconnect();
  }, []);
  return (
    <div class="coinrush-chart" data-chart={name}>
      <div class="coinrush-chart-title">
        <b>{plot.title}</b> {plot.detail}
      </div>
      <div class="coinrush-chart-frame" ref={frame}>
        <svg role="img" aria-label={plot.description}>
          {size.width > 0 && <AxesAndCurves plot={plot} size={size} />}
        </svg>
      </div>
    </div>
  );
}

function AxesAndCurves({ plot, size }: { plot: Plot; size: Size }) {
  const { lastX, ticks, dot } = plot;
  const [right, bottom] = [size.width - MARGIN.right, size.height - MARGIN.bottom];
  const x = (value: number) => MARGIN.left + ((right - MARGIN.left) * value) / lastX;
  const y = (value: number) => bottom - ((bottom - MARGIN.top) * value) / (ticks.at(-1) ?? 1);
  const trace = (points: readonly Point[]) =>
    `M${points.map(([count, value]) => `${x(count).toFixed(1)} ${y(value).toFixed(1)}`).join("L")}`;
  const counts = countTicks(lastX, size.width < NARROW_PX ? 2 : 4);
  const grid = ticks.map((tick) => `M${MARGIN.left} ${Math.round(y(tick)) + 0.5}H${right}`);
  const marks = counts.map((count) => `M${Math.round(x(count)) + 0.5} ${bottom}v4`);
  return (
    <>
      <path class="grid" d={[...grid, ...marks].join("")} />
      {ticks.map((tick) => label(plot.format(tick), MARGIN.left - 4, y(tick) + 3.5, "end"))}
      {counts.map((count) => label(compact.format(count), x(count), bottom + 14, "middle"))}
      {label(plot.xLabel, MARGIN.left - 9, bottom + 14, "end")}
      {plot.series.map(({ name, points, floor }) =>
        floor ? (
          <path class={`${name} area`} d={`${trace([...points, ...floor.toReversed()])}Z`} />
        ) : (
          <path class={`${name} line`} d={trace(points)} />
        ),
      )}
      {dot && (
        <circle class="player dot" r="4" cx={x(dot[0]).toFixed(1)} cy={y(dot[1]).toFixed(1)} />
      )}
    </>
  );
}

const label = (text: string, x: number, y: number, anchor: string) => (
  <text x={x.toFixed(1)} y={y.toFixed(1)} text-anchor={anchor}>
    {text}
  </text>
);
