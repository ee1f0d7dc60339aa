// A board's canvas: the scene as the shared GPU draws it, with sparks on top.
import { Scene } from "three";
import { canvas2d } from "../../ui/dom";
import { type CoinPose, Coins } from "./coins";
import { gpu } from "./gpu";
import type { Viewpoint } from "./layout";
import { Tray, type WellPose } from "./tray";

export interface Frame {
  coins: readonly CoinPose[];
  wells: readonly WellPose[];
  palette: readonly string[];
  /** Draws in CSS pixels. */
  overlay(pen: CanvasRenderingContext2D): void;
}

const MOST_PIXEL_RATIO = 3;

export class Picture {
  private readonly pen = canvas2d(1, 1);
  readonly canvas = this.pen.canvas;
  private parts?: { scene: Scene; coins: Coins; tray: Tray };

  /** Without a GPU, moving frames are drawn coarsely, and only the last is worth polishing. */
  get needsPolish(): boolean {
    return gpu.isSoftware;
  }

  /** Returns false if there is no WebGL to draw with. */
  draw(frame: Frame, viewpoint: Viewpoint, quality: "quick" | "polished"): boolean {
    if (!gpu.isAvailable) return false;
    this.parts ??= buildScene();
    const { scene, coins, tray } = this.parts;
    coins.show(frame.coins, frame.palette);
    tray.show(frame.wells);

    const sharp = Math.min(devicePixelRatio, MOST_PIXEL_RATIO);
    const isCoarse = gpu.isSoftware && quality === "quick";
    const shownRatio = isCoarse ? 1 : sharp;
    // Drawing large and scaling down stands in for the smoothing that software can't afford.
    const drawnRatio = gpu.isSoftware && !isCoarse ? Math.max(sharp, 2) : shownRatio;
    const size = (ratio: number) =>
      [Math.round(viewpoint.width * ratio), Math.round(viewpoint.height * ratio)] as const;
    const drawn = gpu.render(scene, viewpoint.camera, ...size(drawnRatio));
    if (!drawn) return false;

    const { pen, canvas } = this;
    const [width, height] = size(shownRatio);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    pen.save();
    pen.globalCompositeOperation = "copy";
    pen.drawImage(drawn, 0, 0, width, height);
    pen.globalCompositeOperation = "source-over";
    pen.scale(shownRatio, shownRatio);
    frame.overlay(pen);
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
}

function buildScene(): { scene: Scene; coins: Coins; tray: Tray } {
  const [coins, tray] = [new Coins(), new Tray()];
  return { scene: new Scene().add(...coins.meshes, ...tray.meshes), coins, tray };
}
