// A level's field of things (the dots and squares), and how they are drawn at any scale.
import { FIELD, type FieldData, type Look, type Place } from "./state";

const BYTES_PER_THING = 5;
const STEPS_PER_UNIT = 64;
const HALO_RADII = 4.5;
/** Half the side of a square that has the area of a dot of radius 1. */
const HALF_SIDE = Math.sqrt(Math.PI) / 2;

interface Thing {
  x: number;
  y: number;
  look: Look;
}

type Pen = CanvasRenderingContext2D;

export class Field {
  readonly blinking: Thing[];
  private readonly steady: Thing[];

  constructor(readonly data: FieldData) {
    const bytes = new DataView(Uint8Array.from(atob(data.things), (it) => it.charCodeAt(0)).buffer);
    const things = Array.from({ length: bytes.byteLength / BYTES_PER_THING }, (_, index) => {
      const at = index * BYTES_PER_THING;
      return {
        x: bytes.getUint16(at, true) / STEPS_PER_UNIT,
        y: bytes.getUint16(at + 2, true) / STEPS_PER_UNIT,
        look: data.looks[bytes.getUint8(at + 4)] as Look,
      };
    });
    this.steady = things.filter(({ look }) => look.blink === null);
    this.blinking = things.filter(({ look }) => look.blink !== null);
  }

  /** Draw the backdrop and the things that don't blink, at least as far as `reach` from a place. */
  drawAround(pen: Pen, [x, y]: Place, reach: number, scale: number): void {
    pen.fillStyle = this.data.backdrop;
    pen.fillRect(x - reach, y - reach, 2 * reach, 2 * reach);
    const far = reach + HALO_RADII * this.data.radius * scale;
    for (let index = this.firstBelow(y - far); index < this.steady.length; index++) {
      const thing = this.steady[index] as Thing;
      if (thing.y > y + far) break;
      if (Math.abs(thing.x - x) <= far) this.draw(pen, thing, scale);
    }
  }

  drawAll(pen: Pen, scale: number): void {
    this.drawAround(pen, [FIELD.width / 2, FIELD.height / 2], FIELD.width / 2, scale);
  }

  /** The blinking things that show after `seconds`; all of them if the clock has stopped. */
  lit(seconds: number | undefined): Thing[] {
    return this.blinking.filter(
      ({ look }) => seconds === undefined || (seconds + (look.blink ?? 0)) % 1 < 0.5,
    );
  }

  draw(pen: Pen, { x, y, look }: Thing, scale: number): void {
    const radius = this.data.radius * scale;
    if (look.halo) {
      const reach = HALO_RADII * radius;
      const halo = pen.createRadialGradient(x, y, radius, x, y, reach);
      halo.addColorStop(0, `${look.color}2a`);
      halo.addColorStop(1, `${look.color}00`);
      pen.fillStyle = halo;
      pen.fillRect(x - reach, y - reach, 2 * reach, 2 * reach);
    }
    pen.fillStyle = look.color;
    if (look.shape === "square") {
      const half = HALF_SIDE * radius;
      pen.fillRect(x - half, y - half, 2 * half, 2 * half);
    } else {
      circle(pen, [x, y], radius).fill();
    }
  }

  /** The index of the first steady thing at or below `y`. Python sends them sorted from the top. */
  private firstBelow(y: number): number {
    let [low, high] = [0, this.steady.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.steady[middle] as Thing).y < y) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}

export function circle(pen: Pen, [x, y]: Place, radius: number): Pen {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  return pen;
}
