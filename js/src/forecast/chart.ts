// A small chart over the deals, drawn at its size on screen so that its text stays crisp.
import { element, svgElement } from "../kit/dom";
import type { Point } from "./state";

/** A line, or with `floor` the area between two. `name` is its CSS class. */
export interface Series {
  name: string;
  points: Point[];
  floor?: Point[];
}

export interface Drawing {
  title: string;
  detail: string;
  description: string;
  dealLabel: string;
  maxDeals: number;
  ticks: number[];
  format(tick: number): string;
  series: Series[];
  /** Where the player is now. */
  dot?: Point;
}

const MARGIN = { top: 6, right: 11, bottom: 17, left: 34 };
const NARROW = 150;

/** From zero to `most` or beyond, in at most five round steps. */
export function roundTicks(most: number): number[] {
  const power = 10 ** Math.floor(Math.log10(most / 5));
  const step = power * ([1, 2, 2.5, 5].find((size) => size * power * 5 >= most) ?? 10);
  return Array.from({ length: Math.ceil(most / step) + 1 }, (_, index) => index * step);
}

/** Up to `most` equal steps of whole deals if some fit exactly, and else the middle and the end. */
export function dealTicks(maxDeals: number, most: number): number[] {
  const steps = [4, 3, 2].find((count) => count <= most && maxDeals % count === 0) ?? 2;
  return Array.from({ length: steps + 1 }, (_, index) => Math.round((index * maxDeals) / steps));
}

export class Chart {
  readonly root: HTMLElement;
  private readonly title = element("div", { class: "coinrush-chart-title" });
  private readonly svg = svgElement("svg", { role: "img" });
  private readonly frame = element("div", { class: "coinrush-chart-frame" }, this.svg);
  private size = { width: 0, height: 0 };
  private drawing?: Drawing;

  constructor(name: string, signal: AbortSignal) {
    const attributes = { class: "coinrush-chart", "data-chart": name };
    this.root = element("div", attributes, this.title, this.frame);
    const resized = new ResizeObserver(([entry]) => {
      if (entry) this.size = entry.contentRect;
      if (this.drawing) this.draw(this.drawing);
    });
    resized.observe(this.frame);
    signal.addEventListener("abort", () => resized.disconnect());
  }

  draw(drawing: Drawing): void {
    this.drawing = drawing;
    const { maxDeals, ticks, dot } = drawing;
    this.title.replaceChildren(element("b", {}, drawing.title), ` ${drawing.detail}`);
    this.svg.setAttribute("aria-label", drawing.description);
    const { width, height } = this.size;
    if (width === 0) return;

    const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
    const x = (deal: number) => MARGIN.left + ((right - MARGIN.left) * deal) / maxDeals;
    const y = (value: number) => bottom - ((bottom - MARGIN.top) * value) / (ticks.at(-1) ?? 1);
    const trace = (points: Point[]) =>
      `M${points.map(([deal, value]) => `${x(deal).toFixed(1)} ${y(value).toFixed(1)}`).join("L")}`;
    const deals = dealTicks(maxDeals, width < NARROW ? 2 : 4);

    const grid = ticks.map((tick) => `M${MARGIN.left} ${Math.round(y(tick)) + 0.5}H${right}`);
    const marks = deals.map((deal) => `M${Math.round(x(deal)) + 0.5} ${bottom}v4`);
    this.svg.replaceChildren(
      svgElement("path", { class: "grid", d: [...grid, ...marks].join("") }),
      ...ticks.map((tick) => label(drawing.format(tick), MARGIN.left - 4, y(tick) + 3.5, "end")),
      ...deals.map((deal) => label(String(deal), x(deal), bottom + 14, "middle")),
      label(drawing.dealLabel, MARGIN.left - 9, bottom + 14, "end"),
      ...drawing.series.map(({ name, points, floor }) =>
        svgElement("path", {
          class: `${name} ${floor ? "area" : "line"}`,
          d: floor ? `${trace([...points, ...floor.toReversed()])}Z` : trace(points),
        }),
      ),
    );
    if (!dot) return;
    const place = { cx: x(dot[0]).toFixed(1), cy: y(dot[1]).toFixed(1) };
    this.svg.append(svgElement("circle", { class: "player dot", r: "4", ...place }));
  }
}

function label(text: string, x: number, y: number, anchor: string): SVGElement {
  const place = { x: x.toFixed(1), y: y.toFixed(1), "text-anchor": anchor };
  return svgElement("text", place, new Text(text));
}
