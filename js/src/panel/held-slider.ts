// Which slider is being held, and where. ipywidgets tells Python only of the release.
import { draggedSlider, onSliderChange, type Slider, sliderOf } from "../kit/hosts";
import { sliderName } from "./typing";

export interface Held {
  name: string;
  value: number;
}

const KEY_STEPS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -5,
  PageUp: 5,
  Home: -Infinity,
  End: Infinity,
};

export function watchSliders(
  root: HTMLElement,
  names: readonly string[],
  onChange: (held: Held | null) => void,
  signal: AbortSignal,
): void {
  let keyed: Slider | undefined;
  const report = () => {
    const slider = keyed ?? draggedSlider(root);
    const name = slider && sliderName(slider.handle, names);
    onChange(name && slider ? { name, value: slider.value } : null);
  };
  onSliderChange(root, report, signal);

  // Left to itself, the slider would change the game at each step that a held key passes over.
  const step = (event: KeyboardEvent) => {
    const steps = KEY_STEPS[event.key];
    const slider = sliderOf(event.target);
    if (!steps || !slider || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    keyed = slider;
    slider.moveBy(steps);
  };
  const release = () => {
    const slider = keyed;
    if (!slider) return;
    keyed = undefined;
    slider.commit();
    report();
  };
  const options = { capture: true, signal };
  root.addEventListener("keydown", step, options);
  root.addEventListener("keyup", (event) => event.key in KEY_STEPS && release(), options);
  root.addEventListener("blur", release, options);
}
