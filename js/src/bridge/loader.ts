// Every widget's `_esm`. It is sent once per instance, so it only fetches the shared bundle.
import type { InitializeProps, Render, RenderProps } from "@anywidget/types";

interface Library {
  load(): Promise<{ render: Render }>;
  /** Fires "change" when a hot reload replaces the bundle. */
  changes: EventTarget;
}

/** Matters only for the bundle's own model. anywidget allows it 2 s, so it loads nothing yet. */
function initialize({ model }: InitializeProps): Library {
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

async function render(props: RenderProps): Promise<void> {
  const { el, model, host } = props;
  const replaced = new AbortController();
  const signal = AbortSignal.any([props.signal, replaced.signal]);
  try {
    const { exports: library } = await host.getWidget<Library>(model.get("_bundle"));
    const bundle = await library.load();
    if (signal.aborted) return;
    const reload = () => {
      replaced.abort();
      void render(props);
    };
    library.changes.addEventListener("change", reload, { signal });
    await bundle.render({ ...props, signal });
  } catch (error) {
    el.textContent = `Coin Rush could not start. Run the cell again. (${error})`;
    throw error;
  }
}

export default { initialize, render };
