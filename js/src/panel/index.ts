// The tuning panel is ipywidgets. This invisible view adds what they can't do for themselves.
import { renderer } from "../bridge/anywidget";
import type { Envelope, Link } from "../bridge/link";
import { element } from "../ui/dom";
import { keepKeysInside } from "../ui/keys";
import { browserLanguage, type Language } from "../ui/language";
import { type Held, watchSliders } from "./holding";
import styles from "./panel.css";

type State = Envelope & { sliders: string[] };
type Intent =
  { kind: "greet"; language: Language } | ({ kind: "hold" } & Held) | { kind: "release" };

function mount(el: HTMLElement, link: Link<State, Intent>, signal: AbortSignal): void {
  // The panel becomes this view's ancestor only once it is laid out.
  const probe = element("div", { style: "height: 1px" }, element("style", {}, styles));
  const attached = new ResizeObserver(() => {
    const playground = el.closest<HTMLElement>(".coinrush-playground");
    if (!playground) return;
    attached.disconnect();
    keepKeysInside(playground, signal);
    keepControlsNamed(playground, signal);
    reportHeldSlider(playground, link, signal);
  });
  el.append(probe);
  attached.observe(probe);
  signal.addEventListener("abort", () => {
    attached.disconnect();
    probe.remove();
  });
  link.send({ kind: "greet", language: browserLanguage() });
}

/** One report at a time, and then the newest, so that a fast drag builds up no queue. */
function reportHeldSlider(root: HTMLElement, link: Link<State, Intent>, signal: AbortSignal): void {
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
  link.listen({ onState: tell, onHealth: tell });
  watchSliders(root, link.state.sliders, onChange, signal);
  signal.addEventListener("abort", () => onChange(null));
}

/** ipywidgets leaves a slider's handle without a name, and a colour well with a bare number. */
function keepControlsNamed(panel: HTMLElement, signal: AbortSignal): void {
  const name = () => {
    for (const control of panel.querySelectorAll(".widget-slider, .widget-colorpicker")) {
      const label = control.querySelector("label");
      const isSlider = control.matches(".widget-slider");
      const text = (isSlider ? label?.textContent : label?.title) ?? "";
      for (const part of control.querySelectorAll(".noUi-handle, .widget-readout, input")) {
        part.setAttribute("aria-label", text);
      }
      control.querySelector(".widget-readout")?.setAttribute("role", "textbox");
    }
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
