// Draws a rule as a table, with coins for its tiers. The board shows it, and the panel edits it.
import type { ComponentChildren, HTMLAttributes, TableHTMLAttributes } from "preact";

/** The style of anything in a tier's colour, with black or white for its text. */
export function tierStyle(colors: readonly string[], tier: number) {
  const color = colors[tier - 1] ?? "#888888";
  const luminance = [0.2126, 0.7152, 0.0722].reduce((sum, weight, index) => {
    const channel = Number.parseInt(color.slice(1 + 2 * index, 3 + 2 * index), 16) / 255;
    return sum + weight * ((channel + 0.055) / 1.055) ** 2.4;
  }, 0);
  return { "--tier": color, "--on-tier": luminance > 0.179 ? "#000000" : "#ffffff" };
}

interface DiscProps {
  colors: readonly string[];
  /** 0 stands for an empty slot. */
  tier: number;
  text?: string;
  /** What a screen reader says in place of the text. */
  name?: string;
}

/** A small coin. */
export function Disc({ colors, tier, text = tier ? String(tier) : "", name }: DiscProps) {
  const naming = name && ({ role: "img", title: name, "aria-label": name } as const);
  return (
    <span class="coinrush-disc" style={tier ? tierStyle(colors, tier) : undefined} {...naming}>
      {text || undefined}
    </span>
  );
}

export const YesOrNo = ({ isYes, name }: { isYes: boolean; name: string }) => (
  <span role="img" aria-label={name}>
    {isYes ? "✓" : "·"}
  </span>
);

/** How strongly to tint `value`, from 0 to 1. The scale is logarithmic, as points grow fast. */
export const heatOf = (value: number, greatest: number) =>
  Math.min(1, Math.log1p(value) / Math.log1p(Math.max(1, greatest)));

export interface TableCell extends Pick<HTMLAttributes, "id" | "aria-selected"> {
  content?: ComponentChildren;
  heat?: number;
  /** False for a case that no game can meet. */
  isInPlay?: boolean;
}

export interface TableRow {
  heading: ComponentChildren;
  cells: readonly TableCell[];
}

interface RuleTableProps extends TableHTMLAttributes<HTMLTableElement> {
  /** The corner, and then each column's heading. */
  head?: readonly ComponentChildren[];
  rows: readonly TableRow[];
}

export const RuleTable = ({ head, rows, ...table }: RuleTableProps) => (
  <table class="coinrush-sheet" {...table}>
    <tbody>
      {head && (
        <tr>
          {head.map((heading) => (
            <th scope="col">{heading}</th>
          ))}
        </tr>
      )}
      {rows.map(({ heading, cells }) => (
        <tr>
          <th scope="row">{heading}</th>
          {cells.map(({ content, heat = 0, isInPlay = true, ...cell }) => (
            <td data-in-play={isInPlay} style={{ "--heat": String(heat) }} {...cell}>
              {content}
            </td>
          ))}
        </tr>
      ))}
    </tbody>
  </table>
);
