// The tray's measurements, in its own frame: x to the right, y up from it, z toward the player.
import { MathUtils, PerspectiveCamera, Plane, Raycaster, Vector2, Vector3 } from "three";

export const COLUMNS = 5;
export const ROWS = 3;
export const SLOTS = Array.from({ length: COLUMNS * ROWS }, (_, slot) => slot);

export const SLOT_PITCH = 0.96;
export const WELL = { width: 0.85, length: 1.82, depth: 0.36 };
/** The strip in front of a well, which carries its label. */
export const LIP = 0.33;
export const BACK_WALL = 0.09;
export const ROW_LENGTH = BACK_WALL + WELL.length + LIP;
export const ROW_RISE = 0.3;
export const TRAY_WIDTH = COLUMNS * SLOT_PITCH + 0.16;
export const TRAY_HEIGHT = 0.42;

export const COIN_RADIUS = 0.385;
/** Coins lean back on each other, which turns their faces toward the player. */
export const COIN_LEAN = MathUtils.degToRad(23);
const COIN_HEIGHT = 0.05;
const ROLL_START = -WELL.length / 2 + 0.14;
const ROLL_LENGTH = WELL.length - 0.5;

const CAMERA_LOOKS_DOWN = 30;
const TRAY_LEANS_FORWARD = 23;
const CAMERA_DISTANCE = 23;

export interface Point {
  x: number;
  y: number;
}

/** The middle of a well's opening. */
export function slotCentre(slot: number): Vector3 {
  const row = Math.floor(slot / COLUMNS);
  const x = ((slot % COLUMNS) - (COLUMNS - 1) / 2) * SLOT_PITCH;
  return new Vector3(x, row * ROW_RISE, -row * ROW_LENGTH);
}

/** A coin's thickness, such that `places` of them fill a well. */
export function coinPitch(places: number): number {
  return ROLL_LENGTH / places;
}

/** How far along its well the face of the coin at `index` stands. */
export function coinOffset(index: number, places: number): number {
  return ROLL_START + (index + 1) * coinPitch(places);
}

/** The middle of a resting coin's face. */
export function coinCentre(slot: number, index: number, places: number): Vector3 {
  return slotCentre(slot).add(new Vector3(0, COIN_HEIGHT, coinOffset(index, places)));
}

/** The corners of the tray's outline as the player sees it, clockwise from the far left. */
export function trayOutline(): Vector3[] {
  const half = TRAY_WIDTH / 2;
  const far = slotCentre(SLOTS.length - 1);
  const [back, front] = [far.z - WELL.length / 2 - BACK_WALL, WELL.length / 2 + LIP];
  return [
    new Vector3(-half, far.y, back),
    new Vector3(half, far.y, back),
    new Vector3(half, -TRAY_HEIGHT, front),
    new Vector3(-half, -TRAY_HEIGHT, front),
  ];
}

/** The fixed camera, framed for a stage of a given size in CSS pixels. */
export class Viewpoint {
  readonly camera = new PerspectiveCamera(16, 1, CAMERA_DISTANCE - 9, CAMERA_DISTANCE + 6);
  private readonly raycaster = new Raycaster();

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    const { camera } = this;
    const middle = slotCentre(7);
    const elevation = MathUtils.degToRad(CAMERA_LOOKS_DOWN + TRAY_LEANS_FORWARD);
    camera.position.setFromSphericalCoords(CAMERA_DISTANCE, Math.PI / 2 - elevation, 0).add(middle);
    camera.lookAt(middle);
    camera.updateMatrixWorld();

    // Crop the picture to the tray, with headroom for the far coins and their lift.
    const corners = trayOutline().map((corner) => corner.project(camera));
    const right = Math.max(...corners.map(({ x }) => x)) * 1.04;
    const top = Math.max(...corners.map(({ y }) => y)) + 0.1;
    const bottom = Math.min(...corners.map(({ y }) => y)) - 0.04;
    const full = 2 * Math.min(width / (2 * right), height / (top - bottom));
    const centre = (full * (1 - (top + bottom) / 2)) / 2;
    camera.setViewOffset(full, full, (full - width) / 2, centre - height / 2, width, height);
  }

  toScreen(position: Vector3): Point {
    const { x, y } = position.clone().project(this.camera);
    return { x: ((x + 1) / 2) * this.width, y: ((1 - y) / 2) * this.height };
  }

  /** Where the ray through a pixel meets the level `y`. */
  atLevel(point: Point, y: number): Vector3 {
    const device = new Vector2((point.x / this.width) * 2 - 1, 1 - (point.y / this.height) * 2);
    this.raycaster.setFromCamera(device, this.camera);
    const hit = new Vector3();
    this.raycaster.ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -y), hit);
    return hit;
  }

  /** The slot at a point. Nearer rows win, as their coins stand in front of the row behind. */
  slotAt(point: Point): number | undefined {
    return SLOTS.find((slot) => {
      const centre = slotCentre(slot);
      const { x, z } = this.atLevel(point, centre.y).sub(centre);
      return Math.abs(x) <= SLOT_PITCH / 2 && z >= CELL_BACK && z <= CELL_FRONT;
    });
  }

  /** The rectangle that a slot, its coins and its lip cover. */
  slotBox(slot: number): { left: number; top: number; width: number; height: number } {
    const at = (x: number, z: number) => this.toScreen(slotCentre(slot).add(new Vector3(x, 0, z)));
    const [left, right] = [at(-SLOT_PITCH / 2, 0).x, at(SLOT_PITCH / 2, 0).x];
    const [top, bottom] = [at(0, CELL_BACK).y, at(0, CELL_FRONT).y];
    return { left, top, width: right - left, height: bottom - top };
  }

  lipCentre(slot: number): Point {
    return this.toScreen(slotCentre(slot).add(new Vector3(0, 0, (WELL.length + LIP) / 2)));
  }
}

const CELL_FRONT = WELL.length / 2 + LIP;
// Far enough back to meet the next row's lip on screen, so that no pixel falls between rows.
const CELL_BACK = -WELL.length / 2 - BACK_WALL - ROW_RISE * 0.9;
