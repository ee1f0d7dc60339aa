// The tuning panel is ipywidgets. This invisible view adds what they can't do for themselves.
import type { AnyModel } from "@anywidget/types";
import { type Embed, renderer } from "../kit/anywidget";
import { element } from "../kit/dom";
import { nameControls, slidersIn, unblockControls } from "../kit/hosts";
import { keepKeysInside } from "../kit/keys";
import type { Link } from "../kit/link";
import { browserLanguage } from "../words";
import { type Held, watchSliders } from "./held-slider";
import type { Intent, State } from "./python.generated";
import { dismissOnPress, guardNewGame } from "./remarks";
import { styles } from "./styles";
import { sliderName, watchTyping } from "./typing";

function mount(
  el: HTMLElement,
  link: Link<State, Intent>,
  signal: AbortSignal,
  _embed: Embed,
  model: AnyModel,
): void {
  // The panel becomes this view's ancestor only once it is laid out.
  const probe = element("div", { style: "height: 1px" }, element("style", {}, styles));
  const attached = new ResizeObserver(() => {
    const playground = el.closest<HTMLElement>(".coinrush-playground");
    if (!playground) return;
    attached.disconnect();
    keepKeysInside(playground, signal);
    const dress = keepControlsDressed(playground, link, signal);
    watchTyping(playground, link.state.sliders, (intent) => link.send(intent), signal);
    dismissOnPress(playground, signal);
    guardNewGame(playground, signal);
    reportHeldSlider(playground, link, model, dress, signal);
  });
  el.append(probe);
  attached.observe(probe);
  signal.addEventListener("abort", () => {
    attached.disconnect();
    probe.remove();
  });
  greet(link);
}

/** Python also takes this to mean that no slider is held. */
function greet(link: Link<State, Intent>): void {
  link.send({ kind: "greet", language: browserLanguage() });
}

/** One report at a time, and then the newest, so that a fast drag builds up no queue. */
function reportHeldSlider(
  root: HTMLElement,
  link: Link<State, Intent>,
  model: AnyModel,
  dress: () => void,
  signal: AbortSignal,
): void {
  let held: Held | null = null;
  let told: Held | null = null;
  const tell = () => {
    if (held?.name === told?.name && held?.value === told?.value) return;
    if (held && link.pending.length > 0) return;
    if (link.send(held ? { kind: "hold", ...held } : { kind: "release" })) told = held;
  };
  const onChange = (now: Held | null) => {
    held = now;
    tell();
  };
  const onSynced = () => {
    void unblockControls(model, root);
    told = null;
    greet(link);
  };
  const onState = () => {
    dress();
    tell();
  };
  link.listen({ onState, onHealth: tell, onSynced });
  watchSliders(root, link.state.sliders, onChange, signal);
  signal.addEventListener("abort", () => onChange(null));
}

/** ipywidgets draws its controls late, and again when a value or the language changes. */
function keepControlsDressed(
  panel: HTMLElement,
  link: Link<State, Intent>,
  signal: AbortSignal,
): () => void {
  const dress = () => {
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
    if (changes.some(({ target }) => !(target as Element).closest(".coinrush-shell"))) dress();
  });
  const attributeFilter = ["title", "aria-valuenow"];
  observer.observe(panel, { childList: true, subtree: true, attributeFilter });
  signal.addEventListener("abort", () => observer.disconnect());
  dress();
  return dress;
}

export const render = renderer(mount);
