// Vector art from a city's file (coinrush_widget/tour/city.py), and how to paint it on a canvas.

/** SVG paths, each stroked at its width, or filled if that is 0. */
export type Art = readonly (readonly [path: string, color: string, width: number])[];

/** Stickers are drawn on a square of this side, inside an outline. */
export const STICKER_SIDE = 100;
export const OUTLINE = { color: "#3A2A26", width: 5 };

export function paintSticker(pen: CanvasRenderingContext2D, art: Art): void {
  pen.lineCap = pen.lineJoin = "round";
  for (const outline of [OUTLINE, undefined]) {
    for (const [data, color, width] of art) {
      const path = new Path2D(data);
      pen.fillStyle = pen.strokeStyle = outline?.color ?? color;
      pen.lineWidth = width + (outline?.width ?? 0);
      if (!width) pen.fill(path);
      if (width || outline) pen.stroke(path);
    }
  }
}
