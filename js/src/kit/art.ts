// Vector art from a city's file (coinrush_widget/tour/art.py), in SVG and on a canvas.
import { svgElement } from "./dom";

/** A width of 0 fills the path. */
export type Art = readonly (readonly [path: string, color: string, width: number])[];

/** Stickers are drawn on a square of this side, inside an outline. */
export const STICKER_SIDE = 100;
const OUTLINE = { color: "#3A2A26", width: 5 };
const ROUND = { "stroke-linecap": "round", "stroke-linejoin": "round", "aria-hidden": "true" };

function paths(art: Art): SVGElement[] {
  return art.map(([d, color, width]) =>
    svgElement(
      "path",
      width ? { d, fill: "none", stroke: color, "stroke-width": `${width}` } : { d, fill: color },
    ),
  );
}

/** A silhouette takes the colour of the text around it. */
export function sticker(art: Art, isSilhouette = false): SVGElement {
  const color = isSilhouette ? "currentColor" : OUTLINE.color;
  const outline = art.map(([d, , width]) => {
    const stroke = { stroke: color, "stroke-width": `${width + OUTLINE.width}` };
    return svgElement("path", { d, fill: width ? "none" : color, ...stroke });
  });
  const attributes = { viewBox: `0 0 ${STICKER_SIDE} ${STICKER_SIDE}`, ...ROUND };
  return svgElement("svg", attributes, ...outline, ...(isSilhouette ? [] : paths(art)));
}

export function skyline(art: Art): SVGElement {
  const frame = { viewBox: "0 0 240 100", preserveAspectRatio: "xMidYMax slice" };
  return svgElement("svg", { ...frame, ...ROUND }, ...paths(art));
}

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
