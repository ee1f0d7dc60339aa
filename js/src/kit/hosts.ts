// Everything that relies on another library's internals. Each use says why it is needed, and what
// happens in a host that lacks it. Style sheets may name ipywidgets' classes: those only add looks.
import type { AnyModel } from "@anywidget/types";
import { hasFocus, setText } from "./dom";

// ---- The kernel. anywidget's contract says nothing of it, so these go through `widget_manager`.

/** Every message makes the kernel busy for a moment. Any longer than this, a cell is running. */
const BRIEFLY_BUSY_MS = 150;

interface Signal {
  connect(slot: () => void): void;
  disconnect(slot: () => void): void;
}

interface WidgetManager {
  kernel?: {
    status?: string;
    connectionStatus?: string;
    statusChanged?: Signal;
    connectionStatusChanged?: Signal;
    disposed?: Signal;
  } | null;
  _models?: Record<string, Promise<WidgetModel>>;
  has_model?(id: string): boolean;
  get_model?(id: string): Promise<{ comm_live?: boolean }>;
}

interface WidgetModel {
  views?: Record<string, Promise<{ el?: Element }>>;
  comm?: { send(message: object): void };
  _pending_msgs?: number;
  _msg_buffer?: object | null;
}

export interface KernelListener {
  onKernelBusy(): void;
  onKernelGone(): void;
  onReconnected(): void;
}

const managerOf = (model: AnyModel) => (model.widget_manager ?? {}) as WidgetManager;
export const modelId = (reference: string) => reference.replace("anywidget:", "");

/**
 * Whether the page lacks a widget's model. Where the host can't say, ipywidgets raises an error
 * after two seconds instead.
 */
export function lacksModel(model: AnyModel, reference: string): boolean {
  return managerOf(model).has_model?.(modelId(reference)) === false;
}

/**
 * Whether a cell is running, so that retries don't pile up behind it. Where the host can't say,
 * retries only grow rarer.
 */
export function isKernelBusy(model: AnyModel): boolean {
  return managerOf(model).kernel?.status === "busy";
}

/**
 * Reports a kernel that is busy, reconnected or gone. Where the host can't say, the view learns it
 * later, from a missing answer.
 */
export function watchKernel(model: AnyModel, listener: KernelListener, signal: AbortSignal): void {
  const manager = managerOf(model);
  const { kernel } = manager;
  const gone = () => signal.aborted || listener.onKernelGone();
  const connect = (source: Signal | undefined, slot: () => void) => {
    source?.connect(slot);
    signal.addEventListener("abort", () => source?.disconnect(slot));
  };
  let timer: ReturnType<typeof setTimeout> | undefined;
  const onStatus = () => {
    clearTimeout(timer);
    if (kernel?.status === "busy") timer = setTimeout(listener.onKernelBusy, BRIEFLY_BUSY_MS);
    if (["restarting", "autorestarting", "dead"].includes(kernel?.status ?? "")) gone();
  };
  onStatus();
  connect(kernel?.statusChanged, onStatus);
  connect(kernel?.disposed, gone);
  connect(kernel?.connectionStatusChanged, () => {
    if (kernel?.connectionStatus === "connected") listener.onReconnected();
  });
  model.on("comm:close", gone);
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    model.off("comm:close", gone);
  });
  // A model restored from a saved notebook, or left over from a restart, has no live comm.
  manager
    .get_model?.(modelId(model.get("_bundle")))
    .then((bundle) => bundle.comm_live === false && gone(), gone);
}

/**
 * An ipywidgets control sends nothing while its last change is unanswered, so one lost message
 * silences it for good. This frees those in `root`. Without it, they need a reload of the page.
 */
export async function unblockControls(model: AnyModel, root: HTMLElement): Promise<void> {
  for (const promise of Object.values(managerOf(model)._models ?? {})) {
    const control = await promise.catch(() => undefined);
    if (!control?._pending_msgs) continue;
    const views = await Promise.all(Object.values(control.views ?? {}));
    if (!views.some(({ el }) => el && root.contains(el))) continue;
    Object.assign(control, { _pending_msgs: 0, _msg_buffer: null });
    control.comm?.send({ method: "request_state" });
  }
}

