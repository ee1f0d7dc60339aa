// A game's own rules, each drawn as a table.
import type { ComponentChildren } from "preact";
import { Disc, heatOf, RuleTable, type TableRow, YesOrNo } from "../../kit/rule-table";
import type { BoardWords } from "../../words";
import { useHud } from "../hud/context";
import { coinName } from "../hud/wording";
import type { BoardState, OwnTables } from "../state";

/** The deal table's last column stands for this tier and all above it. */
const OPEN_ENDED_TIER = 6;

export function OwnTable({ name }: { name: keyof OwnTables }) {
  const { state, words } = useHud();
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: A keyboard scrolls only what has the focus.
    <section class="coinrush-grid" aria-label={words.tables[name][0]} tabIndex={0}>
      <RuleTable {...contents(name, state, words)} />
    </section>
  );
}

function contents(
  name: keyof OwnTables,
  state: BoardState,
  words: BoardWords,
): { head: ComponentChildren[]; rows: TableRow[] } {
  const { heads, empty, yes, no } = words.table;
  const { tables = {}, palette } = state;
  const coin = (tier: number) => (
    <Disc colors={palette} tier={tier} name={tier ? coinName(tier, state, words) : empty} />
  );
  const coins = (count: number) => Array.from({ length: count }, (_, index) => coin(index + 1));
  const numbers = (values: readonly number[], greatest = Math.max(...values)) =>
    values.map((value) => ({ content: words.number(value), heat: heatOf(value, greatest) }));
  switch (name) {
    case "points":
    case "extraMoves": {
      const byTier = tables[name] ?? [];
      const greatest = Math.max(...byTier.flat());
      const rows = byTier.map((bySteps, index) => {
        const beyond = byTier.slice(index + 1).map(() => ({ isInPlay: false }));
        return { heading: coin(index + 1), cells: [...numbers(bySteps, greatest), ...beyond] };
      });
      return { head: [heads.step, ...byTier.map((_, index) => index + 1)], rows };
    }
    case "minted": {
      const { minted = [] } = tables;
      const rows = [{ heading: heads.new, cells: numbers(minted) }];
      return { head: [heads.merged, ...coins(minted.length)], rows };
    }
    case "mayStack": {
      const { mayStack = [] } = tables;
      const cell = (digit: string) => ({
        content: <YesOrNo isYes={digit === "1"} name={digit === "1" ? yes : no} />,
        heat: Number(digit),
      });
      const rows = mayStack.map((row, at) => ({
        heading: coin(at + 1),
        cells: [...row].map(cell),
      }));
      return { head: [heads.onto, coin(0), ...coins(mayStack.length)], rows };
    }
    case "openSlots": {
      const { openSlots = [] } = tables;
      const rows = [{ heading: heads.slots, cells: openSlots.map(([, content]) => ({ content })) }];
      return { head: [heads.level, ...openSlots.map(([level]) => level)], rows };
    }
    case "dealTable": {
      const { dealTable = [] } = tables;
      const tiers = coins(Math.max(...dealTable.map(({ tierPercents }) => tierPercents.length)));
      const tierHeads = tiers.map((tier, index) => {
        const isOpenEnded = index + 1 === OPEN_ENDED_TIER && state.mints.length > OPEN_ENDED_TIER;
        return [tier, isOpenEnded && "+"];
      });
      const range = ([low, high]: readonly number[]) => ({
        content: low === high ? low : `${low}–${high}`,
      });
      const share = (percent = 0) => ({ content: `${percent}%`, heat: percent / 100 });
      const rows = dealTable.map(({ firstLevel, stacks, stackSize, tierPercents }) => ({
        heading: firstLevel,
        cells: [range(stacks), range(stackSize), ...tiers.map((_, at) => share(tierPercents[at]))],
      }));
      return { head: [heads.level, heads.stacks, heads.size, ...tierHeads], rows };
    }
  }
}
