// Which parts of the stage differ from the frame before. Without a GPU, only those are drawn.
import { Box2, Vector2 } from "three";
import type { CoinPose } from "./coins";
import { COIN_RADIUS, SLOT_PITCH, type Viewpoint } from "./layout";
import type { WellPose } from "./tray";

export class DirtyRegion {
  private drawn = new Map<string, Box2>();

  constructor(readonly viewpoint: Viewpoint) {}

  /** Boxes that cover all that has come, gone or changed since the last call. */
  since(coins: readonly CoinPose[], wells: readonly WellPose[]): Box2[] {
    const before = this.drawn;
    const changed: Box2[] = [];
    this.drawn = new Map();
    const note = (key: string, measure: () => Box2) => {
      const box = before.get(key) ?? measure();
      if (!before.has(key)) cover(changed, box);
      this.drawn.set(key, box);
    };
    for (const coin of coins) note(coinKey(coin), () => this.coinBox(coin));
    wells.forEach((well, slot) => {
      note(`${slot} ${Object.values(well)}`, () => this.wellBox(slot));
    });
    for (const [key, box] of before) if (!this.drawn.has(key)) cover(changed, box);
    return changed;
  }

  /** Those of the last call's coins that reach into any of `areas`. */
  touching(coins: readonly CoinPose[], areas: readonly Box2[]): CoinPose[] {
    return coins.filter((coin) => {
      const box = this.drawn.get(coinKey(coin));
      return box && areas.some((area) => area.intersectsBox(box));
    });
  }

  private coinBox({ position, scale, pitch }: CoinPose): Box2 {
    const { x, y } = this.viewpoint.toScreen(position);
    const side = this.viewpoint.toScreen(position.clone().setX(position.x + SLOT_PITCH));
    const reach = ((side.x - x) / SLOT_PITCH) * (COIN_RADIUS * 1.05 + pitch) * scale;
    return new Box2(new Vector2(x - reach, y - reach), new Vector2(x + reach, y + reach));
  }

  /**
   * The box around a well, with a margin for perspective and for a padlock that rises as it fades.
   */
  private wellBox(slot: number): Box2 {
    const { left, top, width, height } = this.viewpoint.slotBox(slot);
    const box = new Box2(new Vector2(left, top), new Vector2(left + width, top + height));
    return box.expandByScalar(width * 0.15);
  }
}

/** Adds `box` to `boxes`. It joins one of them if the box around both is no larger than the two. */
function cover(boxes: Box2[], box: Box2): void {
  const size = ({ min, max }: Box2) => (max.x - min.x) * (max.y - min.y);
  const near = boxes.find((other) => size(other.clone().union(box)) <= size(other) + size(box));
  if (near) near.union(box);
  else boxes.push(box.clone());
}

function coinKey({ position: { x, y, z }, tier, pitch, scale, glow, opacity }: CoinPose): string {
  return `${[x, y, z, tier, pitch, scale, glow, opacity]}`;
}
