// The tray on the page. It draws only while something moves and somebody can see it.
import { element } from "../ui/dom";
import { prefersReducedMotion } from "../ui/theme";
import { type Cues, Director } from "./motion/director";
import { Rolls } from "./motion/rolls";
import { Sparks } from "./motion/sparks";
import { Wells } from "./motion/wells";
import { gpu } from "./scene/gpu";
import { type Point, trayOutline, Viewpoint } from "./scene/layout";
import type { Coinage } from "./scene/metal";
import { Picture, type Quality } from "./scene/picture";

const POLISH_AFTER_MS = 120;

export interface StageListener extends Cues {
  onResize(viewpoint: Viewpoint): void;
  /** The last frame of a motion is drawn, or can't be. */
  onRest(): void;
}

export class Stage {
  readonly rolls = new Rolls();
  readonly wells = new Wells();
  readonly sparks = new Sparks();
  readonly director: Director;
  readonly el: HTMLElement;
  viewpoint = new Viewpoint(480, 540);
  coinage: Coinage = { palette: [] };
  status: "blank" | "drawn" | "no-webgl" = "blank";
  isVisible = false;
  private readonly picture = new Picture();
  private readonly shadow = element("div");
  private frame?: number;
  private polish?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly listener: StageListener,
    signal: AbortSignal,
  ) {
    this.director = new Director(this.rolls, this.wells, listener);
    this.picture.canvas.setAttribute("aria-hidden", "true");
    const shadow = element("div", { class: "coinrush-shadow" }, this.shadow);
    this.el = element("div", { class: "coinrush-stage" }, shadow, this.picture.canvas);

    const sizes = new ResizeObserver(() => this.resize());
    const sight = new IntersectionObserver((entries) => {
      this.isVisible = entries.at(-1)?.isIntersecting ?? false;
      this.wake();
    });
    sizes.observe(this.el);
    sight.observe(this.el);
    const redraw = () => {
      this.picture.forget();
      this.wake();
    };
    gpu.events.addEventListener("restored", redraw, { signal });
    this.picture.canvas.addEventListener("contextrestored", redraw, { signal });
    this.redrawOnZoom(signal);
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      sight.disconnect();
      this.isVisible = false;
      this.stop();
      this.picture.dispose();
    });
  }

  get isMoving(): boolean {
    return this.frame !== undefined;
  }

  /** Call this before a change: it says when the change happens, and sees that it gets drawn. */
  begin(): number {
    this.rolls.isStill = prefersReducedMotion() || !this.isVisible;
    this.wake();
    return performance.now();
  }

  /** A pointer's place on the stage, right under any zoom or transform. */
  pointOf({ clientX, clientY }: MouseEvent): Point {
    const box = this.el.getBoundingClientRect();
    return {
      x: ((clientX - box.left) / box.width) * this.viewpoint.width,
      y: ((clientY - box.top) / box.height) * this.viewpoint.height,
    };
  }

  private wake(): void {
    clearTimeout(this.polish);
    if (this.isVisible) {
      this.frame ??= requestAnimationFrame(() => this.tick());
    } else if (this.isMoving) {
      this.stop();
      this.director.finish(performance.now());
      this.listener.onRest();
    }
  }

  private stop(): void {
    clearTimeout(this.polish);
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    this.frame = undefined;
  }

  private tick(): void {
    const now = performance.now();
    this.director.advance(now);
    this.draw(now, "quick");
    this.frame = undefined;
    const parts = [this.rolls, this.wells, this.sparks];
    if (this.director.isPlaying || parts.some((part) => part.isMoving(now))) {
      this.wake();
      return;
    }
    // A polished frame takes long enough to make a drag stutter.
    if (this.picture.needsPolish && !this.rolls.hand) {
      this.polish = setTimeout(() => this.draw(performance.now(), "polished"), POLISH_AFTER_MS);
    }
    this.listener.onRest();
  }

  private draw(now: number, quality: Quality): void {
    const frame = {
      coins: this.rolls.poses(now),
      wells: this.wells.poses(this.rolls, now),
      coinage: this.coinage,
      overlay: (pen: CanvasRenderingContext2D) => this.sparks.draw(pen, now),
    };
    this.status = this.picture.draw(frame, this.viewpoint, quality) ? "drawn" : "no-webgl";
    if (this.status === "drawn") this.el.closest(".coinrush")?.setAttribute("data-drawn", "true");
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.el;
    if (clientWidth === 0 || clientHeight === 0) return;
    this.viewpoint = new Viewpoint(clientWidth, clientHeight);
    const corners = trayOutline().map((corner) => this.viewpoint.toScreen(corner));
    this.shadow.style.clipPath = `polygon(${corners.map(({ x, y }) => `${x}px ${y}px`).join()})`;
    this.listener.onResize(this.viewpoint);
    this.wake();
  }

  private redrawOnZoom(signal: AbortSignal): void {
    const again = () => {
      this.wake();
      this.redrawOnZoom(signal);
    };
    const ratio = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
    ratio.addEventListener("change", again, { once: true, signal });
  }
}
