// What celebrates a merge: sparks, floating points and the chain's multiplier.
import type { Vector3 } from "three";
import { element } from "../kit/dom";
import type { BoardWords } from "../words";
import type { Point } from "./scene/layout";
import type { Stage } from "./stage";
import type { Merged } from "./state";

const FLOAT_MS = 1150;

/** A slot, or one of two places over the whole tray. */
type Place = number | "banner" | "moves";

export class Effects {
  /** The floating texts. Each slot has one at most, or a bot's merges would bury the coins. */
  private readonly floats = new Map<Place, HTMLElement>();

  constructor(private readonly stage: Stage) {}

  merged(event: Merged, centre: Vector3, time: number, words: BoardWords): void {
    const { viewpoint, sparks, rolls, coinStyle } = this.stage;
    const at = viewpoint.toScreen(centre);
    const unit = viewpoint.slotBox(event.slot).width;
    if (!rolls.isStill)
      sparks.burst(at, unit, coinStyle.palette[event.tier - 1] ?? "#ffffff", event.step, time);
    const parts = [element("span", {}, `+${words.number(event.points)}`)];
    if (event.step > 1) parts.unshift(element("b", {}, words.chainBonus(event.multiplier)));
    if (event.refund) parts.push(element("i", {}, words.turn.refunded(event.refund)));
    const x = Math.min(Math.max(at.x, unit), viewpoint.width - unit);
    this.float({ x, y: Math.max(at.y - unit * 0.5, unit) }, event.slot, parts);
  }

  banner(text: string): void {
    const { width, height } = this.stage.viewpoint;
    this.float({ x: width / 2, y: height * 0.22 }, "banner", [text]);
  }

  extraMoves(text: string): void {
    const { width, height } = this.stage.viewpoint;
    this.float({ x: width / 2, y: height * 0.42 }, "moves", [element("i", {}, text)]);
  }

  clear(): void {
    for (const float of this.floats.values()) float.remove();
  }

  private float({ x, y }: Point, place: Place, parts: (Node | string)[]): void {
    if (!this.stage.isVisible) return;
    const kind = typeof place === "number" ? "points" : place;
    const style = `left: ${x}px; top: ${y}px; animation-duration: ${FLOAT_MS}ms`;
    const attributes = { class: "coinrush-float", "data-kind": kind, "aria-hidden": "true", style };
    const float = element("div", attributes, ...parts);
    this.floats.get(place)?.remove();
    this.floats.set(place, float);
    this.stage.el.append(float);
    setTimeout(() => float.remove(), FLOAT_MS);
  }
}