// ---- The page.

/** The attributes of the body and of the root element that `markedTheme` reads. */
export const THEME_ATTRIBUTES = ["class", "data-jp-theme-light", "data-vscode-theme-kind", "theme"];

/** The theme that JupyterLab, VS Code, Colab or marimo has marked on the page, if any. */
export function markedTheme({ body, documentElement }: Document): "light" | "dark" | undefined {
  const { dataset, classList } = body;
  if (dataset.jpThemeLight) return dataset.jpThemeLight === "true" ? "light" : "dark";
  if (dataset.vscodeThemeKind) return dataset.vscodeThemeKind.endsWith("light") ? "light" : "dark";
  return (["light", "dark"] as const).find(
    (theme) =>
      documentElement.getAttribute("theme") === theme ||
      ["", "vscode-", "theme-"].some((host) => classList.contains(host + theme)),
  );
}

/** Removes the white that VS Code puts behind every widget, even in a dark theme. */
export const HOST_STYLES =
  ".cell-output-ipywidget-background:has(.coinrush-shell){background:transparent!important}";

/**
 * Scrolls back to a view whose cell has just been run with Shift+Enter. JupyterLab holds the next
 * cell still while the output appears, which pushes the view's top out of the window.
 */
export function revealOnceLaidOut(root: HTMLElement, signal: AbortSignal): void {
  const reveal = () => {
    const output = root.closest(".jp-OutputArea-child");
    const next = root.closest(".jp-Cell")?.nextElementSibling;
    const isEmbedded = root.parentElement?.closest(".coinrush-shell");
    if (!output || !next?.matches(".jp-mod-active") || isEmbedded) return;
    const { top, bottom } = output.getBoundingClientRect();
    const windowTop = root.closest(".jp-Notebook")?.getBoundingClientRect().top ?? 0;
    if (top < windowTop && bottom > windowTop) output.scrollIntoView({ block: "start" });
  };
  const sizes = new ResizeObserver(() => {
    if (root.clientHeight === 0) return;
    sizes.disconnect();
    requestAnimationFrame(reveal);
  });
  sizes.observe(root);
  signal.addEventListener("abort", () => sizes.disconnect());
}

/** Marks an element so that Notebook 7, which sees keys before we do, runs no shortcut for it. */
export function suppressShortcuts(keyTarget: Element, isSuppressed: boolean): void {
  keyTarget.toggleAttribute("data-lm-suppress-shortcuts", isSuppressed);
}

// ---- ipywidgets' controls. If their markup changes, nothing is found here and they work as usual,
// without the forecast's preview.

export interface Slider {
  handle: Element;
  value: number;
  /** Moves the handle without telling Python. */
  moveBy(steps: number): void;
  /** Tells Python where the handle is. */
  commit(): void;
  /** Fills the track up to the handle. With `off`, the last position reads as that word. */
  dress(off?: string): void;
}

interface NoUiSlider {
  options: { step: number; range: { min: number; max: number }; behaviour?: string };
  get(): number | string;
  set(value: number): void;
  on(event: string, call: () => void): void;
  updateOptions(options: object, firesSet: boolean): void;
}

/**
 * The slider that `handle` belongs to. ipywidgets reports only a release, so the live value is read
 * from noUiSlider.
 */
