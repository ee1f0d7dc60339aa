// The only module, with the loader, that knows anywidget's model.
import type { AnyModel, RenderProps } from "@anywidget/types";
import { type Envelope, Link, type Transport } from "./link";

// Every message makes the kernel busy for a moment; only a longer spell is a cell at work.
const BRIEFLY_BUSY_MS = 150;

/** What Jupyter front ends offer beyond anywidget's contract. Other hosts do without. */
interface JupyterManager {
  kernel?: {
    status: string;
    statusChanged: { connect(slot: () => void): void; disconnect(slot: () => void): void };
    disposed: { connect(slot: () => void): void; disconnect(slot: () => void): void };
  } | null;
  get_model?(id: string): Promise<{ comm_live?: boolean }>;
}

/** Show another widget, which the state names, inside `el`. */
export type Embed = (widget: string, el: HTMLElement) => Promise<void>;

export type Mount<State extends Envelope, Intent extends { kind: string }> = (
  el: HTMLElement,
  link: Link<State, Intent>,
  signal: AbortSignal,
  embed: Embed,
) => void;

/** Turn a view's `mount` into a bundle's `render`. */
export function renderer<State extends Envelope, Intent extends { kind: string }>(
  mount: Mount<State, Intent>,
): (props: RenderProps) => void {
  return ({ model, el, signal, host }) => {
    const embed: Embed = async (widget, el) =>
      (await host.getWidget(widget)).render({ el, signal });
    mount(el, new Link(transport(model, signal), signal), signal, embed);
  };
}

function transport<State>(model: AnyModel, signal: AbortSignal): Transport<State> {
  return {
    state: () => model.get("_state"),
    assets: () => model.get("_assets"),
    send: (message) => model.send(message),
    listen(listener) {
      const on = (name: string, handler: (message?: { kind?: string }) => void) => {
        model.on(name, handler);
        signal.addEventListener("abort", () => model.off(name, handler));
      };
      on("change:_state", listener.onState);
      on("msg:custom", (message) => message?.kind === "pong" && listener.onPong());
      on("comm:close", listener.onKernelGone);
      const manager = (model.widget_manager ?? {}) as JupyterManager;
      watchKernel(manager, listener, signal);
      // A model restored from a saved notebook, or left over from a restart, has no live comm.
      manager
        .get_model?.(model.get("_bundle").replace("anywidget:", ""))
        .then((bundle) => bundle.comm_live === false && !signal.aborted && listener.onKernelGone())
        .catch(listener.onKernelGone);
    },
  };
}

function watchKernel(
  { kernel }: JupyterManager,
  listener: { onKernelBusy(): void; onKernelGone(): void },
  signal: AbortSignal,
): void {
  if (!kernel?.statusChanged || !kernel.disposed) return;
  let timer: ReturnType<typeof setTimeout> | undefined;
  const onStatus = () => {
    clearTimeout(timer);
    if (kernel.status === "busy") timer = setTimeout(listener.onKernelBusy, BRIEFLY_BUSY_MS);
    if (["restarting", "autorestarting", "dead"].includes(kernel.status)) listener.onKernelGone();
  };
  onStatus();
  kernel.statusChanged.connect(onStatus);
  kernel.disposed.connect(listener.onKernelGone);
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    kernel.statusChanged.disconnect(onStatus);
    kernel.disposed.disconnect(listener.onKernelGone);
  });
}
