// The plastic: three stepped rows, a well in each slot, and a padlock in each locked one.
import {
  BufferGeometry,
  CircleGeometry,
  ExtrudeGeometry,
  Float32BufferAttribute,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  Shape,
  TorusGeometry,
  Vector2,
  Vector3,
} from "three";
import { mergeGeometries, toCreasedNormals } from "three/addons/utils/BufferGeometryUtils.js";
import { Instances } from "./instances";
import * as layout from "./layout";
import { bodyShader, padlockShader, wellShader } from "./plastic";

const { WELL, SLOTS, COLUMNS, ROW_LENGTH, slotCentre } = layout;
const BEVEL = 0.028;
const CORNER = 0.17;

export interface WellPose {
  /** 1 is locked and 0 open; in between, the padlock is fading. */
  locked: number;
  /** How brightly the well is lit as a possible target, from 0 to 1. */
  lit: number;
  /** 1 turns that light gold: a merge, or a slot that has just opened. */
  gold: number;
  /** How many coins rest in the well and cast a shadow, out of `places`. */
  coins: number;
  places: number;
}

function roundedOutline(width: number, length: number, radius: number, steps = 4): Vector2[] {
  return [0, 1, 2, 3].flatMap((corner) => {
    const x = (corner % 3 === 0 ? 1 : -1) * (width / 2 - radius);
    const y = (corner < 2 ? 1 : -1) * (length / 2 - radius);
    return Array.from({ length: steps + 1 }, (_, step) => {
      const angle = ((corner + step / steps) * Math.PI) / 2;
      return new Vector2(x + Math.cos(angle) * radius, y + Math.sin(angle) * radius);
    });
  });
}

function slab(shape: Shape, depth: number, bevel: number): BufferGeometry {
  const options = { depth, bevelSize: bevel, bevelThickness: bevel, bevelOffset: -bevel };
  return new ExtrudeGeometry(shape, { ...options, bevelSegments: 2 }).translate(
    0,
    0,
    -depth - bevel,
  );
}

function bodyShape(): BufferGeometry {
  const shift = (layout.LIP - layout.BACK_WALL) / 2;
  const outline = roundedOutline(layout.TRAY_WIDTH, ROW_LENGTH + 0.06, 0.16);
  const deck = new Shape(outline.map((point) => point.setY(point.y - shift)));
  const holes = SLOTS.slice(0, COLUMNS).map((slot) => {
    const hole = roundedOutline(WELL.width - BEVEL, WELL.length - BEVEL, CORNER);
    return new Shape(hole.map((point) => point.setX(point.x + slotCentre(slot).x)));
  });
  deck.holes.push(...holes);
  const rows = SLOTS.filter((slot) => slot % COLUMNS === 0).map((slot) => {
    const { y, z } = slotCentre(slot);
    return slab(deck, y + layout.TRAY_HEIGHT - 2 * BEVEL, BEVEL)
      .rotateX(-Math.PI / 2)
      .translate(0, y, z);
  });
  return toCreasedNormals(mergeGeometries(rows), 0.5);
}

/** A trough: the opening's outline, narrowing on a curve as it sinks. */
function wellShape(): BufferGeometry {
  const outline = roundedOutline(WELL.width, WELL.length, CORNER, 3);
  const rings = 5;
  const positions: number[] = [];
  const triangles: number[] = [];
  for (let ring = 0; ring <= rings; ring++) {
    const angle = ((ring / rings) * Math.PI) / 2;
    outline.forEach(({ x, y }, corner) => {
      const sink = Math.sin(angle);
      positions.push(x * Math.cos(angle), -BEVEL - WELL.depth * sink, -y * (1 - 0.1 * sink));
      const [here, next] = [corner, (corner + 1) % outline.length].map(
        (at) => at + ring * outline.length,
      ) as [number, number];
      const above = outline.length;
      if (ring > 0) triangles.push(here - above, next - above, next, here - above, next, here);
    });
  }
  const shape = new BufferGeometry().setIndex(triangles);
  shape.setAttribute("position", new Float32BufferAttribute(positions, 3)).computeVertexNormals();
  return shape;
}

function padlockShape(): BufferGeometry {
  const parts: [BufferGeometry, brightness: number][] = [
    [slab(new Shape(roundedOutline(0.42, 0.34, 0.07, 3)), 0.08, 0.025), 1],
    [new TorusGeometry(0.125, 0.036, 5, 12).scale(1, 1.3, 1).translate(0, 0.19, -0.07), 0.9],
    [new CircleGeometry(0.045, 10).translate(0, 0.035, 0.005), 0.3],
    [new PlaneGeometry(0.04, 0.11).translate(0, -0.035, 0.005), 0.3],
  ];
  const toned = parts.map(([part, brightness]) => {
    const shape = part.index ? part.toNonIndexed() : part;
    const tones = new Array(shape.getAttribute("position").count).fill(brightness);
    return shape.setAttribute("tone", new Float32BufferAttribute(tones, 1));
  });
  return mergeGeometries(toned).rotateX(-0.7);
}

let shapes: Record<"body" | "well" | "padlock", BufferGeometry> | undefined;

export class Tray {
  private readonly wells: Instances;
  private readonly padlocks: Instances;
  readonly meshes: Mesh<BufferGeometry, ShaderMaterial>[];

  constructor() {
    shapes ??= { body: bodyShape(), well: wellShape(), padlock: padlockShape() };
    const body = new Mesh(shapes.body.clone(), new ShaderMaterial(bodyShader));
    body.renderOrder = 2;
    this.wells = new Instances(
      shapes.well.clone(),
      new ShaderMaterial(wellShader),
      SLOTS.length,
      1,
    );
    const fading = new ShaderMaterial({ ...padlockShader, transparent: true });
    this.padlocks = new Instances(shapes.padlock.clone(), fading, SLOTS.length, -1);
    this.meshes = [body, this.wells.mesh, this.padlocks.mesh];
  }

  show(poses: readonly WellPose[]): void {
    this.wells.clear();
    this.padlocks.clear();
    poses.forEach(({ locked, lit, gold, coins, places }, slot) => {
      const shadowEnd = coins > 0 ? layout.coinOffset(coins - 1, places) : -WELL.length;
      this.wells.add(slotCentre(slot), shadowEnd, [locked, lit, gold, 0]);
      if (locked === 0) return;
      const opening = 1 - locked;
      const centre = slotCentre(slot).add(new Vector3(0, 0.05 + opening * 0.7, 0.08));
      this.padlocks.add(centre, 1 + opening * 0.5, [locked, 0, 0, 0]);
    });
  }
}
