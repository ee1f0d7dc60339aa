// The tuning panel is ipywidgets. This invisible view adds what they can't do for themselves.
import type { AnyModel } from "@anywidget/types";
import { type Embed, renderer } from "../kit/anywidget";
import { element } from "../kit/dom";
import { nameControls, unblockControls } from "../kit/hosts";
import { keepKeysInside } from "../kit/keys";
import type { Link } from "../kit/link";
import { browserLanguage } from "../words";
import { type Held, watchSliders } from "./held-slider";
import styles from "./panel.css";
import type { Intent, State } from "./python.generated";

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
    keepControlsNamed(playground, signal);
    reportHeldSlider(playground, link, model, signal);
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
  link.listen({ onState: tell, onHealth: tell, onSynced });
  watchSliders(root, link.state.sliders, onChange, signal);
  signal.addEventListener("abort", () => onChange(null));
}

/** ipywidgets draws its controls late, and again when the language changes. */
function keepControlsNamed(panel: HTMLElement, signal: AbortSignal): void {
  const name = () => {
    nameControls(panel);
    panel.querySelector(".coinrush-note")?.setAttribute("role", "status");
  };
  const observer = new MutationObserver((changes) => {
    // The board and the forecast redraw often, and name their own controls.
    if (changes.some(({ target }) => !(target as Element).closest(".coinrush-shell"))) name();
  });
  observer.observe(panel, { childList: true, subtree: true, attributeFilter: ["title"] });
  signal.addEventListener("abort", () => observer.disconnect());
  name();
}

export const render = renderer(mount);
