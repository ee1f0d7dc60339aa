// A button over each slot, for the keyboard and screen readers, with the label on its lip.
import { element, setEnabled, setText } from "../../kit/dom";
import type { BoardWords } from "../../words";
import { coinGroups, frontGroup, room } from "../prediction";
import { COLUMNS, SLOTS, type Viewpoint } from "../scene/layout";
import type { Move } from "../state";
import { coinName } from "./coin-name";
import type { HudContext } from "./context";

/** In a narrower slot, a label has no space for both its count and its words. */
const TIGHT_BELOW_PX = 72;

export class SlotButtons {
  private readonly chips = SLOTS.map(() => ({ group: element("b"), room: element("span") }));
  readonly buttons = this.chips.map(({ group, room }, slot) => {
    const chip = element("span", { class: "coinrush-chip", "aria-hidden": "true" }, group, room);
    const attributes = { type: "button", class: "coinrush-slot", "data-slot": String(slot) };
    const number = element("span", { class: "coinrush-number", "data-number": `${slot + 1}` });
    return element("button", { ...attributes, tabindex: slot === 0 ? "0" : "-1" }, number, chip);
  });
  private readonly preview = element("div", { class: "coinrush-preview", "aria-hidden": "true" });
  readonly el = element("div", { class: "coinrush-slots" }, ...this.buttons, this.preview);
  private chosen = 0;

  constructor(private readonly context: HudContext) {
    this.buttons.forEach((button, slot) => {
      button.addEventListener("focus", () => this.choose(slot));
    });
  }

  /** The one slot that Tab stops at. */
  get current(): HTMLButtonElement {
    return this.buttons[this.chosen] as HTMLButtonElement;
  }

  focus(slot: number): void {
    this.buttons[slot]?.focus({ preventScroll: true });
  }

  /** Move the focus among the open slots. The first arrow only brings it onto the tray. */
  step(by: number): number {
    const last = this.context.link.state.unlocked - 1;
    const wanted = this.chosen + (this.current.matches(":focus") ? by : 0);
    const hasRow = wanted >= 0 && Math.floor(wanted / COLUMNS) <= Math.floor(last / COLUMNS);
    this.focus(Math.min(hasRow ? wanted : this.chosen, last));
    return this.chosen;
  }

  place(viewpoint: Viewpoint): void {
    this.buttons.forEach((button, slot) => {
      const box = viewpoint.slotBox(slot);
      const lip = viewpoint.lipCentre(slot);
      const sizes = { ...box, "--lip-x": lip.x - box.left, "--lip-y": lip.y - box.top };
      for (const [name, size] of Object.entries(sizes)) button.style.setProperty(name, `${size}px`);
    });
    const { width } = viewpoint.slotBox(7);
    this.el.style.setProperty("--slot-width", `${width}px`);
    this.el.classList.toggle("coinrush-tight", width < TIGHT_BELOW_PX);
  }

  show(words: BoardWords, advice?: Move | null): void {
    const { link, stage, hand } = this.context;
    const { state } = link;
    const isTight = this.el.classList.contains("coinrush-tight");
    stage.rolls.tiers.forEach((coins, slot) => {
      const [button, chip] = [this.buttons[slot], this.chips[slot]];
      if (!button || !chip) return;
      const isOpen = slot < state.unlocked;
      const [group, free] = [frontGroup(coins), room(coins, state.capacity)];
      const isWaiting = state.waiting.includes(slot) && `${coins}` === `${state.slots[slot]}`;
      setText(chip.group, group ? `×${group.count}` : "");
      setText(chip.room, isOpen ? (group && isTight ? words.roomInBrief : words.room)(free) : "");
      const contents = coinGroups(coins)
        .reverse()
        .map(({ tier, count }) => words.coins(count, coinName(tier, state, words)));
      const label = [
        isOpen ? words.slot(slot + 1, contents, free) : words.obstacles.locked(slot + 1),
        isWaiting && words.waiting,
        hand.chainAt(slot) > 0 && words.preview(hand.chainAt(slot)),
      ];
      button.ariaLabel = label.filter(Boolean).join(" ");
      button.ariaPressed = String(hand.source === slot);
      setEnabled(button, isOpen && hand.canPlay);
      button.dataset.coins = coins.join();
      button.classList.toggle("coinrush-roomy", isOpen && free >= 0.4 * state.capacity);
      button.dataset.mood = isWaiting ? "waiting" : free === 0 ? "full" : "";
      const role = ["source", "target"][advice?.indexOf(slot) ?? -1];
      if (role) button.dataset.hint = role;
      else delete button.dataset.hint;
    });
    this.showPreview(words);
  }

  private showPreview(words: BoardWords): void {
    const { hand, stage } = this.context;
    const steps = hand.chainAt(hand.target);
    this.preview.hidden = steps === 0;
    if (hand.target === undefined || steps === 0) return;
    const { left, top, width } = stage.viewpoint.slotBox(hand.target);
    setText(this.preview, words.preview(steps));
    this.preview.dataset.kind = steps > 1 ? "chain" : "merge";
    Object.assign(this.preview.style, {
      left: `${left + width / 2}px`,
      top: `${Math.max(top, 30)}px`,
    });
  }

  private choose(slot: number): void {
    this.current.tabIndex = -1;
    this.chosen = slot;
    this.current.tabIndex = 0;
  }
}
