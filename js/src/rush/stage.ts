// The tray on the page. It draws only while something moves and somebody can see it.
import { element, prefersReducedMotion } from "../kit/dom";
import { Director, type DirectorListener } from "./motion/director";
import { Rolls } from "./motion/rolls";
import { Sparks } from "./motion/sparks";
import { Wells } from "./motion/wells";
import { gpu } from "./scene/gpu";
import { type Point, trayOutline, Viewpoint } from "./scene/layout";
import type { CoinStyle } from "./scene/metal";
import { type Quality, TrayCanvas } from "./scene/tray-canvas";

const POLISH_AFTER_MS = 120;

export interface StageListener extends DirectorListener {
  onResize(): void;
  onVisibility(): void;
  /** An animation has ended, or was skipped because the board is out of view. */
  onRest(): void;
}

export class Stage {
  readonly rolls = new Rolls();
  readonly wells = new Wells();
  readonly sparks = new Sparks();
  readonly director: Director;
  readonly el: HTMLElement;
  /** The HUD renders what lies over the tray into this. */
  readonly hudLayer = element("div", { class: "coinrush-content" });
  viewpoint = new Viewpoint(480, 540);
  coinStyle: CoinStyle = { palette: [] };
  status: "blank" | "drawn" | "no-webgl" = "blank";
  isVisible = false;
  private readonly tray = new TrayCanvas();
  private readonly shadow = element("div");
  private frame?: number;
  private polish?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly listener: StageListener,
    signal: AbortSignal,
  ) {
    this.director = new Director(this.rolls, this.wells, listener);
    this.tray.canvas.setAttribute("aria-hidden", "true");
    const shadow = element("div", { class: "coinrush-shadow" }, this.shadow);
    this.el = element("div", { class: "coinrush-stage" }, shadow, this.tray.canvas, this.hudLayer);

    const sizes = new ResizeObserver(() => this.resize());
    const visibility = new IntersectionObserver((entries) => {
      this.isVisible = entries.at(-1)?.isIntersecting ?? false;
      this.listener.onVisibility();
      this.wake();
    });
    sizes.observe(this.el);
    visibility.observe(this.el);
    const redraw = () => {
      this.tray.invalidate();
      this.wake();
    };
    gpu.events.addEventListener("restored", redraw, { signal });
    this.tray.canvas.addEventListener("contextrestored", redraw, { signal });
    this.redrawOnZoom(signal);
    signal.addEventListener("abort", () => {
      sizes.disconnect();
      visibility.disconnect();
      this.isVisible = false;
      this.stop();
      this.tray.dispose();
    });
  }

  get isMoving(): boolean {
    return this.frame !== undefined;
  }

  /** Call this before moving coins. It schedules a frame, and returns the time to animate from. */
  begin(): number {
    this.rolls.isStill = prefersReducedMotion() || !this.isVisible;
    this.wake();
    return performance.now();
  }

  /** A pointer's position on the stage, corrected for any zoom or transform. */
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
    // A polished (full-quality) frame takes long enough to make a drag stutter.
    if (this.tray.needsPolish && !this.rolls.hand) {
      this.polish = setTimeout(() => this.draw(performance.now(), "polished"), POLISH_AFTER_MS);
    }
    this.listener.onRest();
  }

  private draw(now: number, quality: Quality): void {
    const frame = {
      coins: this.rolls.poses(now),
      wells: this.wells.poses(this.rolls, now),
      coinStyle: this.coinStyle,
      overlay: (pen: CanvasRenderingContext2D) => this.sparks.draw(pen, now),
    };
    this.status = this.tray.draw(frame, this.viewpoint, quality) ? "drawn" : "no-webgl";
    if (this.status === "drawn") this.el.closest(".coinrush")?.setAttribute("data-drawn", "true");
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.el;
    if (clientWidth === 0 || clientHeight === 0) return;
    this.viewpoint = new Viewpoint(clientWidth, clientHeight);
    const corners = trayOutline().map((corner) => this.viewpoint.toScreen(corner));
    this.shadow.style.clipPath = `polygon(${corners.map(({ x, y }) => `${x}px ${y}px`).join()})`;
    this.listener.onResize();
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
