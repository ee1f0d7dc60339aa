// Connects a view to anywidget's model.
import type { AnyModel, RenderProps } from "@anywidget/types";
import { eitherSignal } from "./dom";
import { isKernelBusy, watchKernel } from "./hosts";
import { type Envelope, Link, type Transport } from "./link";

/** Show another widget, which the state names, inside `el`, for as long as this one or `until` lasts. */
export type Embed = (widget: string, el: HTMLElement, until?: AbortSignal) => Promise<void>;

export type Mount<State extends Envelope, Intent extends { kind: string }> = (
  el: HTMLElement,
  link: Link<State, Intent>,
  signal: AbortSignal,
  embed: Embed,
  model: AnyModel,
) => void;

/** Turn a view's `mount` into a bundle's `render`. */
export function renderer<State extends Envelope, Intent extends { kind: string }>(
  mount: Mount<State, Intent>,
): (props: RenderProps) => void {
  return ({ model, el, signal, host }) => {
    const embed: Embed = async (widget, el, until = signal) =>
      (await host.getWidget(widget)).render({ el, signal: eitherSignal(signal, until) });
    mount(el, new Link(transport(model, signal), signal), signal, embed, model);
  };
}

function transport<State>(model: AnyModel, signal: AbortSignal): Transport<State> {
  return {
    state: () => model.get("_state"),
    assets: () => model.get("_assets"),
    send: (message) => model.send(message),
    isKernelBusy: () => isKernelBusy(model),
    listen(listener) {
      const on = (name: string, handler: (message?: { kind?: string }) => void) => {
        model.on(name, handler);
        signal.addEventListener("abort", () => model.off(name, handler));
      };
      on("change:_state", listener.onState);
      on("msg:custom", (message) => message?.kind === "pong" && listener.onPong());
      watchKernel(model, listener, signal);
    },
  };
}
