// The effects of a click: a toast, a flash and a shake in HTML, and a hit's celebration on the canvas.
import { element, prefersReducedMotion } from "../kit/dom";
import { circle } from "./field";
import { FIELD, type Look, type Place } from "./state";

const FLASHES = {
  hit: { color: "rgba(255,210,90,0.55)", ms: 240 },
  miss: { color: "rgba(255,30,30,0.45)", ms: 140 },
};
const SHAKE = { offsets: [0, 6, -5, 3.5, -2, 1, 0], ms: 180 };
const TOAST_MS = 900;
const TOAST_AWAY = 70;

/** Show `text` near a click, flash the stage and, after a miss, shake it. */
export function giveFeedback(
  stage: HTMLElement,
  kind: "hit" | "miss",
  [x, y]: Place,
  text: string,
): void {
  const percent = (share: number) => `${100 * Math.min(0.92, Math.max(0.08, share))}%`;
  const top = y > 2 * TOAST_AWAY ? y - TOAST_AWAY : y + 1.4 * TOAST_AWAY;
  const style = `left: ${percent(x / FIELD.width)}; top: ${percent(top / FIELD.height)}`;
  const toast = element("div", { class: "lenshunt-toast", "data-kind": kind, style }, text);
  stage.append(toast);
  setTimeout(() => toast.remove(), TOAST_MS);
  if (prefersReducedMotion()) return;

  const { color, ms } = FLASHES[kind];
  const flash = element("div", { class: "lenshunt-flash", style: `background: ${color}` });
  toast.before(flash);
  flash.animate({ opacity: [1, 0] }, ms).onfinish = () => flash.remove();
  toast.animate({ marginTop: ["0px", "-18px"], opacity: [1, 1, 1, 0] }, TOAST_MS);
  if (kind === "miss") stage.animate({ translate: SHAKE.offsets.map((px) => `${px}px`) }, SHAKE.ms);
}

export const CELEBRATION_MS = 1000;
const SPRING_MS = 500;
const SPRING_SCALE = 1.4;
const PARTICLES = 14;
const GOLD = "#FFD700";
const GRAVITY = 620;

/** The animation of a found target, which swells while gold particles fall from it. */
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

  /** The target's size, relative to its usual one. It rises quickly and falls back slowly. */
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
