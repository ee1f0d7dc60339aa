// Every widget's `_esm`. It is sent once per instance, so it only fetches the shared bundle.
import type { AnyModel, Host, Render, RenderProps } from "@anywidget/types";
import { browserLanguage, LOADER_WORDS } from "../words";
import { eitherSignal } from "./dom";
import { lacksModel, modelId } from "./hosts";

const MAX_REQUESTS = 3;
const EXPLAIN_AFTER_MS = 1500;

interface Library {
  load(): Promise<{ render: Render }>;
  /** Fires "change" when a hot reload replaces the bundle. */
  changes: EventTarget;
}

/** Sets up the model that carries a bundle. anywidget allows this 2 s, so nothing is loaded yet. */
function initialize({ model }: { model: AnyModel }): Library {
  let loaded: ReturnType<Library["load"]> | undefined;
  const changes = new EventTarget();
  model.on("change:_source", () => {
    loaded = undefined;
    changes.dispatchEvent(new Event("change"));
  });
  return { changes, load: () => (loaded ??= importText(model.get("_source"))) };
}

function importText(source: string): ReturnType<Library["load"]> {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  return import(url).finally(() => URL.revokeObjectURL(url));
}

/** Finds the bundle's model, or asks for a new one. After a window reload, VS Code has lost it. */
async function findLibrary(props: RenderProps): Promise<Library> {
  const { model, host } = props;
  for (let requests = 0; ; requests++) {
    const reference = model.get("_bundle");
    try {
      if (lacksModel(model, reference)) throw new Error("widget model not found");
      return (await host.getWidget<Library>(reference)).exports;
    } catch (error) {
      if (requests === MAX_REQUESTS) throw error;
      if (model.get("_bundle") === reference) await requestBundle(props);
    }
  }
}

/**
 * Asks Python for the bundle. There is no timeout, since Python answers only after running cells
 * end.
 */
async function requestBundle({ el, model }: RenderProps): Promise<void> {
  const explain = () => el.replaceChildren(LOADER_WORDS[browserLanguage()].waiting);
  const timer = setTimeout(explain, EXPLAIN_AFTER_MS);
  await new Promise<void>((resolve) => {
    model.on("change:_bundle", () => resolve());
    model.send({ kind: "need_bundle" });
  });
  clearTimeout(timer);
  el.replaceChildren();
}

async function render(props: RenderProps): Promise<void> {
  const replaced = new AbortController();
  const signal = eitherSignal(props.signal, replaced.signal);
  const reload = () => {
    replaced.abort();
    void render(props);
  };
  // When a widget is freed, its model stays for outputs that name it, and shows its successor.
  props.model.on("change:_successor", reload);
  signal.addEventListener("abort", () => props.model.off("change:_successor", reload));
  try {
    const successor = props.model.get("_successor");
    if (successor) {
      await (await props.host.getWidget(successor)).render({ el: props.el, signal });
      return;
    }
    const library = await findLibrary(props);
    const bundle = await library.load();
    if (signal.aborted) return;
    library.changes.addEventListener("change", reload, { signal });
    await bundle.render({ ...props, signal });
  } catch (error) {
    props.el.textContent = `${LOADER_WORDS[browserLanguage()].failed} (${error})`;
    throw error;
  }
}

/** Stands in for the `host` that anywidget 0.9 doesn't pass. It only finds our own widgets. */
function hostOf(props: RenderProps): Host {
  const getModel: Host["getModel"] = (reference) =>
    props.model.widget_manager.get_model(modelId(reference));
  return {
    getModel,
    async getWidget<Exports>(reference: string) {
      // Each widget has its own copy of this module, so the model keeps what they share.
      const model: AnyModel & { library?: Library } = await getModel(reference);
      model.library ??= initialize({ model });
      return {
        exports: model.library as Exports,
        render: ({ el, signal = props.signal }) =>
          render({ ...props, model, el, signal, host: this }),
      };
    },
  };
}

/** Colab has anywidget 0.9, which passes no `host` or `signal`, and calls what it gets back. */
export default {
  initialize: (props: { model: AnyModel; signal?: AbortSignal }) =>
    props.signal && initialize(props),
  async render(props: RenderProps) {
    if (props.host) return render(props);
    const removed = new AbortController();
    const withSignal = { ...props, signal: removed.signal };
    // Not awaited, so that a view that is removed while it waits for the bundle is stopped too.
    render({ ...withSignal, host: hostOf(withSignal) }).catch(console.error);
    return () => removed.abort();
  },
};
