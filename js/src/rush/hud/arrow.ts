// The arrow with which a hint or a lesson points from one slot to another.
import { svgElement } from "../../kit/dom";
import { type Point, slotCentre, type Viewpoint } from "../scene/layout";
import type { Move } from "../state";

export class Arrow {
  private readonly paths = [svgElement("path"), svgElement("path")];
  readonly el = svgElement(
    "svg",
    { class: "coinrush-arrow", "aria-hidden": "true" },
    ...this.paths,
  );
  private viewpoint?: Viewpoint;
  private move?: Move | null;

  place(viewpoint: Viewpoint): void {
    this.viewpoint = viewpoint;
    this.show(this.move);
  }

  show(move?: Move | null): void {
    this.move = move;
    const outline = move && this.viewpoint ? arrowShape(move, this.viewpoint).path : "";
    for (const path of this.paths) path.setAttribute("d", outline);
  }
}

export function arrowShape([source, target]: Move, viewpoint: Viewpoint, bow = 1) {
  const unit = viewpoint.slotBox(source).width;
  const [from, to] = [source, target].map((slot) => {
    const { x, y } = viewpoint.toScreen(slotCentre(slot));
    return { x, y: y - unit * 0.45 };
  }) as [Point, Point];
  // It bows upward, or toward the middle of the tray if it runs up or down.
  const isUpright = Math.abs(to.x - from.x) < unit / 2;
  const inward = from.x < viewpoint.width / 2 ? unit : -unit;
  const bend = {
    x: (from.x + to.x) / 2 + (isUpright ? inward * 0.7 * bow : 0),
    y: Math.max(
      0,
      (from.y + to.y) / 2 - (isUpright ? 0 : unit * 0.6 * bow + Math.abs(to.x - from.x) * 0.2),
    ),
  };
  const heading = Math.atan2(to.y - bend.y, to.x - bend.x);
  const barb = (turn: number) =>
    `${to.x - Math.cos(heading + turn) * unit * 0.24},${to.y - Math.sin(heading + turn) * unit * 0.24}`;
  const tip = `${to.x},${to.y}`;
  const path = `M${from.x},${from.y} Q${bend.x},${bend.y} ${tip} M${barb(0.6)} L${tip} L${barb(-0.6)}`;
  const middle = { x: (from.x + 2 * bend.x + to.x) / 4, y: (from.y + 2 * bend.y + to.y) / 4 };
  return { path, middle };
}
