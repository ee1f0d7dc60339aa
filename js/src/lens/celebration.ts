// A hit: the target springs, and gold falls from it.
import { circle } from "./field";
import type { Look, Place } from "./state";

export const CELEBRATION_MS = 1000;
const SPRING_MS = 500;
const SPRING_SCALE = 1.4;
const PARTICLES = 14;
const GOLD = "#FFD700";
const GRAVITY = 620;

export class Celebration {
  private readonly particles = Array.from({ length: PARTICLES }, (_, index) => {
    const angle = (2 * Math.PI * (index + Math.random())) / PARTICLES;
    const speed = 110 + 130 * Math.random();
    return {
      vx: Math.cos(angle) * speed,
      vy: Math.sin(angle) * speed - 130,
      seconds: 0.6 + 0.4 * Math.random(),
      radius: 3 + 2.5 * Math.random(),
    };
  });

  constructor(
    readonly at: Place,
    readonly look: Look,
    private readonly start: number,
  ) {}

  /** Rises quickly and falls back slowly. */
  scale(now: number): number {
    const progress = Math.min(1, (now - this.start) / SPRING_MS);
    return 1 + (SPRING_SCALE - 1) * Math.sin(Math.PI * progress ** 0.6);
  }

  drawParticles(pen: CanvasRenderingContext2D, [x, y]: Place, now: number): void {
    const t = (now - this.start) / 1000;
    pen.fillStyle = GOLD;
    for (const { vx, vy, seconds, radius } of this.particles) {
      pen.globalAlpha = Math.max(0, 1 - (t / seconds) ** 2);
      circle(pen, [x + vx * t, y + vy * t + (GRAVITY * t * t) / 2], radius).fill();
    }
    pen.globalAlpha = 1;
  }
}
