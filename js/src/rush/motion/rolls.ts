// The coins as drawn, a roll of them in each slot: where each belongs, and how it is moving there.
import { Vector3 } from "three";
import { stacksFor } from "../input/prediction";
import type { CoinPose } from "../scene/coins";
import { coinCentre, coinPitch, SLOTS } from "../scene/layout";
import type { NextDeal, Slots } from "../state";
import { easeInOut, easeOut, fallHeight, overshoot, progress } from "./easing";

export const MS = { glide: 170, hop: 300, fly: 380, fall: 380, grow: 280, vanish: 260 };
const STAGGER_MS = 14;
const FALL_HEIGHT = 1.7;
const ARC_HEIGHT = { glide: 0, hop: 1, fly: 1.7 };
const PICKED_RISE = new Vector3(0, 0.42, 0.1);
const HELD_SCALE = 1.1;
const SHADOW_OFFSET = new Vector3(0.12, -0.26, 0.02);
/** How long dragged coins lag behind the pointer. Coins further back lag longer. */
const TRAIL_MS = 22;
const GHOST = { isGhost: true, scale: 0.96, glow: 0.06, opacity: 0.42 };

type Travel = keyof typeof ARC_HEIGHT;

interface Coin {
  tier: number;
  /** Where it was last drawn. */
  at: Vector3;
  motion?: { style: Travel | "fall" | "grow"; from: Vector3; start: number; ms: number };
}

interface VanishingCoin extends Coin {
  toward: Vector3;
  start: number;
}

export class Rolls {
  capacity = 10;
  /** Whether to skip animation: under reduced motion, or while the board is out of view. */
  isStill = false;
  /** Where the held group is dragged to. Without it, the group hovers over its slot. */
  hand?: Vector3;
  /** When every coin that is on its way will have arrived. */
  restsAt = 0;
  private slots: Coin[][] = SLOTS.map(() => []);
  private vanishing: VanishingCoin[] = [];
  private held: Coin[] = [];
  /** The next deal, drawn as ghost coins, and when those began to fade in. */
  private ghosts: { nextDeal: NextDeal; start: number } = { nextDeal: undefined, start: 0 };
  private isTrailing = false;
  private lastFrame = 0;

  get tiers(): number[][] {
    return this.slots.map((coins) => coins.map((coin) => coin.tier));
  }

  get nextDeal(): NextDeal {
    return this.ghosts.nextDeal;
  }

  places(slot: number): number {
    return Math.max(this.capacity, this.coins(slot).length);
  }

  restingCount(slot: number): number {
    return this.coins(slot).filter((coin) => !this.held.includes(coin)).length;
  }

  isMoving(now: number): boolean {
    return now < this.restsAt || this.isTrailing;
  }

  /** Whether the coins that an event names are drawn. A predicted move may have taken them. */
  has(slot: number, index: number, count: number, tier: number): boolean {
    const coins = this.coins(slot).slice(index, index + count);
    return index >= 0 && coins.length === count && coins.every((coin) => coin.tier === tier);
  }

  hold(slot: number, count: number, now: number): void {
    this.release(now);
    this.held = this.coins(slot).slice(-count);
    this.isTrailing = true;
    this.lastFrame = now;
  }

  /** Lets go of the held coins, which glide to wherever they now belong. */
  release(now: number): void {
    for (const coin of this.held) this.set(coin, "glide", now);
    this.held = [];
    this.hand = undefined;
  }

  fall(slot: number, tier: number, count: number, now: number): void {
    for (let made = 0; made < count; made++) {
      const coin = this.mint(slot, this.coins(slot).length, tier);
      this.set(coin, "fall", now + made * STAGGER_MS * 2);
    }
  }

  carry(
    source: number,
    index: number,
    count: number,
    target: number,
    style: Travel,
    now: number,
  ): void {
    const coins = this.coins(source).splice(index, count);
    this.coins(target).push(...coins);
    coins.forEach((coin, order) => {
      this.set(coin, style, now + order * STAGGER_MS);
    });
    this.closeGap(source, index, now);
  }

