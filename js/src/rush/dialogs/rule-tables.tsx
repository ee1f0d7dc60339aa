// A game's own rules, each drawn as a table.
import type { ComponentChildren } from "preact";
import { useHud } from "../hud/context";
import { coinName } from "../hud/wording";
import type { OwnTables } from "../state";

/** The deal table's last column stands for this tier and all above it. */
const OPEN_ENDED_TIER = 6;

type Cells = readonly ComponentChildren[];

export function RuleTable({ name }: { name: keyof OwnTables }) {
  const { state, words } = useHud();
  const { heads, empty, yes, no } = words.table;
  const tables = state.tables ?? {};
  const coin = (index: number) => <Coin tier={index + 1} />;
  const [title] = words.tables[name];
  const grid = (head: Cells, rows: Cells[] = []) => <Grid title={title} head={head} rows={rows} />;
  switch (name) {
    case "points":
    case "extraMoves": {
      const rows = tables[name] ?? [];
      const text = (value: number) =>
        name === "points" ? words.number(value) : value > 0 ? `+${value}` : "0";
      return grid(
        [heads.step, ...rows.map((_, step) => step + 1)],
        rows.map((row, tier) => [coin(tier), ...row.map(text)]),
      );
    }
    case "minted": {
      const { minted = [] } = tables;
      return grid([heads.merged, ...minted.map((_, tier) => coin(tier))], [[heads.new, ...minted]]);
    }
    case "mayStack": {
      const { mayStack = [] } = tables;
      const mark = (digit: string) => (
        <span role="img" aria-label={digit === "1" ? yes : no} data-allowed={digit === "1"}>
          {digit === "1" ? "✓" : "✕"}
        </span>
      );
      return grid(
        [heads.onto, empty, ...mayStack.map((_, tier) => coin(tier))],
        mayStack.map((row, tier) => [coin(tier), ...[...row].map(mark)]),
      );
    }
    case "openSlots": {
      const { openSlots = [] } = tables;
      return grid(
        [heads.level, ...openSlots.map(([level]) => level)],
        [[heads.slots, ...openSlots.map(([, slots]) => slots)]],
      );
    }
    case "dealTable": {
      const { dealTable = [] } = tables;
      const length = Math.max(...dealTable.map(({ tierPercents }) => tierPercents.length));
      const tiers = Array.from({ length }, (_, tier) => tier);
      const isOpenEnded = (tier: number) =>
        tier + 1 === OPEN_ENDED_TIER && state.mints.length > OPEN_ENDED_TIER;
      const range = ([low, high]: readonly number[]) => (low === high ? low : `${low}–${high}`);
      const tierHeads = tiers.map((tier) => [coin(tier), isOpenEnded(tier) && "+"]);
      return grid(
        [heads.level, heads.stacks, heads.size, ...tierHeads],
        dealTable.map((band) => [
          band.firstLevel,
          range(band.stacks),
          range(band.stackSize),
          ...tiers.map((tier) => `${band.tierPercents[tier] ?? 0}%`),
        ]),
      );
    }
  }
}

/** The first cell of each row is its heading. A wide table scrolls sideways. */
const Grid = ({ title, head, rows }: { title: string; head: Cells; rows: Cells[] }) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard scrolls only what has the focus.
  <section class="coinrush-grid" aria-label={title} tabIndex={0}>
    <table>
      <tr>
        {head.map((cell) => (
          <th scope="col">{cell}</th>
        ))}
      </tr>
      {rows.map(([heading, ...cells]) => (
        <tr>
          <th scope="row">{heading}</th>
          {head.slice(1).map((_, column) => (
            <td>{cells[column]}</td>
          ))}
        </tr>
      ))}
    </table>
  </section>
);

function Coin({ tier }: { tier: number }) {
  const { state, words } = useHud();
  const name = coinName(tier, state, words);
  const style = { background: state.palette[tier - 1] };
  return <i role="img" aria-label={name} title={name} data-tier={tier} style={style} />;
}
