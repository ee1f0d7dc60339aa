// The coins' texture, with its sheen painted in. Real reflections take seconds without a GPU.
import { type Art, paintSticker, STICKER_SIDE } from "../../kit/art";
import { canvas2d } from "../../kit/dom";

/** What the tiers look like. */
export interface CoinStyle {
  palette: readonly string[];
  emblems?: readonly Art[];
}

export const ATLAS = { width: 1024, height: 512, columns: 5, cellWidth: 204, cellHeight: 256 };
export const FACE = { x: 102, y: 102, radius: 94 };
/**
 * Where the coin's edge lies in the texture. It is painted taller, so that mipmaps don't bleed in.
 */
export const EDGE = { left: 8, width: 188, top: 224, height: 12, bleed: 14 };
/** How far around the coin the edge is modelled, either side of the top. The rest never shows. */
export const EDGE_SWEEP = (112 * Math.PI) / 180;

type Inlay = readonly [degreesFromTop: number, width: number];
const both = (angle: number, width: number): Inlay[] => [
  [-angle, width],
  [angle, width],
];
/** Each tier's edge has marks of its own, so that buried coins differ by more than hue. */
export const INLAYS: readonly (readonly Inlay[])[] = [
  [],
  [0, 16, 32, 48, 64].flatMap((angle) => both(angle + 8, 4)),
  [[0, 11]],
  both(27, 11),
  [[0, 9], ...both(36, 9)],
  [[0, 42]],
  both(42, 32),
  both(10, 8),
  [...both(17, 10), ...both(52, 10)],
  [[0, 30], ...both(44, 9)],
];

type Rgb = readonly [number, number, number];

function rgb(color: string): Rgb {
  const value = Number.parseInt(color.slice(1), 16);
  return [(value >> 16) / 255, ((value >> 8) & 255) / 255, (value & 255) / 255];
}

/** A metal under `light` from -1 (deep shade, more saturated) through 0 (itself) to 1 (a glint). */
export function shade(color: string, light: number, alpha = 1): string {
  const channels = rgb(color).map((channel) =>
    light < 0
      ? channel ** (1 - light * 0.9) * (1 + light * 0.72)
      : channel + (1 - channel) * light ** (1.5 - channel * 0.8),
  );
  return `rgb(${channels.map((channel) => Math.round(channel * 255)).join(" ")} / ${alpha})`;
}

function inlayColor(color: string): string {
  const [red, green, blue] = rgb(color);
  return 0.3 * red + 0.59 * green + 0.11 * blue > 0.62 ? shade(color, -0.62) : shade(color, 0.86);
}

export function cellOrigin(tier: number): [number, number] {
  const index = tier - 1;
  return [
    (index % ATLAS.columns) * ATLAS.cellWidth,
    Math.floor(index / ATLAS.columns) * ATLAS.cellHeight,
  ];
}

let lastAtlas: { coinStyle: CoinStyle; canvas: HTMLCanvasElement } | undefined;

export function isSameCoinStyle(one: CoinStyle, other?: CoinStyle): boolean {
  return one.emblems === other?.emblems && `${one.palette}` === `${other?.palette}`;
}

/** Every tier's face and edge on one canvas. Most boards in a notebook share a palette. */
export function paintAtlas(coinStyle: CoinStyle): HTMLCanvasElement {
  if (lastAtlas && isSameCoinStyle(coinStyle, lastAtlas.coinStyle)) return lastAtlas.canvas;
  const pen = canvas2d(ATLAS.width, ATLAS.height);
  coinStyle.palette.forEach((color, index) => {
    pen.setTransform(1, 0, 0, 1, ...cellOrigin(index + 1));
    pen.fillStyle = shade(color, -0.3);
    pen.fillRect(0, 0, ATLAS.cellWidth, ATLAS.cellHeight);
    paintEdge(pen, color, INLAYS[index] ?? []);
    pen.translate(FACE.x, FACE.y);
    paintFace(pen, color, INLAYS[index] ?? []);
    const emblem = coinStyle.emblems?.[index];
    if (emblem) paintEmblem(pen, emblem);
    paintDigit(pen, color, index + 1);
  });
  lastAtlas = { coinStyle, canvas: pen.canvas };
  return pen.canvas;
}

function withStops(gradient: CanvasGradient, color: string, lights: number[]): CanvasGradient {
  lights.forEach((light, index) => {
    gradient.addColorStop(index / (lights.length - 1), shade(color, light));
  });
  return gradient;
}

