// Arrows from slot to slot: one for a hint or a lesson, and numbered ones for a review's turn.
import { type Point, slotCentre, type Viewpoint } from "../scene/layout";
import type { BareState, Move } from "../state";
import { useHud } from "./context";

export function AdviceArrow({ move }: { move: Move }) {
  const { path } = arrowShape(move, useHud().stage.viewpoint);
  return (
    <svg class="coinrush-arrow" aria-hidden="true">
      <OutlinedPath path={path} />
    </svg>
  );
}

/** Several moves in a row. The next one is drawn boldest, and on top. */
export function NumberedArrows({ arrows: moves, firstNumber, tone }: BareState) {
  const { viewpoint } = useHud().stage;
  const shapes = moves.map((move, index) => {
    // Moves between the same two slots bow by different amounts, or one would hide the other.
    const twins = moves.slice(0, index).filter((it) => it.every((slot) => move.includes(slot)));
    return arrowShape(move, viewpoint, 1 + 0.8 * twins.length);
  });
  const arrows = shapes.map(({ path }, index) => (
    <g data-next={index === 0 || undefined}>
      <OutlinedPath path={path} />
    </g>
  ));
  const numbers = shapes.map(({ middle: { x, y } }, index) => (
    <g transform={`translate(${x} ${y})`}>
      <circle r={11} />
      <text>{firstNumber + index}</text>
    </g>
  ));
  return (
    <svg class="coinrush-arrow coinrush-line" aria-hidden="true" data-tone={tone}>
      {arrows.reverse()}
      {numbers.reverse()}
    </svg>
  );
}

/** The styles make the first path a wide white outline, and the second the coloured line. */
const OutlinedPath = ({ path }: { path: string }) => (
  <>
    <path d={path} />
    <path d={path} />
  </>
);

/** An arrow's SVG path and its midpoint, in the stage's pixels. `bow` scales its curve. */
function arrowShape([source, target]: Move, viewpoint: Viewpoint, bow = 1) {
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