  /** Animates a merge. Returns the middle of the group, where the new coins grow from. */
  merge(slot: number, index: number, count: number, minted: number, now: number): Vector3 {
    const centre = coinCentre(slot, index + (count - 1) / 2, this.places(slot));
    const gone = this.coins(slot).splice(index, count);
    for (const coin of gone) this.vanish(coin, centre, now);
    for (let made = 0; made < minted; made++) {
      const coin = this.mint(slot, index + made, (gone[0]?.tier ?? 0) + 1);
      coin.at.copy(centre);
      this.set(coin, "grow", now + MS.vanish * 0.55);
    }
    this.closeGap(slot, index + minted, now);
    return centre;
  }

  /** Show exactly `slots`, reusing misplaced coins, so that a refusal or an undo glides back. */
  reconcile(slots: Slots, now: number): void {
    const spare = this.slots.flatMap((coins, slot) => {
      const differs = coins.findIndex((coin, index) => coin.tier !== slots[slot]?.[index]);
      return differs < 0 ? [] : coins.splice(differs);
    });
    this.slots.forEach((coins, slot) => {
      for (const tier of slots[slot]?.slice(coins.length) ?? []) {
        const home = coinCentre(slot, coins.length, this.places(slot));
        const coin = takeNearest(spare, tier, home);
        if (coin) coins.push(coin);
        const isFar = coin && coin.at.distanceTo(home) > 0.9 && !this.held.includes(coin);
        this.set(
          coin ?? this.mint(slot, coins.length, tier),
          coin ? (isFar ? "hop" : "glide") : "grow",
          now,
        );
      }
    });
    for (const coin of spare) this.vanish(coin, coin.at, now);
  }

  /** Shows `nextDeal` as ghost coins. With a time, they fade in unless they are already shown. */
  foretell(nextDeal: NextDeal, now?: number): void {
    if (`${nextDeal}` === `${this.nextDeal}`) return;
    const start = now === undefined || this.isStill || !nextDeal ? -MS.grow : now;
    this.ghosts = { nextDeal, start };
    this.restsAt = Math.max(this.restsAt, start + MS.grow);
  }

  /** Show `slots` at once, with no motion. */
  reset(slots: Slots): void {
    [this.slots, this.vanishing, this.held, this.restsAt] = [SLOTS.map(() => []), [], [], 0];
    slots.forEach((tiers, slot) => {
      for (const tier of tiers) this.mint(slot, this.coins(slot).length, tier);
    });
  }

  /** Where to draw every coin at `now`, nearer coins first. */
  poses(now: number): CoinPose[] {
    const elapsed = Math.max(0, now - this.lastFrame);
    this.lastFrame = now;
    this.isTrailing = false;
    const poses = this.slots.flatMap((coins, slot) => {
      const places = this.places(slot);
      const isAtRest = (coin?: Coin) => coin && !coin.motion && !this.held.includes(coin);
      const posed = coins.map((coin, index) => {
        const pose = restingPose(coin, coinCentre(slot, index, places), coinPitch(places));
        if (this.held.includes(coin)) this.trail(coin, pose, elapsed);
        else applyMotion(coin, pose, now);
        pose.isBuried = isAtRest(coin) && isAtRest(coins[index + 1]);
        coin.at = pose.position;
        return pose;
      });
      return posed.reverse();
    });
    this.vanishing = this.vanishing.filter((coin) => now < coin.start + MS.vanish);
    const vanishing = this.vanishing.map((coin) =>
      vanishingPose(coin, coinPitch(this.capacity), now),
    );
    return [...poses, ...this.shadows(), ...vanishing, ...this.ghostPoses(now)].filter(
      (pose) => pose.scale > 0 && pose.opacity > 0,
    );
  }

  /** Ghosts stand in front of the coins as drawn, so they follow a move before Python answers. */
  private ghostPoses(now: number): CoinPose[] {
    const { nextDeal, start } = this.ghosts;
    if (!nextDeal) return [];
    const opacity = GHOST.opacity * progress(now, start, MS.grow);
    return this.slots.flatMap((coins, slot) => {
      const places = this.places(slot);
      const tiers = stacksFor(slot, nextDeal).flatMap(({ tier, count }) => Array(count).fill(tier));
      const poses = tiers.slice(0, places - coins.length).map((tier, index) => {
        const position = coinCentre(slot, coins.length + index, places);
        return { ...GHOST, tier, position, pitch: coinPitch(places), opacity };
      });
      return poses.reverse();
    });
  }

