// A rule's table as a sheet of cells: a row for each tier, and a column for each second input.
import type { Edit } from "./edits";
import type { Intent, ShownRule } from "./python.generated";

const TIERS = 10;

/** A row and a column, from 0. */
export type Cell = readonly [row: number, column: number];
/** The rectangle from the cell where choosing began to the one where it ended. */
export type Selection = readonly [anchor: Cell, head: Cell];

export class Sheet {
  readonly columns: number;
  private readonly values: number[];
  private readonly rowLength: number;

  /** The sheet has `rows` tiers, and shows the `unanswered` edits as made. */
  constructor(
    readonly rule: ShownRule,
    readonly rows: number,
    unanswered: (Intent | Edit)[] = [],
  ) {
    this.rowLength = rule.values.length / TIERS;
    this.columns = Math.max(1, this.rowLength - (TIERS - rows));
    this.values = [...rule.values];
    for (const edit of unanswered) {
      if (edit.kind !== "set_cells" || edit.rule !== rule.name) continue;
      for (const [at, cell] of edit.cells.entries()) this.values[cell] = edit.values[at] ?? 0;
    }
  }

  get isYesOrNo(): boolean {
    return this.rule.most === 1;
  }

  value(cell: Cell): number {
    return this.values[this.indexOf(cell)] ?? 0;
  }

  /** The second input of a column: a chain's step, or the tier of the target. */
  input(column: number): number {
    return this.rule.name === "may_stack" ? column : column + 1;
  }

  /** The nearest cell of the sheet. */
  within([row, column]: Cell): Cell {
    const limit = (index: number, count: number) => Math.max(0, Math.min(count - 1, index));
    return [limit(row, this.rows), limit(column, this.columns)];
  }

  cellsOf([[row, column], [otherRow, otherColumn]]: Selection): Cell[] {
    const between = (one: number, other: number) =>
      Array.from({ length: Math.abs(one - other) + 1 }, (_, at) => Math.min(one, other) + at);
    const columns = between(column, otherColumn);
    return between(row, otherRow).flatMap((each) => columns.map((at): Cell => [each, at]));
  }

  /** The intent that gives each chosen cell `change(value)`, kept within the rule's results. */
  edit(selection: Selection, change: (value: number) => number): Intent {
    const cells = this.cellsOf(selection);
    return {
      kind: "set_cells",
      rule: this.rule.name,
      cells: cells.map((cell) => this.indexOf(cell)),
      values: cells.map((cell) => Math.max(0, Math.min(this.rule.most, change(this.value(cell))))),
    };
  }

  private indexOf([row, column]: Cell): number {
    return row * this.rowLength + column;
  }
}
