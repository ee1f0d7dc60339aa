// The plastic: three stepped rows, a well in each slot, and a padlock in each locked one.
import {
  BufferGeometry,
  CircleGeometry,
  Float32BufferAttribute,
  Mesh,
  PlaneGeometry,
  ShaderMaterial,
  ShapeUtils,
  TorusGeometry,
  Vector2,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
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

/** A rectangle with round corners, and its centre. */
interface Rounded {
  width: number;
  length: number;
  radius: number;
  x?: number;
  y?: number;
}

/** The points around a shape, each with the direction that leads out of it there. */
function outlineOf({ width, length, radius, x = 0, y = 0 }: Rounded, steps = 4) {
  return [0, 1, 2, 3].flatMap((corner) => {
    const centre = new Vector2(
      x + (corner % 3 === 0 ? 1 : -1) * (width / 2 - radius),
      y + (corner < 2 ? 1 : -1) * (length / 2 - radius),
    );
    return Array.from({ length: steps + 1 }, (_, step) => {
      const angle = ((corner + step / steps) * Math.PI) / 2;
      const outward = new Vector2(Math.cos(angle), Math.sin(angle));
      return { point: centre.clone().addScaledVector(outward, radius), outward };
    });
  });
}

/**
 * A slab that hangs from z = 0, with its upper edges rounded. Its underside and the walls of its
 * holes never show, so it has none. Three.js's own extrusion would delay the first frame.
 */
function slab(shape: Rounded, holes: Rounded[], depth: number, bevel: number): BufferGeometry {
  const [positions, normals, triangles]: [number[], number[], number[]] = [[], [], []];
  const rims = [shape, ...holes].map((edge) => {
    const [outline, side] = [outlineOf(edge), edge === shape ? 1 : -1];
    const rings = [0, 1, 2].map((eighths) => ({ tilt: (eighths * Math.PI) / 4, drop: 0 }));
    if (edge === shape) rings.push({ tilt: Math.PI / 2, drop: depth - bevel });
    const first = positions.length / 3;
    rings.forEach(({ tilt, drop }, ring) => {
      const [out, up] = [Math.sin(tilt), Math.cos(tilt)];
      outline.forEach(({ point, outward }, corner) => {
        const { x, y } = point.clone().addScaledVector(outward, side * bevel * (out - 1));
        const here = positions.push(x, y, bevel * (up - 1) - drop) / 3 - 1;
        normals.push(side * out * outward.x, side * out * outward.y, up);
        if (ring === 0) return;
        const next = here - corner + ((corner + 1) % outline.length);
        const [from, to] = side > 0 ? [here, next] : [next, here];
        const above = outline.length;
        triangles.push(from - above, from, to, from - above, to, to - above);
      });
    });
    return outline.map(({ point, outward }, corner) => ({
      point: point.clone().addScaledVector(outward, -side * bevel),
      index: first + corner,
    }));
  });
  const [contour = [], ...cutOut] = rims.map((rim) => rim.map(({ point }) => point));
  const indices = rims.flat().map(({ index }) => index);
  for (const corner of ShapeUtils.triangulateShape(contour, cutOut).flat()) {
    triangles.push(indices[corner] ?? 0);
  }
  return new BufferGeometry()
    .setIndex(triangles)
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("normal", new Float32BufferAttribute(normals, 3));
}

function bodyShape(): BufferGeometry {
  const shift = (layout.BACK_WALL - layout.LIP) / 2;
  const deck = { width: layout.TRAY_WIDTH, length: ROW_LENGTH + 0.06, radius: 0.16, y: shift };
  const hole = { width: WELL.width - BEVEL, length: WELL.length - BEVEL, radius: CORNER };
  const holes = SLOTS.slice(0, COLUMNS).map((slot) => ({ ...hole, x: slotCentre(slot).x }));
  const rows = SLOTS.filter((slot) => slot % COLUMNS === 0).map((slot) => {
    const { y, z } = slotCentre(slot);
    return slab(deck, holes, y + layout.TRAY_HEIGHT - BEVEL / 2, BEVEL)
      .rotateX(-Math.PI / 2)
      .translate(0, y, z);
  });
  return mergeGeometries(rows);
}

/** A trough: the opening's outline, narrowing on a curve as it sinks. */
function wellShape(): BufferGeometry {
  const outline = outlineOf({ ...WELL, radius: CORNER }, 3);
  const rings = 5;
  const positions: number[] = [];
  const triangles: number[] = [];
  for (let ring = 0; ring <= rings; ring++) {
    const angle = ((ring / rings) * Math.PI) / 2;
    outline.forEach(({ point: { x, y } }, corner) => {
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
    [slab({ width: 0.42, length: 0.34, radius: 0.07 }, [], 0.12, 0.025), 1],
    [new TorusGeometry(0.125, 0.036, 5, 12).scale(1, 1.3, 1).translate(0, 0.19, -0.07), 0.9],
    [new CircleGeometry(0.045, 10).translate(0, 0.035, 0.005), 0.3],
    [new PlaneGeometry(0.04, 0.11).translate(0, -0.035, 0.005), 0.3],
  ];
  const toned = parts.map(([shape, brightness]) => {
    const tones = new Array(shape.getAttribute("position").count).fill(brightness);
    return shape.deleteAttribute("uv").setAttribute("tone", new Float32BufferAttribute(tones, 1));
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
