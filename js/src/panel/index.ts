// The tuning panel is ipywidgets. This invisible view adds what they can't do for themselves.
import { renderer } from "../bridge/anywidget";
import type { Envelope, Link } from "../bridge/link";
import { element } from "../ui/dom";
import { keepKeysInside } from "../ui/keys";
import { browserLanguage, type Language } from "../ui/language";
import styles from "./panel.css";

type Intent = { kind: "greet"; language: Language };

function mount(el: HTMLElement, link: Link<Envelope, Intent>, signal: AbortSignal): void {
  // The panel becomes this view's ancestor only once it is laid out.
  const probe = element("div", { style: "height: 1px" }, element("style", {}, styles));
  const attached = new ResizeObserver(() => {
    const panel = el.closest<HTMLElement>(".coinrush-panel");
    if (!panel) return;
    attached.disconnect();
    keepKeysInside(panel, signal);
    keepControlsNamed(panel, signal);
  });
  el.append(probe);
  attached.observe(probe);
  signal.addEventListener("abort", () => {
    attached.disconnect();
    probe.remove();
  });
  link.send({ kind: "greet", language: browserLanguage() });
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
  const observer = new MutationObserver(name);
  observer.observe(panel, { childList: true, subtree: true, attributeFilter: ["title"] });
  signal.addEventListener("abort", () => observer.disconnect());
  name();
}

export const render = renderer(mount);
