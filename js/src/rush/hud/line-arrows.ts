// Numbered arrows for several moves in a row, as a review shows them.
import { svgElement } from "../../kit/dom";
import type { Viewpoint } from "../scene/layout";
import type { BoardState } from "../state";
import { arrowShape } from "./arrow";

export class LineArrows {
  readonly el = svgElement("svg", { class: "coinrush-arrow coinrush-line", "aria-hidden": "true" });
  private drawn = "";

  show(bare: BoardState["bare"], viewpoint: Viewpoint): void {
    const key = JSON.stringify([bare, viewpoint.width, viewpoint.height]);
    if (key === this.drawn) return;
    this.drawn = key;
    this.el.dataset.tone = bare?.tone;
    const moves = bare?.arrows ?? [];
    const shapes = moves.map((move, index) => {
      // Moves between the same two slots bow by different amounts, or one would hide the other.
      const twins = moves.slice(0, index).filter((it) => it.every((slot) => move.includes(slot)));
      return arrowShape(move, viewpoint, 1 + 0.8 * twins.length);
    });
    const arrows = shapes.map(({ path: d }) =>
      svgElement("g", {}, svgElement("path", { d }), svgElement("path", { d })),
    );
    arrows[0]?.toggleAttribute("data-next");
    const numbers = shapes.map(({ middle: { x, y } }, index) => {
      const text = new Text(String((bare?.firstNumber ?? 1) + index));
      const parts = [svgElement("circle", { r: "11" }), svgElement("text", {}, text)];
      return svgElement("g", { transform: `translate(${x} ${y})` }, ...parts);
    });
    this.el.replaceChildren(...arrows.reverse(), ...numbers.reverse());
  }
}
