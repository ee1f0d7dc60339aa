// A board's canvas: the scene as the shared GPU draws it, with sparks on top.
import { Box2, Scene, Vector2 } from "three";
import { canvas2d } from "../../kit/dom";
import { pixelRatio } from "../../kit/full-screen";
import { type CoinPose, Coins } from "./coins";
import { DirtyRegion } from "./dirty-region";
import { gpu } from "./gpu";
import type { Viewpoint } from "./layout";
import { type CoinStyle, isSameCoinStyle } from "./metal";
import { Tray, type WellPose } from "./tray";

export interface Frame {
  coins: readonly CoinPose[];
  wells: readonly WellPose[];
  coinStyle: CoinStyle;
  /** Draws in CSS pixels, and returns the box that it drew in. */
  overlay(pen: CanvasRenderingContext2D): Box2;
}

export type Quality = "quick" | "polished";

const MOST_PIXEL_RATIO = 3;
/** The margin to redraw around a changed area, since scaling reads a little beyond it. */
const BLEED_PX = 3;

export class TrayCanvas {
  private readonly pen = canvas2d(1, 1);
  readonly canvas = this.pen.canvas;
  private parts?: { scene: Scene; coins: Coins; tray: Tray };
  private dirty?: DirtyRegion;
  private look?: { ratio: number; coinStyle: CoinStyle };
  private overlaid = new Box2();
  private readonly unpolished = new Box2();

  /** Whether the last frame was drawn coarsely, as moving frames are without a GPU. */
  get needsPolish(): boolean {
    return gpu.isSoftware;
  }

  /** Draw all of the next frame, whatever has changed. */
  invalidate(): void {
    this.dirty = undefined;
  }

  /** Draws a frame. Returns false if there is no WebGL to draw with. */
  draw(frame: Frame, viewpoint: Viewpoint, quality: Quality): boolean {
    if (!gpu.isAvailable) return false;
    const ratio = Math.min(pixelRatio(this.canvas), MOST_PIXEL_RATIO);
    const { areas, coins } = this.toRedraw(frame, viewpoint, quality, ratio);
    const { pen, canvas } = this;
    if (areas.length > 0) {
      this.parts ??= buildScene();
      this.parts.coins.show(coins, frame.coinStyle, gpu.isSoftware && quality === "quick");
      this.parts.tray.show(frame.wells);
      // Software rendering can't afford antialiasing, so draw large and scale down instead.
      const softwareRatio = quality === "quick" ? 1 : Math.max(ratio, 2);
      const drawn = gpu.render(
        this.parts.scene,
        viewpoint,
        gpu.isSoftware ? softwareRatio : ratio,
        areas.map(withBleed),
      );
      if (!drawn) return false;
      pen.save();
      pen.beginPath();
      for (const area of areas) {
        const from = area.min.clone().multiplyScalar(ratio).floor();
        const size = area.max.clone().multiplyScalar(ratio).ceil().sub(from);
        pen.rect(from.x, from.y, size.x, size.y);
      }
      pen.clip();
      pen.globalCompositeOperation = "copy";
      pen.drawImage(drawn, 0, 0, canvas.width, canvas.height);
      pen.restore();
    }
    pen.save();
    pen.scale(ratio, ratio);
    this.overlaid = frame.overlay(pen);
    pen.restore();
    return true;
  }

  dispose(): void {
    if (!this.parts) return;
    const { coins, tray } = this.parts;
    for (const mesh of [...coins.meshes, ...tray.meshes]) {
      mesh.geometry.dispose();
      mesh.material.dispose();
    }
    coins.dispose();
    this.parts = undefined;
    this.canvas.width = 0;
  }

  private toRedraw(
    frame: Frame,
    viewpoint: Viewpoint,
    quality: Quality,
    ratio: number,
  ): { areas: Box2[]; coins: readonly CoinPose[] } {
    const whole = new Box2(new Vector2(), new Vector2(viewpoint.width, viewpoint.height));
    const look = { ratio, coinStyle: frame.coinStyle };
    const isSameLook =
      ratio === this.look?.ratio && isSameCoinStyle(frame.coinStyle, this.look.coinStyle);
    const isFresh = this.dirty?.viewpoint !== viewpoint || !isSameLook;
    if (isFresh || !this.dirty) {
      [this.dirty, this.look] = [new DirtyRegion(viewpoint), look];
      const { x: width, y: height } = whole.max.clone().multiplyScalar(ratio).round();
      Object.assign(this.canvas, { width, height });
    }
    if (!gpu.isSoftware) return { areas: [whole], coins: frame.coins };
    const changed = this.dirty.since(frame.coins, frame.wells);
    let areas = isFresh ? [whole] : [...changed, this.overlaid];
    for (const area of areas) this.unpolished.union(area);
    if (quality === "polished") {
      areas = [this.unpolished.clone()];
      this.unpolished.makeEmpty();
    }
    areas = areas.map((area) => area.intersect(whole)).filter((area) => !area.isEmpty());
    return { areas, coins: this.dirty.touching(frame.coins, areas.map(withBleed)) };
  }
}

const withBleed = (area: Box2) => area.clone().expandByScalar(BLEED_PX);

function buildScene(): { scene: Scene; coins: Coins; tray: Tray } {
  const [coins, tray] = [new Coins(), new Tray()];
  return { scene: new Scene().add(...coins.meshes, ...tray.meshes), coins, tray };
}
