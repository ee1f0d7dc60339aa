import { Box2, Vector2 } from "three";
import type { Point } from "../scene/layout";
import { shade } from "../scene/metal";
import { easeOut, progress } from "./easing";

interface Spark {
  angle: number;
  reach: number;
  size: number;
  color: string;
}

interface Burst {
  centre: Point;
  /** A slot's width on screen, so that bursts scale with the board. */
  unit: number;
  start: number;
  ms: number;
  sparks: Spark[];
}

export class Sparks {
  private bursts: Burst[] = [];

  isMoving(now: number): boolean {
    return this.bursts.some(({ start, ms }) => now < start + ms);
  }

  /** Throws sparks from `centre`. Each `step` of a chain throws more of them, and further. */
  burst(centre: Point, unit: number, color: string, step: number, start: number): void {
    const strength = Math.min(step, 6);
    const sparks = Array.from({ length: 4 + 12 * strength }, (_, index) => ({
      angle: Math.random() * 2 * Math.PI,
      reach: (0.45 + Math.random() * 0.6) * (0.8 + 0.28 * strength),
      size: 0.05 + Math.random() * (0.05 + 0.012 * strength),
      color: [shade(color, 0.15), "#ffd84d", shade(color, 0.6)][index % 3] as string,
    }));
    this.bursts.push({ centre, unit, start, ms: 520 + 70 * strength, sparks });
  }

  /** Draws the sparks, and returns the box that they cover. */
  draw(pen: CanvasRenderingContext2D, now: number): Box2 {
    const drawnIn = new Box2();
    const cover = (x: number, y: number, radius: number) => {
      const size = new Vector2(radius + 2, radius + 2).multiplyScalar(2);
      drawnIn.union(new Box2().setFromCenterAndSize(new Vector2(x, y), size));
    };
    this.bursts = this.bursts.filter(({ start, ms }) => now < start + ms);
    for (const { centre, unit, start, ms, sparks } of this.bursts) {
      const t = progress(now, start, ms);
      if (t === 0) continue;
      pen.globalAlpha = Math.max(0, 0.9 - 2 * t);
      pen.strokeStyle = "#fff3c4";
      pen.lineWidth = unit * 0.09 * (1 - t);
      pen.beginPath();
      pen.arc(centre.x, centre.y, unit * (0.3 + easeOut(t)), 0, 2 * Math.PI);
      pen.stroke();
      cover(centre.x, centre.y, unit * (0.35 + easeOut(t)));
      pen.globalAlpha = 1 - t ** 3;
      for (const { angle, reach, size, color } of sparks) {
        const distance = unit * reach * easeOut(t);
        const x = centre.x + Math.cos(angle) * distance;
        const y = centre.y + Math.sin(angle) * distance + unit * 0.6 * t * t;
        pen.fillStyle = color;
        star(pen, x, y, unit * size * (1.5 - t));
        cover(x, y, unit * size * 1.5);
      }
    }
    return drawnIn;
  }
}

function star(pen: CanvasRenderingContext2D, x: number, y: number, radius: number): void {
  pen.beginPath();
  for (let point = 0; point < 8; point++) {
    const [angle, reach] = [(point * Math.PI) / 4, point % 2 ? radius * 0.38 : radius];
    pen.lineTo(x + Math.sin(angle) * reach, y + Math.cos(angle) * reach);
  }
  pen.fill();
}