export function sliderOf(handle: EventTarget | null): Slider | undefined {
  if (!(handle instanceof Element && handle.matches(".noUi-handle"))) return undefined;
  const slider = handle.closest<Element & { noUiSlider?: NoUiSlider }>(".noUi-target")?.noUiSlider;
  if (!slider) return undefined;
  const { step, range } = slider.options;
  const control = handle.closest<HTMLElement>(".widget-slider");
  const readout = control?.querySelector<HTMLElement>(".widget-readout");
  return {
    handle,
    get value() {
      return Number(slider.get());
    },
    moveBy(steps) {
      slider.set(Math.max(range.min, Math.min(range.max, this.value + steps * step)));
    },
    // The readout has followed the handle, and ipywidgets takes its number when it loses the focus.
    commit() {
      if (readout && control?.dataset.off === "true") setText(readout, String(this.value));
      readout?.dispatchEvent(new FocusEvent("blur", { bubbles: true }));
    },
    dress(off) {
      mendColabsSlider(slider, () => this.commit());
      // On a right-to-left page, noUiSlider has mirrored itself before our styles could say no.
      handle.closest(".noUi-txt-dir-rtl")?.classList.remove("noUi-txt-dir-rtl");
      const isOff = off !== undefined && this.value === range.max;
      const share = isOff ? 0 : (this.value - range.min) / (range.max - range.min);
      control?.style.setProperty("--filled", `${share * 100}%`);
      control?.setAttribute("data-off", String(isOff));
      if (!isOff || !readout) return;
      if (handle.getAttribute("aria-valuetext") !== off) handle.setAttribute("aria-valuetext", off);
      // Anything else in a readout that has the focus is being typed.
      if (!hasFocus(readout) || readout.textContent === String(range.max)) setText(readout, off);
    },
  };
}

const mendedSliders = new WeakSet<NoUiSlider>();

/**
 * Colab's sliders, which name no `behaviour`, don't report a click on the track, and round
 * 6.999999999 down to 6.
 */
function mendColabsSlider(slider: NoUiSlider, commit: () => void): void {
  if (slider.options.behaviour || mendedSliders.has(slider)) return;
  mendedSliders.add(slider);
  const format = { from: Number, to: (value: number) => Number(value.toFixed(6)) };
  slider.updateOptions({ format }, false);
  slider.on("change", commit);
}

export function slidersIn(root: HTMLElement): Slider[] {
  return [...root.querySelectorAll(".noUi-handle")].flatMap((handle) => sliderOf(handle) ?? []);
}

/** Whether `target` is the editable number beside a slider. */
export function isReadout(target: EventTarget | null): target is HTMLElement {
  return target instanceof HTMLElement && target.matches(".widget-readout");
}

export function draggedSlider(root: HTMLElement): Slider | undefined {
  return sliderOf(root.querySelector(".noUi-active"));
}

/** Calls back when a handle in `root` is grabbed, moved or released. */
export function onSliderChange(root: HTMLElement, call: () => void, signal: AbortSignal): void {
  const observer = new MutationObserver((changes) => {
    if (changes.some(({ target }) => sliderOf(target))) call();
  });
  observer.observe(root, { subtree: true, attributeFilter: ["class", "aria-valuetext"] });
  signal.addEventListener("abort", () => observer.disconnect());
}

/** Tells screen readers what ipywidgets doesn't: the controls' names, and which toggle is on. */
export function nameControls(root: HTMLElement): void {
  // Colab's manager gives this title to whatever has no tooltip.
  for (const untitled of root.querySelectorAll('[title="null"]')) untitled.removeAttribute("title");
  for (const toggle of root.querySelectorAll(".widget-toggle-button")) {
    toggle.setAttribute("aria-pressed", String(toggle.matches(".mod-active")));
  }
  for (const control of root.querySelectorAll(".widget-slider, .widget-colorpicker")) {
    const label = control.querySelector("label");
    const text = (control.matches(".widget-slider") ? label?.textContent : label?.title) ?? "";
    for (const part of control.querySelectorAll(".noUi-handle, .widget-readout, input")) {
      part.setAttribute("aria-label", text);
    }
    control.querySelector(".widget-readout")?.setAttribute("role", "textbox");
  }
}

/** The address to post with a result. The static site's pages set it, and no other host has one. */
export function siteLink(): string | undefined {
  return globalThis.document?.documentElement.dataset.coinrushSite;
}