function paintEdge(pen: CanvasRenderingContext2D, color: string, inlays: readonly Inlay[]): void {
  const { left, width, top, height, bleed } = EDGE;
  const band = (x: number, span: number) => pen.fillRect(x, top - bleed, span, height + 2 * bleed);
  const around = [-0.7, -0.5, -0.3, 0, 0.3, 0.72, 0.2, -0.1, -0.28, 0.1, -0.25, -0.6, -0.75];
  pen.fillStyle = withStops(pen.createLinearGradient(left, 0, left + width, 0), color, around);
  band(0, ATLAS.cellWidth);

  const perDegree = width / ((2 * EDGE_SWEEP * 180) / Math.PI);
  pen.fillStyle = inlayColor(color);
  for (const [angle, span] of inlays) {
    band(left + width / 2 + (angle - span / 2) * perDegree, span * perDegree);
  }

  // A dark seam at the back of each coin is what lets a roll be counted.
  const across = pen.createLinearGradient(0, top, 0, top + height);
  across.addColorStop(0, shade(color, -0.85, 0.95));
  across.addColorStop(0.22, shade(color, -0.7, 0.6));
  across.addColorStop(0.45, shade(color, -0.5, 0));
  pen.fillStyle = across;
  band(0, ATLAS.cellWidth);
}

function paintFace(pen: CanvasRenderingContext2D, color: string, inlays: readonly Inlay[]): void {
  const { radius } = FACE;
  const disc = (size: number, fill: CanvasGradient | string) => {
    pen.fillStyle = fill;
    pen.beginPath();
    pen.arc(0, 0, radius * size, 0, 2 * Math.PI);
    pen.fill();
  };
  const diagonal = (...lights: number[]) =>
    withStops(
      pen.createLinearGradient(-radius * 0.6, -radius, radius * 0.6, radius),
      color,
      lights,
    );
  const spun = (...lights: number[]) =>
    withStops(pen.createConicGradient(-2.1, 0, 0), color, lights);

  disc(1.05, diagonal(0.95, 0.5, -0.35, -0.7));
  disc(0.955, spun(0.7, 0.1, -0.3, 0.1, -0.2, 0.45, -0.15, -0.42, 0.05, 0.7));
  pen.strokeStyle = inlayColor(color);
  pen.lineWidth = radius * 0.17;
  for (const [angle, span] of inlays) {
    const [from, to] = [angle - span / 2 - 90, angle + span / 2 - 90];
    pen.beginPath();
    pen.arc(0, 0, radius * 0.945, (from * Math.PI) / 180, (to * Math.PI) / 180);
    pen.stroke();
  }
  disc(0.83, diagonal(-0.8, -0.55, 0.3, 0.85));
  disc(0.785, spun(0.5, 0.02, -0.3, -0.12, 0.34, -0.05, -0.34, -0.05, 0.5));

  for (let bead = 0; bead < 36; bead++) {
    const angle = (bead / 36) * 2 * Math.PI;
    const [x, y] = [Math.cos(angle) * radius * 0.7, Math.sin(angle) * radius * 0.7];
    for (const [offset, light] of [
      [1, -0.55],
      [-0.4, 0.55],
    ] as const) {
      pen.fillStyle = shade(color, light, 0.8);
      pen.beginPath();
      pen.arc(x + offset, y + offset, 2.3, 0, 2 * Math.PI);
      pen.fill();
    }
  }
}

/**
 * Paints a City Tour emblem, and transforms `pen` so that the digit follows small, at lower right.
 */
function paintEmblem(pen: CanvasRenderingContext2D, art: Art): void {
  const side = 1.3 * FACE.radius;
  pen.save();
  pen.translate(-0.58 * side, -0.57 * side);
  pen.scale(side / STICKER_SIDE, side / STICKER_SIDE);
  paintSticker(pen, art);
  pen.restore();
  pen.translate(0.43 * FACE.radius, 0.37 * FACE.radius);
  pen.scale(0.72, 0.72);
}

/** The height of a tier's digit, as a share of the coin's diameter. */
export const DIGIT_HEIGHT = 0.45;

function paintDigit(pen: CanvasRenderingContext2D, color: string, tier: number): void {
  const font = (size: number) => `800 ${size}px system-ui, "Segoe UI", Arial, sans-serif`;
  const height = DIGIT_HEIGHT * 2 * FACE.radius;
  pen.font = font(100);
  pen.font = font((100 * height) / pen.measureText("1").actualBoundingBoxAscent);
  pen.textAlign = "center";
  pen.lineJoin = "round";
  const widest = FACE.radius * 1.15;
  for (const [drop, style] of [
    [5, shade(color, -0.8, 0.4)],
    [0, shade(color, -0.78)],
  ] as const) {
    pen.strokeStyle = style;
    pen.lineWidth = 13;
    pen.strokeText(String(tier), drop / 2, height / 2 + drop, widest);
  }
  pen.fillStyle = "#fff";
  pen.fillText(String(tier), 0, height / 2, widest);
}
