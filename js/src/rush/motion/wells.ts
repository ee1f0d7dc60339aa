// The slots' hollows (wells) as drawn: which are open or lit, and their padlocks' fading.
import { SLOTS } from "../scene/layout";
import type { WellPose } from "../scene/tray";
import { easeOut, progress } from "./easing";
import type { Rolls } from "./rolls";

const UNLOCK_MS = 900;

export type Light = Pick<WellPose, "lit" | "gold">;

export class Wells {
  lights = new Map<number, Light>();
  private unlocked = 0;
  private openedAt = new Map<number, number>();

  /** Opens the first `count` slots. With a `start` time, the padlocks fade from then on. */
  unlock(count: number, start?: number): void {
    for (let slot = this.unlocked; slot < count && start !== undefined; slot++) {
      this.openedAt.set(slot, start);
    }
    this.unlocked = count;
  }

  isMoving(now: number): boolean {
    return [...this.openedAt.values()].some((start) => now < start + UNLOCK_MS);
  }

  poses(rolls: Rolls, now: number): WellPose[] {
    return SLOTS.map((slot) => {
      const t = progress(now, this.openedAt.get(slot) ?? -UNLOCK_MS, UNLOCK_MS);
      const pulse = { lit: t < 1 ? 0.85 * Math.sin(Math.PI * t) : 0, gold: 1 };
      return {
        ...(this.lights.get(slot) ?? pulse),
        locked: slot < this.unlocked ? 1 - easeOut(Math.min(1, t * 1.5)) : 1,
        coins: rolls.restingCount(slot),
        places: rolls.places(slot),
      };
    });
  }
}