  /** The shadow of a dragged group: dark copies just below it, which show that it is in the air. */
  private shadows(): CoinPose[] {
    if (!this.hand) return [];
    return this.held.toReversed().map((coin) => ({
      ...restingPose(coin, coin.at.clone().add(SHADOW_OFFSET), coinPitch(this.capacity)),
      ...{ scale: HELD_SCALE, glow: -1, opacity: 0.32 },
    }));
  }

  private coins(slot: number): Coin[] {
    return this.slots[slot] ?? [];
  }

  private mint(slot: number, index: number, tier: number): Coin {
    const coin = { tier, at: coinCentre(slot, index, this.places(slot)) };
    this.coins(slot).splice(index, 0, coin);
    return coin;
  }

  private set(coin: Coin, style: NonNullable<Coin["motion"]>["style"], start: number): void {
    coin.motion = this.isStill ? undefined : { style, from: coin.at.clone(), start, ms: MS[style] };
    if (coin.motion) this.restsAt = Math.max(this.restsAt, start + MS[style]);
  }

  private closeGap(slot: number, from: number, now: number): void {
    for (const coin of this.coins(slot).slice(from)) this.set(coin, "glide", now + MS.glide / 2);
  }

  private vanish(coin: Coin, toward: Vector3, start: number): void {
    if (this.isStill) return;
    this.vanishing.push({ ...coin, toward, start });
    this.restsAt = Math.max(this.restsAt, start + MS.vanish);
  }

  private trail(coin: Coin, pose: CoinPose, elapsed: number): void {
    const behind = this.held.length - 1 - this.held.indexOf(coin);
    const goal = this.hand
      ? this.hand.clone().setZ(this.hand.z - behind * pose.pitch * HELD_SCALE)
      : pose.position.add(PICKED_RISE);
    const caughtUp = this.isStill ? 1 : 1 - Math.exp(-elapsed / (TRAIL_MS + behind * 5));
    pose.position = coin.at.clone().lerp(goal, caughtUp);
    Object.assign(pose, { scale: HELD_SCALE, glow: 0.07 });
    this.isTrailing ||= pose.position.distanceTo(goal) > 0.004;
  }
}

function restingPose({ tier }: Coin, position: Vector3, pitch: number): CoinPose {
  return { tier, position, pitch, scale: 1, glow: 0, opacity: 1 };
}

function applyMotion(coin: Coin, pose: CoinPose, now: number): void {
  if (!coin.motion) return;
  const { style, from, start, ms } = coin.motion;
  const t = progress(now, start, ms);
  if (t === 1) {
    coin.motion = undefined;
  } else if (style === "fall") {
    pose.position.y += FALL_HEIGHT * fallHeight(t);
    pose.opacity = Math.min(1, t * 5);
  } else if (style === "grow") {
    pose.position.lerpVectors(from, pose.position.clone(), easeInOut(t));
    Object.assign(pose, { scale: t > 0 ? overshoot(t) : 0, glow: 0.5 * (1 - t) });
  } else {
    const along = style === "glide" ? easeOut(t) : easeInOut(t);
    const arc = Math.sin(Math.PI * t);
    pose.position.lerpVectors(from, pose.position.clone(), along).y += ARC_HEIGHT[style] * arc;
    if (style === "fly") Object.assign(pose, { scale: 1 + 0.18 * arc, glow: 0.2 * arc });
  }
}

function vanishingPose(coin: VanishingCoin, pitch: number, now: number): CoinPose {
  const t = progress(now, coin.start, MS.vanish);
  const position = coin.at.clone().lerp(coin.toward, easeInOut(t));
  position.y += 0.25 * t;
  const fade = { scale: 1 - 0.75 * t ** 2, glow: 0.6 * t, opacity: 0.999 - t ** 3 };
  return { ...restingPose(coin, position, pitch), ...fade };
}

function takeNearest(coins: Coin[], tier: number, to: Vector3): Coin | undefined {
  const [nearest] = coins
    .filter((coin) => coin.tier === tier)
    .sort((a, b) => a.at.distanceTo(to) - b.at.distanceTo(to));
  if (nearest) coins.splice(coins.indexOf(nearest), 1);
  return nearest;
}
