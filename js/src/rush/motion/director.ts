// Plays Python's events one after another, by the clock, and ends on exactly the state it sent.
import type { Vector3 } from "three";
import type { GameEvent, Merged, NextDeal, Slots } from "../state";
import { MS, type Rolls } from "./rolls";
import type { Wells } from "./wells";

/** Called in step with the coins' motion, for sound, sparks and the HUD. */
export interface DirectorListener {
  onDealt(count: number): void;
  onMovesSaved(count: number): void;
  onLanded(): void;
  onMerged(event: Merged, centre: Vector3, time: number): void;
  onLevel(level: number): void;
  onUnlocked(): void;
  /** All events have been played, and the tray shows the destination. */
  onSettled(): void;
}

export interface Position {
  slots: Slots;
  unlocked: number;
  nextDeal?: NextDeal;
}

const BETWEEN_STACKS_MS = 70;
const AFTER_SHUFFLE_MS = 250;
const SHUFFLE_SOUNDS_LIKE_COINS = 6;

export class Director {
  private queue: GameEvent[] = [];
  private nextAt?: number;
  private destination: Position = { slots: [], unlocked: 0 };

  constructor(
    private readonly rolls: Rolls,
    private readonly wells: Wells,
    private readonly listener: DirectorListener,
  ) {}

  get isPlaying(): boolean {
    return this.nextAt !== undefined;
  }

  /** Shows another position at once, with no animation. */
  cut(destination: Position): void {
    [this.queue, this.nextAt, this.destination] = [[], undefined, destination];
    this.rolls.reset(destination.slots);
    this.rolls.foretell(destination.nextDeal);
    this.wells.unlock(destination.unlocked);
  }

  /** Play `events`, and end on `destination`. New events skip those still to be played. */
  play(events: readonly GameEvent[], destination: Position, now: number): void {
    if (events.length > 0) {
      this.finish(now);
      this.queue = [...events];
      // A merge waits for the dropped group to land.
      this.nextAt =
        events[0]?.kind === "Merged" ? clamp(this.rolls.restsAt, now, now + MS.hop) : now;
    }
    this.destination = destination;
    if (this.isPlaying) this.advance(now);
    else this.settle(now);
  }

  finish(now: number): void {
    if (this.isPlaying) this.settle(now);
  }

  advance(now: number): void {
    while (this.nextAt !== undefined && this.nextAt <= now) {
      const event = this.queue.shift();
      if (!event) {
        this.settle(now);
        return;
      }
      const ms = this.perform(event, this.nextAt);
      this.nextAt += this.rolls.isStill ? 0 : ms;
    }
  }

  private settle(now: number): void {
    [this.queue, this.nextAt] = [[], undefined];
    this.rolls.reconcile(this.destination.slots, now);
    this.rolls.foretell(this.destination.nextDeal, now);
    this.wells.unlock(this.destination.unlocked, this.rolls.isStill ? undefined : now);
    this.listener.onSettled();
  }

  /** Starts one event's animation. Returns how long to wait before the next. */
  private perform(event: GameEvent, time: number): number {
    const { rolls, listener } = this;
    switch (event.kind) {
      case "DealStarted":
        rolls.foretell(undefined);
        if (event.saved) listener.onMovesSaved(event.saved);
        return 0;
      case "Dealt":
        rolls.fall(event.slot, event.tier, event.count, time);
        listener.onDealt(event.count);
        return this.queue[0]?.kind === "Dealt" ? BETWEEN_STACKS_MS : MS.fall;
      case "Moved":
      case "Flew": {
        const { source, target, count, tier } = event;
        const style = event.kind === "Flew" ? "fly" : "hop";
        const index = "index" in event ? event.index : (rolls.tiers[source]?.length ?? 0) - count;
        if (rolls.has(source, index, count, tier))
          rolls.carry(source, index, count, target, style, time);
        if (event.kind === "Moved") listener.onLanded();
        return MS[style];
      }
      case "Merged": {
        const { slot, index, count, tier, minted } = event;
        const isShown = rolls.has(slot, index, count, tier);
        const centre = rolls.merge(slot, index, isShown ? count : 0, isShown ? minted : 0, time);
        listener.onMerged(event, centre, time);
        return MS.vanish * 0.55 + MS.grow;
      }
      case "Shuffled":
        rolls.reconcile(event.slots, time);
        listener.onDealt(SHUFFLE_SOUNDS_LIKE_COINS);
        return MS.hop + AFTER_SHUFFLE_MS;
      case "LeveledUp":
        listener.onLevel(event.level);
        return 0;
      case "UnlockedChanged":
        this.wells.unlock(event.unlocked, rolls.isStill ? undefined : time);
        listener.onUnlocked();
        return 0;
      default:
        return 0;
    }
  }
}

function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}
