// Where the lens is, what it looks at, and the rings that trail it.
import { circle } from "./field";
import { FIELD, type Place } from "./state";

const TRAIL_OPACITIES = [0.25, 0.15, 0.08, 0.03];
const TRAIL_STEP_MS = 35;
const TRAIL_MS = TRAIL_STEP_MS * TRAIL_OPACITIES.length;
const FINGER_PX = 26;
const LEAST_RADIUS_PX = 46;

export class Lens {
  zoom = 3;
  chosenRadius = 80;
  /** Field units to a CSS pixel. */
  unit = 1;
  /** The place that the lens magnifies. */
  focus: Place = [FIELD.width / 2, FIELD.height / 2];
  /** Whether the lens is drawn away from its focus, which a finger would hide. */
  isLifted = false;
  private trail: { time: number; centre: Place }[] = [];

  /** The radius in field units. On a phone it exceeds the chosen one, to stay usable. */
  get radius(): number {
    return Math.max(this.chosenRadius, LEAST_RADIUS_PX * this.unit * (this.chosenRadius / 80));
  }

  /** Where the lens is drawn: at its focus, or above a finger, or beside a finger at the top edge. */
  get centre(): Place {
    const [x, y] = this.focus;
    if (!this.isLifted) return this.focus;
    const { radius } = this;
    const away = radius + FINGER_PX * this.unit;
    const up = Math.min(away, Math.max(0, y - radius));
    const aside = Math.sqrt(away ** 2 - up ** 2) * (x < FIELD.width / 2 ? 1 : -1);
    return [clamp(x + aside, radius, FIELD.width - radius), Math.max(radius, y - up)];
  }

  moveTo([x, y]: Place, isLifted: boolean, now: number): void {
    this.trail = this.trail.filter(({ time }) => time > now - TRAIL_MS);
    this.trail.push({ time: now, centre: this.centre });
    this.focus = onField([x, y]);
    this.isLifted = isLifted;
  }

  /** Where a place on the field appears in the lens. */
  showing([x, y]: Place): Place {
    const { centre, focus, zoom } = this;
    return [centre[0] + (x - focus[0]) * zoom, centre[1] + (y - focus[1]) * zoom];
  }

  /** The place on the field that is seen at `place`, which differs where the lens covers it. */
  seenAt(place: Place): Place {
    const { centre, focus, zoom } = this;
    const [dx, dy] = [place[0] - centre[0], place[1] - centre[1]];
    if (Math.hypot(dx, dy) > this.radius) return onField(place);
    return onField([focus[0] + dx / zoom, focus[1] + dy / zoom]);
  }

  isTrailing(now: number): boolean {
    return (this.trail.at(-1)?.time ?? Number.NEGATIVE_INFINITY) > now - TRAIL_MS;
  }

  drawTrail(pen: CanvasRenderingContext2D, now: number): void {
    pen.lineWidth = 2 * this.unit;
    TRAIL_OPACITIES.forEach((opacity, index) => {
      const was = this.trail.find(({ time }) => time > now - TRAIL_STEP_MS * (index + 1));
      pen.strokeStyle = `rgba(255,255,255,${opacity})`;
      if (was) circle(pen, was.centre, this.radius).stroke();
    });
  }

  /** Draw the rim, and four small marks that show `reach`: how near the target a click must be. */
  drawRim(pen: CanvasRenderingContext2D, reach: number): void {
    const { centre, radius, unit } = this;
    const ring = (at: number, width: number, color: string) => {
      Object.assign(pen, { lineWidth: width * unit, strokeStyle: color });
      circle(pen, centre, at).stroke();
    };
    ring(radius + 3 * unit, 7, "rgba(0,0,0,0.4)");
    ring(radius + unit, 3.5, "#eef1f5");
    ring(radius - 2 * unit, 2, "rgba(255,255,255,0.14)");
    const marks = reach * this.zoom;
    if (marks > radius - 4 * unit) return;
    const eighth = (Math.PI * marks) / 4;
    pen.setLineDash([eighth * 0.6, eighth * 1.4]);
    pen.lineDashOffset = -eighth * 0.7;
    ring(marks, 1, "rgba(255,255,255,0.38)");
    pen.setLineDash([]);
  }
}

function onField([x, y]: Place): Place {
  return [clamp(x, 0, FIELD.width), clamp(y, 0, FIELD.height)];
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}
