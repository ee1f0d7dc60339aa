// The coins that the player has lifted, whether by pointer or by keyboard.
import type { Light } from "./motion/wells";
import { frontGroup, predictMovesLeft, room } from "./prediction";
import { type Point, SLOTS, slotCentre } from "./scene/layout";
import type { Stage } from "./stage";
import type { BoardLink, Intent } from "./state";

/** Above the coins of the highest row, so that a dragged group passes over them all. */
const CARRY_LEVEL = slotCentre(SLOTS.length - 1).y + 0.95;

export type Obstacle = "locked" | "full" | "empty" | "noMoves";

export interface HandListener {
  send(intent: Intent): boolean;
  onLifted(slot: number): void;
  onDropped(): void;
  onBlocked(obstacle: Obstacle, slot: number): void;
  onChange(): void;
}

export class Hand {
  source?: number;
  target?: number;

  constructor(
    private readonly stage: Stage,
    private readonly link: BoardLink,
    private readonly listener: HandListener,
  ) {}

  get canPlay(): boolean {
    const { over, timeline, run, bare } = this.link.state;
    if (bare && !bare.canPlay) return false;
    return !over && !run?.outcome && !timeline && this.link.health !== "gone";
  }

  lift(slot: number): boolean {
    if (!this.canPlay) return false;
    if (predictMovesLeft(this.link.state, this.link.pending) === 0) {
      this.listener.onBlocked("noMoves", slot);
      return false;
    }
    const { director, rolls } = this.stage;
    const now = this.stage.begin();
    director.finish(now);
    const group = frontGroup(rolls.tiers[slot]);
    if (!group) {
      this.listener.onBlocked(slot < this.link.state.unlocked ? "empty" : "locked", slot);
      return false;
    }
    [this.source, this.target] = [slot, undefined];
    rolls.hold(slot, group.count, now);
    this.listener.onLifted(slot);
    this.changed();
    return true;
  }

  dragTo(point: Point): void {
    if (this.source === undefined) return;
    const { rolls, viewpoint } = this.stage;
    this.stage.begin();
    rolls.hand = viewpoint.atLevel(point, CARRY_LEVEL);
    this.aim(viewpoint.slotAt(point));
  }

  aim(slot: number | undefined): void {
    if (this.source === undefined || slot === this.target) return;
    this.target = slot;
    this.changed();
  }

  drop(target: number | undefined): void {
    const { director, rolls } = this.stage;
    const now = this.stage.begin();
    director.finish(now);
    const { source } = this;
    if (source === undefined) return;
    const style = rolls.hand ? "glide" : "hop";
    this.cancel();
    if (target === undefined || target === source) return;
    const obstacle = this.obstacleAt(target);
    // An unanswered action may yet clear a slot that looks full, so then Python decides.
    if (obstacle && this.link.pending.length === 0) {
      this.listener.onBlocked(obstacle, target);
      return;
    }
    const [from = [], to] = [rolls.tiers[source], rolls.tiers[target]];
    if (!this.listener.send({ kind: "move", source, target }) || obstacle) return;
    const count = Math.min(frontGroup(from)?.count ?? 0, room(to, rolls.capacity));
    rolls.carry(source, from.length - count, count, target, style, now);
    this.listener.onDropped();
  }

  cancel(): void {
    if (this.source === undefined) return;
    this.stage.rolls.release(this.stage.begin());
    this.source = this.target = undefined;
    this.changed();
  }

  /** Call when the coins have changed during a drag, to hold those now at the slot's front. */
  holdFrontAgain(): void {
    if (this.source === undefined) return;
    const { rolls } = this.stage;
    const group = frontGroup(rolls.tiers[this.source]);
    if (!group || !this.canPlay) {
      this.cancel();
      return;
    }
    const { hand } = rolls;
    rolls.hold(this.source, group.count, this.stage.begin());
    rolls.hand = hand;
    this.changed();
  }

  /** How many merges in a row a drop on `target` would set off, as far as Python has said. */
  chainAt(target: number | undefined): number {
    if (this.source === undefined || target === undefined || this.link.pending.length > 0) return 0;
    return Number.parseInt(this.link.state.chains[this.source]?.[target] ?? "0", 16);
  }

  private obstacleAt(slot: number): Obstacle | undefined {
    const { rolls } = this.stage;
    if (slot >= this.link.state.unlocked) return "locked";
    return room(rolls.tiers[slot], rolls.capacity) > 0 ? undefined : "full";
  }

  private changed(): void {
    const isOpen = (slot: number) => slot !== this.source && !this.obstacleAt(slot);
    const light = (slot: number): [number, Light] => {
      const gold = this.chainAt(slot) > 0 ? 1 : 0;
      return [slot, { lit: slot === this.target ? 1 : 0.38 + 0.25 * gold, gold }];
    };
    this.stage.begin();
    this.stage.wells.lights = new Map(
      this.source === undefined ? [] : SLOTS.filter(isOpen).map(light),
    );
    this.listener.onChange();
  }
}
