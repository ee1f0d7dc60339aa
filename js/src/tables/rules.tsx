// The editor of the four other tables: a list of rules, and the chosen one's cells and controls.
import { useRef, useState } from "preact/hooks";
import { Button } from "../kit/controls";
import { Cells, isInPlay } from "./cells";
import { type Editing, NumberField, useEditing } from "./controls";
import type { ShownRule } from "./python.generated";
import { type Cell, type Selection, Sheet } from "./sheet";

const FIRST_CELL: Selection = [
  [0, 0],
  [0, 0],
];

export function Rules() {
  const editing = useEditing();
  const { state, words, edits } = editing;
  // Start at an own rule, which is what the author of the config has come to see.
  const [name, setName] = useState(
    state.rules.find((each) => state.own.includes(each.name))?.name ?? "points",
  );
  const [wanted, select] = useState(FIRST_CELL);
  const root = useRef<HTMLElement>(null);
  const rule = state.rules.find((each) => each.name === name) as ShownRule;
  const sheet = new Sheet(rule, state.tiersShown, edits.unanswered);
  const selection: Selection = [sheet.within(wanted[0]), sheet.within(wanted[1])];
  const find = (selector: string) => root.current?.querySelector<HTMLElement>(selector);
  return (
    <section ref={root} class="coinrush-own-rules" aria-label={words.rules}>
      <nav aria-label={words.rules}>
        {state.rules.map((each) => (
          <Button
            key={each.name}
            name={`rule-${each.name}`}
            aria-pressed={each.name === name}
            data-own={state.own.includes(each.name)}
            act={() => {
              setName(each.name);
              select(FIRST_CELL);
            }}
          >
            {words.names[each.name]}
          </Button>
        ))}
      </nav>
      <Ideas rule={rule} />
      <p class="coinrush-rule-line">
        {rule.python ? <Python line={rule.python} /> : words.handMade}
      </p>
      <Cells {...{ sheet, selection, select }} onTyping={() => find(".coinrush-whole")?.focus()} />
      <Value {...{ sheet, selection }} onDone={() => find("[role=grid]")?.focus()} />
      <p class="coinrush-rule-meaning" role="status">
        {meaning(editing, sheet, sheet.cellsOf(selection))}
      </p>
    </section>
  );
}

function meaning({ state, words }: Editing, sheet: Sheet, cells: Cell[]): string {
  const { name } = sheet.rule;
  const [cell = [0, 0]] = cells;
  if (name === "extra_moves" && !state.hasMoveLimit) return words.needsMoveLimit;
  if (cells.length > 1) return words.chosen(cells.length);
  const [tier, input] = [cell[0] + 1, sheet.input(cell[1])];
  if (!isInPlay(state, sheet, cell)) {
    return name === "minted" ? words.topIsBanked : words.unreachable(tier, input);
  }
  const scale = name === "points" ? state.scoreMultiplier : 1;
  return words.meaning[name](tier, input, scale * sheet.value(cell));
}

function Python({ line }: { line: string }) {
  const [head, body] = line.split(": ");
  return (
    <code>
      {head}: <span>{body}</span>
    </code>
  );
}

/** The menu that fills the whole table: with the standard rule, or with an idea. */
function Ideas({ rule }: { rule: ShownRule }) {
  const { state, words, edits } = useEditing();
  const isOwn = state.own.includes(rule.name);
  const use = (key: string) => {
    const idea = rule.ideas.find((each) => each === key);
    edits.send(
      idea
        ? { kind: "use_idea", rule: rule.name, idea }
        : { kind: "use_standard", table: rule.name },
    );
  };
  return (
    <label class="coinrush-rule-ideas">
      <span>{words.startFrom}</span>
      <select
        name="idea"
        disabled={state.isLocked}
        value={rule.idea ?? (isOwn ? "edited" : "standard")}
        onChange={({ currentTarget }) => use(currentTarget.value)}
      >
        {isOwn && !rule.idea && (
          <option key="edited" value="edited" disabled>
            {words.edited}
          </option>
        )}
        <option key="standard" value="standard">
          {words.standard}
        </option>
        {rule.ideas.map((idea) => (
          <option key={idea} value={idea}>
            {words.ideas[idea]}
          </option>
        ))}
      </select>
    </label>
  );
}

/** The controls that change the chosen cells. */
function Value(props: { sheet: Sheet; selection: Selection; onDone(): void }) {
  const { sheet, selection } = props;
  const { state, words, edits } = useEditing();
  const values = new Set(sheet.cellsOf(selection).map((cell) => sheet.value(cell)));
  const change = (to: (value: number) => number) => edits.send(sheet.edit(selection, to));
  const step = (by: number) =>
    !state.isLocked &&
    [...values].some((value) => value + by >= 0 && value + by <= sheet.rule.most) &&
    (() => change((value) => value + by));
  if (sheet.isYesOrNo) {
    return (
      <p class="coinrush-rule-value">
        <Button name="more" act={step(1)}>
          {words.allow}
        </Button>
        <Button name="less" act={step(-1)}>
          {words.forbid}
        </Button>
      </p>
    );
  }
  return (
    <p class="coinrush-rule-value">
      <Button name="less" title={words.less} aria-label={words.less} act={step(-1)}>
        −
      </Button>
      <NumberField
        name="value"
        label={words.value}
        value={values.size === 1 ? [...values][0] : undefined}
        most={sheet.rule.most}
        onEnter={(value) => change(() => value)}
        onDone={props.onDone}
      />
      <Button name="more" title={words.more} aria-label={words.more} act={step(1)}>
        +
      </Button>
    </p>
  );
}
