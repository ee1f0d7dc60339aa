// The canvas. The field is painted once; a frame copies that and draws the lens from the shapes.
import { canvas2d, prefersReducedMotion } from "../kit/dom";
import { pixelRatio } from "../kit/full-screen";
import type { Celebration } from "./effects";
import { circle, Field } from "./field";
import { Lens } from "./lens";
import { FIELD, type FieldData, type Place } from "./state";

const MOST_PIXEL_RATIO = 3;
/** On a phone, things are drawn larger than they are, or the late levels would be a grey mist. */
const LEAST_RADIUS_PX = 1.3;
/** If things were enlarged more than this, the target's neighbours could hide it. */
const MOST_ENLARGEMENT = 1.75;

export interface Frame {
  /** The level's clock, while it runs. */
  seconds?: number;
  reach: number;
  celebration?: Celebration;
  revealed?: Place | null;
}

export class Scene {
  readonly lens = new Lens();
  private readonly pen = canvas2d(FIELD.width, FIELD.height);
  readonly canvas = this.pen.canvas;
  private readonly offscreen = canvas2d(0, 0);
  private field?: Field;
  private isPainted = false;
  /** Describes the frame on the canvas, so that an identical one can be skipped. */
  private drawn = "";

  constructor() {
    this.canvas.setAttribute("aria-hidden", "true");
    this.offscreen.canvas.addEventListener("contextrestored", () => this.invalidate());
  }

  load(data: FieldData): void {
    if (data === this.field?.data) return;
    this.field = new Field(data);
    this.invalidate();
  }

  resize(cssWidth: number): void {
    if (cssWidth === 0) return;
    this.lens.unit = FIELD.width / cssWidth;
    const width = Math.round(cssWidth * Math.min(pixelRatio(this.canvas), MOST_PIXEL_RATIO));
    if (width === this.offscreen.canvas.width) return;
    const size = { width, height: Math.round((width * FIELD.height) / FIELD.width) };
    for (const { canvas } of [this.pen, this.offscreen]) Object.assign(canvas, size);
    this.invalidate();
  }

  /** A pointer's place on the field. This holds under any page zoom or CSS transform. */
  placeOf({ clientX, clientY }: { clientX: number; clientY: number }): Place {
    const { left, top, width, height } = this.canvas.getBoundingClientRect();
    return [((clientX - left) / width) * FIELD.width, ((clientY - top) / height) * FIELD.height];
  }

  /** Hides the field, and paints it off screen now, while the player's clock is stopped. */
  cover(): void {
    this.paint();
    this.pen.resetTransform();
    this.pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    this.drawn = "";
  }

  draw({ seconds, reach, celebration, revealed }: Frame, now: number): void {
    const { field, pen, lens } = this;
    if (!field || !this.paint()) return;
    const isLively = !prefersReducedMotion();
    const lit = field.lit(seconds);
    const isMoving = isLively && (celebration || lens.isTrailing(now));
    const frame = `${[lens.focus, lens.centre, lens.zoom, lens.radius, revealed, !celebration]}
      ${lit.map(({ x }) => x)} ${isMoving && now}`;
    if (frame === this.drawn) return;
    this.drawn = frame;

    const drawChanging = (scale: number) => {
      for (const thing of lit) field.draw(pen, thing, scale);
      if (celebration) {
        const { at, look } = celebration;
        const thing = { x: at[0], y: at[1], look: { ...look, halo: false } };
        field.draw(pen, thing, scale * (isLively ? celebration.scale(now) : 1));
      }
      const marked = revealed ?? celebration?.at;
      Object.assign(pen, { strokeStyle: "#FFD700", lineWidth: 1 });
      if (marked) circle(pen, marked, field.data.radius + 6).stroke();
    };
    pen.resetTransform();
    pen.drawImage(this.offscreen.canvas, 0, 0);
    this.toFieldUnits(pen);
    drawChanging(this.enlargement(field, 1));
    if (isLively) lens.drawTrail(pen, now);

    pen.save();
    circle(pen, lens.centre, lens.radius).clip();
    pen.translate(...lens.showing([0, 0]));
    pen.scale(lens.zoom, lens.zoom);
    const scale = this.enlargement(field, lens.zoom);
    field.drawAround(pen, lens.focus, lens.radius / lens.zoom + 1, scale);
    drawChanging(scale);
    pen.restore();
    lens.drawRim(pen, revealed || celebration ? Number.POSITIVE_INFINITY : reach);
    if (isLively) celebration?.drawParticles(pen, lens.showing(celebration.at), now);
  }

  private enlargement(field: Field, zoom: number): number {
    const wanted = (LEAST_RADIUS_PX * this.lens.unit) / (field.data.radius * zoom);
    return Math.min(MOST_ENLARGEMENT, Math.max(1, wanted));
  }

  private invalidate(): void {
    this.isPainted = false;
    this.drawn = "";
  }

  /** Paint the field off screen, if that is still to do. Returns false while the canvas has no size. */
  private paint(): boolean {
    if (this.field && !this.isPainted && this.offscreen.canvas.width > 0) {
      this.toFieldUnits(this.offscreen);
      this.field.drawAll(this.offscreen, this.enlargement(this.field, 1));
      this.isPainted = true;
    }
    return this.isPainted;
  }

  private toFieldUnits(pen: CanvasRenderingContext2D): void {
    const { width, height } = pen.canvas;
    pen.setTransform(width / FIELD.width, 0, 0, height / FIELD.height, 0, 0);
  }
}
