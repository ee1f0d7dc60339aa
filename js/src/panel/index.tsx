// The tuning panel is made of ipywidgets. This view inside it adds what those lack: Undo and Share,
// styles, accessible names, and live reports of what the player holds and types.
import type { AnyModel } from "@anywidget/types";
import { type Embed, renderer } from "../kit/anywidget";
import { nameControls, slidersIn, unblockControls } from "../kit/hosts";
import { guardPresses, keepKeysInside } from "../kit/input";
import type { Link } from "../kit/link";
import { Shell } from "../kit/shell";
import { browserLanguage } from "../words";
import colors from "./colors.css";
import drawers from "./drawers.css";
import { type Held, sliderName, watchSliders, watchTyping, watchUndoKeys } from "./input";
import panel from "./panel.css";
import proposal from "./proposal.css";
import type { Intent, State } from "./python.generated";
import remarks from "./remarks.css";
import sliders from "./sliders.css";
import tabs from "./tabs.css";
import { Tools } from "./tools";
import tools from "./tools.css";

const styles = panel + sliders + tools + tabs + remarks + colors + drawers + proposal;

function mount(
  el: HTMLElement,
  link: Link<State, Intent>,
  signal: AbortSignal,
  _embed: Embed,
  model: AnyModel,
): void {
  const shell = new Shell(el, "coinrush-panel-tools", styles, signal);
  const showTools = () => {
    shell.show(link.state, link.health);
    shell.render(<Tools link={link} />);
  };
  // `el` is not inside the panel yet. The view gets a size once ipywidgets has put it there.
  const attached = new ResizeObserver(() => {
    const playground = el.closest<HTMLElement>(".coinrush-playground");
    if (!playground) return;
    attached.disconnect();
    keepKeysInside(playground, signal);
    const relabel = keepControlsLabelled(playground, link, signal);
    watchTyping(playground, link.state.sliders, (intent) => link.send(intent), signal);
    watchUndoKeys(playground, (kind) => link.send({ kind }), signal);
    dismissOnPress(playground, signal);
    guardNewGame(playground, signal);
    const redraw = () => {
      relabel();
      showTools();
    };
    reportHeldSlider(playground, link, model, redraw, signal);
    showTools();
  });
  showTools();
  attached.observe(shell.root);
  signal.addEventListener("abort", () => attached.disconnect());
  greet(link);
}

/** Tell Python the browser's language. Python also takes this to mean that no slider is held. */
function greet(link: Link<State, Intent>): void {
  link.send({ kind: "greet", language: browserLanguage() });
}

/** Tell Python which slider is held. Each report waits for the last one's answer, so none queue up. */
function reportHeldSlider(
  root: HTMLElement,
  link: Link<State, Intent>,
  model: AnyModel,
  redraw: () => void,
  signal: AbortSignal,
): void {
  let held: Held | null = null;
  let reported: Held | null = null;
  const report = () => {
    if (held?.name === reported?.name && held?.value === reported?.value) return;
    if (held && link.pending.length > 0) return;
    if (link.send(held ? { kind: "hold", ...held } : { kind: "release" })) reported = held;
  };
  const onChange = (now: Held | null) => {
    held = now;
    report();
  };
  const onSynced = () => {
    void unblockControls(model, root);
    reported = null;
    greet(link);
  };
  const onState = () => {
    redraw();
    report();
  };
  link.listen({ onState, onHealth: onState, onSynced });
  watchSliders(root, link.state.sliders, onChange, signal);
  signal.addEventListener("abort", () => onChange(null));
}

/**
 * Add accessible names, roles and the word for "off" to the controls, whenever ipywidgets redraws
 * them. Returns a function that does so at once.
 */
function keepControlsLabelled(
  panel: HTMLElement,
  link: Link<State, Intent>,
  signal: AbortSignal,
): () => void {
  const relabel = () => {
    nameControls(panel);
    for (const slider of slidersIn(panel)) {
      const canBeOff = sliderName(slider.handle, link.state.limits) !== undefined;
      slider.dress(canBeOff ? link.state.off : undefined);
    }
    for (const note of panel.querySelectorAll(".coinrush-note")) {
      note.setAttribute("role", "status");
    }
    panel.querySelector(".coinrush-question")?.setAttribute("role", "alert");
  };
  const observer = new MutationObserver((changes) => {
    // The board and the forecast redraw often, and name their own controls.
    if (changes.some(({ target }) => !(target as Element).closest(".coinrush-shell"))) relabel();
  });
  const attributeFilter = ["title", "aria-valuenow", "class"];
  observer.observe(panel, { childList: true, subtree: true, attributeFilter });
  signal.addEventListener("abort", () => observer.disconnect());
  relabel();
  return relabel;
}

/** Hide the floating remarks at the next press, as they cover controls. Escape also keeps the game. */
function dismissOnPress(root: HTMLElement, signal: AbortSignal): void {
  const dismiss = (event: Event) => {
    if (event instanceof KeyboardEvent && event.repeat) return;
    for (const remark of root.querySelectorAll(".coinrush-remark")) {
      remark.toggleAttribute("data-dismissed", true);
    }
    if (event instanceof KeyboardEvent && event.key === "Escape") {
      const keep = root.querySelector<HTMLElement>(".coinrush-keep");
      if (keep?.offsetParent) keep.click();
    }
  };
  for (const type of ["pointerdown", "keydown"]) {
    root.addEventListener(type, dismiss, { capture: true, signal });
  }
}

/** Keep a held Enter or a double click on New game from also confirming that the game may go. */
function guardNewGame(root: HTMLElement, signal: AbortSignal): void {
  // ipywidgets may not have drawn these controls yet.
  const guard = ({ target }: Event) => {
    const controls = (target as Element).closest<HTMLElement>(".coinrush-seed");
    if (!controls) return;
    root.removeEventListener("focusin", guard);
    guardPresses(controls, signal);
  };
  root.addEventListener("focusin", guard, { signal });
}

export const render = renderer(mount);
