import { Vector3 } from "three";
import { describe, expect, test } from "vitest";
import {
  COIN_LEAN,
  COIN_RADIUS,
  COLUMNS,
  coinCentre,
  SLOTS,
  Viewpoint,
} from "../src/rush/scene/layout";
import { DIGIT_HEIGHT, INLAYS } from "../src/rush/scene/metal";

const UP_THE_FACE = new Vector3(0, Math.cos(COIN_LEAN), -Math.sin(COIN_LEAN));

// The stage's size in a widget of each width, and the least height of a digit there.
describe.each([
  [720, new Viewpoint(489, 536), 16],
  [360, new Viewpoint(344, 403), 11],
])("at %i px", (_width, viewpoint, leastDigit) => {
  const onFace = (slot: number, index: number, radii: number) =>
    viewpoint.toScreen(
      coinCentre(slot, index, 15).addScaledVector(UP_THE_FACE, radii * COIN_RADIUS),
    );

  test("the furthest digit can be read", () => {
    const height = onFace(12, 0, -DIGIT_HEIGHT).y - onFace(12, 0, DIGIT_HEIGHT).y;
    expect(height).toBeGreaterThanOrEqual(leastDigit);
  });

  test("with every slot full, no row hides a coin of another or leaves the stage", () => {
    const top = (slot: number) => onFace(slot, -1, 1).y;
    for (const slot of SLOTS.slice(COLUMNS)) {
      expect(onFace(slot, 14, -1).y).toBeLessThan(top(slot - COLUMNS));
      expect(top(slot)).toBeGreaterThan(0);
    }
  });

  test("a pointer on any coin, or on a label, picks its slot", () => {
    for (const slot of SLOTS) {
      const points = [onFace(slot, 0, 0.7), onFace(slot, 14, 0), viewpoint.lipCentre(slot)];
      expect(points.map((point) => viewpoint.slotAt(point))).toEqual([slot, slot, slot]);
    }
    expect(viewpoint.slotAt({ x: 1, y: 1 })).toBeUndefined();
  });
});

test("every tier's edge has marks of its own", () => {
  expect(new Set(INLAYS.map(String)).size).toBe(10);
});
