// A button over each slot, for the keyboard and screen readers, with the label on the slot's lip.
import { useMemo } from "preact/hooks";
import { type CoinGroup, coinGroups, room, stacksFor } from "../input/prediction";
import { COLUMNS, SLOTS, type Viewpoint } from "../scene/layout";
import { type BoardParts, useHud } from "./context";
import { coinName, obstacleText } from "./wording";

/** In a narrower slot, a label has no space for both its count and its words. */
const TIGHT_BELOW_PX = 72;
const MIDDLE_SLOT = 7;
/** A slot's number shows on its floor while this share of the slot is free. */
const ROOMY_SHARE = 0.4;

export const hasTightLabels = (viewpoint: Viewpoint) =>
  viewpoint.slotBox(MIDDLE_SLOT).width < TIGHT_BELOW_PX;

/** Which slot has the focus. The tray is one stop for Tab, and the arrow keys move within it. */
export class SlotFocus {
  slot = 0;

  constructor(
    private readonly parts: BoardParts,
    private readonly onChange: () => void,
  ) {}

  get current(): HTMLElement | null {
    return this.button(this.slot);
  }

  focus(slot: number): void {
    this.button(slot)?.focus({ preventScroll: true });
  }

  /** Moves the focus among the open slots. The first arrow key only brings it onto the tray. */
  step(by: number): number {
    const last = this.parts.link.state.unlocked - 1;
    const wanted = this.slot + (this.current?.matches(":focus") ? by : 0);
    const hasRow = wanted >= 0 && Math.floor(wanted / COLUMNS) <= Math.floor(last / COLUMNS);
    this.focus(Math.min(hasRow ? wanted : this.slot, last));
    return this.slot;
  }

  onFocused(slot: number): void {
    if (slot === this.slot) return;
    this.slot = slot;
    this.onChange();
  }

  private button(slot: number): HTMLElement | null {
    return this.parts.stage.el.querySelector(`[data-slot="${slot}"]`);
  }
}

/** `advice` is the move that a hint or the tutorial suggests, or only its source. */
export function Slots({ focus, advice }: { focus: SlotFocus; advice?: readonly number[] | null }) {
  const { viewpoint, rolls } = useHud().stage;
  const { tiers } = rolls;
  const styles = useMemo(() => SLOTS.map((slot) => slotStyle(slot, viewpoint)), [viewpoint]);
  const { width } = viewpoint.slotBox(MIDDLE_SLOT);
  const isTight = hasTightLabels(viewpoint);
  return (
    <div
      class={`coinrush-slots ${isTight ? "coinrush-tight" : ""}`}
      style={`--slot-width: ${width}px`}
    >
      {SLOTS.map((slot) => (
        <Slot
          slot={slot}
          coins={tiers[slot] ?? []}
          style={styles[slot]}
          focus={focus}
          isTight={isTight}
          hint={["source", "target"][advice?.indexOf(slot) ?? -1]}
        />
      ))}
      <Preview />
    </div>
  );
}

function slotStyle(slot: number, viewpoint: Viewpoint): string {
  const box = viewpoint.slotBox(slot);
  const lip = viewpoint.lipCentre(slot);
  const sizes = { ...box, "--lip-x": lip.x - box.left, "--lip-y": lip.y - box.top };
  return Object.entries(sizes)
    .map(([name, size]) => `${name}: ${size}px`)
    .join(";");
}

interface SlotProps {
  slot: number;
  /** The tiers as drawn, which lag behind the state during an animation. */
  coins: readonly number[];
  style?: string;
  focus: SlotFocus;
  isTight: boolean;
  /** Whether the advised move has this slot as its source or its target. */
  hint?: string;
}

function Slot({ slot, coins, style, focus, isTight, hint }: SlotProps) {
  const { state, stage, hand, words } = useHud();
  const groups = coinGroups(coins).reverse();
  const [front] = groups;
  const free = room(coins, state.capacity);
  const isOpen = slot < state.unlocked;
  const opensAt = state.opensAt[slot - state.unlocked];
  const isRoomy = isOpen && free >= ROOMY_SHARE * state.capacity;
  const isWaiting = state.waiting.includes(slot) && `${coins}` === `${state.slots[slot]}`;
  const chain = hand.chainAt(slot);
  const isBarred = hand.isBarredFrom(slot);
  const coming = stacksFor(slot, stage.rolls.nextDeal);
  const name = ({ tier, count }: CoinGroup) => words.coins(count, coinName(tier, state, words));
  const label = [
    isOpen
      ? words.slot(slot + 1, groups.map(name), words.room(free))
      : words.obstacles.locked(slot + 1, opensAt),
    isWaiting && words.waiting,
    coming.length > 0 && words.coming(coming.map(name)),
    isBarred && obstacleText({ reason: "barred", slot, source: hand.source ?? slot }, state, words),
    chain > 0 && words.preview(chain),
  ];
  // Space, Enter and screen readers click with no pointer. controls.ts handles the pointers.
  const onClick = (event: MouseEvent) => {
    if (event.detail !== 0 || (event as PointerEvent).pointerType) return;
    if (hand.source === undefined) hand.lift(slot);
    else hand.drop(slot);
  };
  return (
    <button
      type="button"
      class={`coinrush-slot ${isRoomy ? "coinrush-roomy" : ""}`}
      style={style}
      tabIndex={slot === focus.slot ? 0 : -1}
      aria-label={label.filter(Boolean).join(" ")}
      aria-pressed={hand.source === slot}
      aria-disabled={!(isOpen && hand.canPlay)}
      data-slot={slot}
      data-coins={coins.join()}
      data-mood={isWaiting ? "waiting" : free === 0 ? "full" : isOpen ? "" : "locked"}
      data-hint={hint}
      data-barred={isBarred || undefined}
      onFocus={() => focus.onFocused(slot)}
      onClick={onClick}
    >
      <span class="coinrush-number" data-number={slot + 1} />
      {coming.length > 0 && <Coming stacks={coming} />}
      {/* The button's name must contain its text, so figures that it rewords are drawn by CSS. */}
      <span class="coinrush-chip" aria-hidden="true">
        {front && <b data-count={front.count} />}
        <span>{isOpen && (front && isTight ? words.roomInBrief : words.room)(free)}</span>
        {state.tables?.openSlots && opensAt && <span data-opens={words.opensAt(opensAt)} />}
      </span>
    </button>
  );
}

/** Counts a slot's ghost coins, which are too faint to count, and hide each other's tiers. */
function Coming({ stacks }: { stacks: CoinGroup[] }) {
  const { palette } = useHud().state;
  return (
    <span class="coinrush-coming" aria-hidden="true">
      {stacks.map(({ tier, count }) => (
        <span data-count={count}>
          <i data-tier={tier} style={{ background: palette[tier - 1] }} />
        </span>
      ))}
    </span>
  );
}

/** Says what a drop would do, such as "Chain of 3!", over the slot that the coins are aimed at. */
function Preview() {
  const { hand, stage, words } = useHud();
  const steps = hand.chainAt(hand.target);
  const isBarred = hand.isBarredFrom(hand.target);
  if (hand.target === undefined || (steps === 0 && !isBarred)) return null;
  const { left, top, width } = stage.viewpoint.slotBox(hand.target);
  return (
    <div
      class="coinrush-preview"
      aria-hidden="true"
      data-kind={isBarred ? "barred" : steps > 1 ? "chain" : "merge"}
      style={{ left: `${left + width / 2}px`, top: `${Math.max(top, 30)}px` }}
    >
      {isBarred ? words.barred : words.preview(steps)}
    </div>
  );
}
