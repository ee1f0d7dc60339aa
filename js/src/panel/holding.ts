// Which slider is being held, and where. ipywidgets tells Python only of the release.

export interface Held {
  name: string;
  value: number;
}

/** The part of noUiSlider, which draws ipywidgets' sliders, that is needed here. */
interface NoUiSlider {
  options: { step: number; range: { min: number; max: number } };
  get(): number | string;
  set(value: number): void;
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

function sliderOf(handle: Element): NoUiSlider | undefined {
  return handle.closest<Element & { noUiSlider?: NoUiSlider }>(".noUi-target")?.noUiSlider;
}

function isHandle(target: EventTarget | null): target is Element {
  return target instanceof Element && target.matches(".noUi-handle");
}

export function watchSliders(
  root: HTMLElement,
  names: string[],
  onChange: (held: Held | null) => void,
  signal: AbortSignal,
): void {
  let keyed: Element | null = null;
  const report = () => {
    const handle = keyed ?? root.querySelector(".noUi-active");
    const name = names.find((name) => handle?.closest(`.coinrush-${name}`));
    const slider = handle && sliderOf(handle);
    onChange(name && slider ? { name, value: Number(slider.get()) } : null);
  };
  const observer = new MutationObserver((changes) => {
    if (changes.some(({ target }) => isHandle(target))) report();
  });
  observer.observe(root, { subtree: true, attributeFilter: ["class", "aria-valuetext"] });
  signal.addEventListener("abort", () => observer.disconnect());

  // Left to itself, the slider would change the game at each step that a held key passes over.
  const step = (event: KeyboardEvent) => {
    const steps = KEY_STEPS[event.key];
    if (!steps || !isHandle(event.target) || event.metaKey) return;
    const slider = sliderOf(event.target);
    if (!slider) return;
    event.preventDefault();
    event.stopPropagation();
    keyed = event.target;
    const { step, range } = slider.options;
    slider.set(Math.max(range.min, Math.min(range.max, Number(slider.get()) + steps * step)));
  };
  const release = () => {
    if (!keyed) return;
    // The readout has followed the handle, and ipywidgets takes its number when it is left.
    const readout = keyed.closest(".widget-slider")?.querySelector(".widget-readout");
    keyed = null;
    readout?.dispatchEvent(new FocusEvent("blur", { bubbles: true }));
    report();
  };
  const options = { capture: true, signal };
  root.addEventListener("keydown", step, options);
  root.addEventListener("keyup", (event) => event.key in KEY_STEPS && release(), options);
  root.addEventListener("blur", release, options);
}
