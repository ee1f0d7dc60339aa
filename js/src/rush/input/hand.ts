// The coins that the player has lifted, whether by pointer or by keyboard.
import type { Light } from "../motion/wells";
import { type Point, SLOTS, slotCentre } from "../scene/layout";
import type { Stage } from "../stage";
import type { BoardLink, Intent } from "../state";
import { chainLength, type Obstacle, obstacleTo, obstacleToLifting } from "./moves";
import { frontGroup, mayStack, room } from "./prediction";

/** Above the coins of the highest row, so that a dragged group passes over them all. */
const CARRY_LEVEL = slotCentre(SLOTS.length - 1).y + 0.95;

export interface HandListener {
  send(intent: Intent): boolean;
  onLifted(slot: number): void;
  onDropped(): void;
  onBlocked(obstacle: Obstacle): void;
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
    const { over, timeline, run, bare, puzzle } = this.link.state;
    if (bare && !bare.canPlay) return false;
    if (puzzle?.outcome === "solve") return false;
    return !over && !run?.outcome && !timeline && this.link.health !== "gone";
  }

  lift(slot: number): boolean {
    if (!this.canPlay) return false;
    const { director, rolls } = this.stage;
    const now = this.stage.begin();
    director.finish(now);
    const obstacle = obstacleToLifting(this.link.state, slot);
    const group = frontGroup(rolls.tiers[slot]);
    if (obstacle && this.isStateCurrent) {
      this.listener.onBlocked(obstacle);
      return false;
    }
    if (!group) return false;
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
    const obstacle = obstacleTo(this.link.state, source, target);
    if (obstacle && this.isStateCurrent) {
      this.listener.onBlocked(obstacle);
      return;
    }
    const [from = [], to] = [rolls.tiers[source], rolls.tiers[target]];
    const looksLegal = this.looksLegal(source, target);
    if (!this.listener.send({ kind: "move", source, target }) || !looksLegal) return;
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
    if (this.source === undefined || target === undefined || !this.isStateCurrent) return 0;
    return chainLength(this.link.state, this.source, target);
  }

  /** Whether a special rule keeps the lifted coins out of `target`, as far as Python has said. */
  isBarredFrom(target: number | undefined): boolean {
    if (this.source === undefined || target === undefined || !this.isStateCurrent) return false;
    return obstacleTo(this.link.state, this.source, target)?.reason === "barred";
  }

  /** False while an intent is unanswered. It may change what is legal, so then Python decides. */
  private get isStateCurrent(): boolean {
    return this.link.pending.length === 0;
  }

  /** Whether to draw a move as possible. While the state is behind, the coins as drawn decide. */
  private looksLegal(source: number, target: number): boolean {
    const { state } = this.link;
    const { tiers, capacity } = this.stage.rolls;
    if (source === target) return false;
    if (this.isStateCurrent) return !obstacleTo(state, source, target);
    const hasRoom = target < state.unlocked && room(tiers[target], capacity) > 0;
    return hasRoom && mayStack(state, tiers[source], tiers[target]);
  }

  /** Lights the slots that the lifted coins can go to, and tells the listener. */
  private changed(): void {
    const { source } = this;
    const light = (slot: number): [number, Light] => {
      const gold = this.chainAt(slot) > 0 ? 1 : 0;
      return [slot, { lit: slot === this.target ? 1 : 0.38 + 0.25 * gold, gold }];
    };
    this.stage.begin();
    this.stage.wells.lights = new Map(
      source === undefined ? [] : SLOTS.filter((slot) => this.looksLegal(source, slot)).map(light),
    );
    this.listener.onChange();
  }
}
