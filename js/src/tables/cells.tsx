// A rule's cells, which are chosen as in a spreadsheet. A yes or a no flips when it is pressed.
import { useId } from "preact/hooks";
import { useShell } from "../kit/controls";
import { heatOf, RuleTable, YesOrNo } from "../kit/rule-table";
import { LANGUAGE_TAGS } from "../words";
import { ARROWS, Coin, drag, span, useEditing } from "./controls";
import type { State } from "./python.generated";
import type { Cell, Selection, Sheet } from "./sheet";

/** Whether a game can meet the cell. Each step of a chain merges a higher tier than the last. */
export function isInPlay(state: State, { rule }: Sheet, [row, column]: Cell): boolean {
  if (rule.name === "minted") return row + 1 < state.topTier;
  return rule.name === "may_stack" || column <= row;
}

interface Props {
  sheet: Sheet;
  selection: Selection;
  select(selection: Selection): void;
  /** Called at the first digit of a number that may be long, before that digit is typed. */
  onTyping(): void;
}

export function Cells({ sheet, selection, select, onTyping }: Props) {
  const { state, words, edits } = useEditing();
  const id = useId();
  const [anchor, head] = selection;
  const [rows, columns] = [span(0, sheet.rows - 1), span(0, sheet.columns - 1)];
  const chosen = new Set(sheet.cellsOf(selection).map(String));
  const everyCell = sheet.cellsOf([[0, 0], sheet.within([Infinity, Infinity])]);
  const inPlay = everyCell.filter((cell) => isInPlay(state, sheet, cell));
  const greatest = Math.max(
    Math.min(3, sheet.rule.most),
    ...inPlay.map((cell) => sheet.value(cell)),
  );
  const change = (cells: Selection, to: (value: number) => number) => {
    if (!state.isLocked) edits.send(sheet.edit(cells, to));
  };
  const flip = (cells: Selection) => change(cells, () => 1 - sheet.value(cells[0]));

  // A heading has -1 for its row or column, and chooses all that it heads.
  const cellAt = (grid: Element, { clientX, clientY }: PointerEvent): Cell => {
    const passed = (selector: string, side: "left" | "top", at: number) =>
      [...grid.querySelectorAll(selector)].filter(
        (part) => part.getBoundingClientRect()[side] <= at,
      ).length - 1;
    return [passed("[scope=row]", "top", clientY), passed("tr:last-child > td", "left", clientX)];
  };
  const onPress = (press: PointerEvent) => {
    const grid = press.currentTarget as Element;
    const [row, column] = cellAt(grid, press);
    let cells = selection;
    const move = (event: PointerEvent) => {
      const [toRow, toColumn] = cellAt(grid, event);
      const to: Cell = [row < 0 ? Infinity : toRow, column < 0 ? Infinity : toColumn];
      cells = [press.shiftKey ? anchor : sheet.within([row, column]), sheet.within(to)];
      select(cells);
    };
    const end = () => sheet.isYesOrNo && row >= 0 && column >= 0 && flip(cells);
    if (press.button === 0) move(press);
    drag(press, { move, end, cancel: () => select(selection) });
  };
  const onKey = (event: KeyboardEvent) => {
    const { key, shiftKey } = event;
    if (event.ctrlKey || event.metaKey || event.altKey || (shiftKey && key === "Enter")) return;
    const arrow = ARROWS[key];
    const isDigit = /^\d$/.test(key);
    const by = { "+": 1, "=": 1, "-": -1 }[key];
    if (isDigit && sheet.rule.most > 9) return onTyping();
    if (!(arrow || isDigit || by || key === " " || key === "Enter")) return;
    event.preventDefault();
    if (arrow) {
      const to = sheet.within([head[0] + arrow[1], head[1] + arrow[0]]);
      return select([shiftKey ? anchor : to, to]);
    }
    if (event.repeat) return;
    if (isDigit) change(selection, () => Number(key));
    else if (by) change(selection, (value) => value + by);
    else if (sheet.isYesOrNo) flip(selection);
    else onTyping();
  };

  const { name } = sheet.rule;
  const cellId = (cell: Cell) => `${id}-${cell.join("-")}`;
  const { onto, step } = words;
  const headings = columns.map((column) => <ColumnHeading sheet={sheet} column={column} />);
  const cellOf = (cell: Cell) => ({
    id: cellId(cell),
    "aria-selected": chosen.has(String(cell)),
    isInPlay: isInPlay(state, sheet, cell),
    heat: heatOf(sheet.value(cell), greatest),
    content: <CellContent sheet={sheet} cell={cell} />,
  });
  return (
    <RuleTable
      head={sheet.columns > 1 ? [name === "may_stack" ? onto : step, ...headings] : undefined}
      rows={rows.map((row) => ({
        heading: <Coin tier={row + 1} name={words.tier(row + 1)} />,
        cells: columns.map((column) => cellOf([row, column])),
      }))}
      role="grid"
      tabIndex={0}
      aria-label={words.names[name]}
      aria-multiselectable="true"
      aria-readonly={state.isLocked}
      aria-activedescendant={cellId(head)}
      data-rule={name}
      data-crowded={sheet.columns > 8}
      style={{ "--columns": String(sheet.columns) }}
      onPointerDown={onPress}
      onKeyDown={onKey}
    />
  );
}

function ColumnHeading({ sheet, column }: { sheet: Sheet; column: number }) {
  const { emptySlot } = useEditing().words;
  if (sheet.rule.name !== "may_stack") return <>{sheet.input(column)}</>;
  return <Coin tier={column} name={column ? undefined : emptySlot} />;
}

function CellContent({ sheet, cell }: { sheet: Sheet; cell: Cell }) {
  const { state, words } = useEditing();
  const { language } = useShell();
  const value = sheet.value(cell);
  if (sheet.isYesOrNo)
    return <YesOrNo isYes={value > 0} name={value ? words.allow : words.forbid} />;
  if (sheet.rule.name !== "minted") {
    const isShort = value < (sheet.columns > 8 ? 1000 : 10_000);
    const compact = { notation: "compact", maximumSignificantDigits: 2 } as const;
    return <>{isShort ? value : value.toLocaleString(LANGUAGE_TAGS[language], compact)}</>;
  }
  if (!value || !isInPlay(state, sheet, cell)) return <>{words.banked}</>;
  return (
    <>
      <b>{value}</b>
      <span aria-hidden="true">
        {span(1, value).map((coin) => (
          <Coin key={coin} tier={cell[0] + 2} />
        ))}
      </span>
    </>
  );
}
