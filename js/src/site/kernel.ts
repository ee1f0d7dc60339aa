// JupyterLite loads this as its `pyodideUrl`, in each kernel's worker. It gets back a Pyodide that
// has every package and the visitor's saved files, so no cell has to install or load anything.
import type { Pyodide } from "./pyodide";
import { type Merge, SavedFolder } from "./saved-folder";

const SAVED_FOLDER = "/home/pyodide/coinrush";
const PACKAGES = "/packages";

interface Options {
  indexURL: string;
  archiveURL: string;
}

export async function loadPyodide({ archiveURL, ...options }: Options): Promise<Pyodide> {
  const [pyodide, archive] = await Promise.all([
    startPython(options),
    download(archiveURL).then((response) => response.arrayBuffer()),
  ]);
  pyodide.unpackArchive(archive, "zip", { extractDir: PACKAGES });
  pyodide.runPython(`__import__("site").addsitedir("${PACKAGES}")`);
  await new SavedFolder(pyodide.FS, SAVED_FOLDER, mergeWith(pyodide)).open();
  // JupyterLite moves on to the notebook's folder, unless the browser denies it a service worker.
  pyodide.FS.chdir(SAVED_FOLDER);
  return pyodide;
}

async function startPython(options: Omit<Options, "archiveURL">): Promise<Pyodide> {
  const env = {
    COINRUSH_HOME: SAVED_FOLDER,
    PYTHONSTARTUP: `${PACKAGES}/coinrush_widget/site/browser/startup.py`,
  };
  // Pyodide has no option for where its largest file comes from.
  const plainFetch = fetch;
  globalThis.fetch = (url, init) =>
    String(url).endsWith(".wasm") ? unpacked(`${url}.packed`) : plainFetch(url, init);
  try {
    const runtime = await import(`${options.indexURL}pyodide.mjs`);
    return await runtime.loadPyodide({ ...options, env, packages: [] });
  } finally {
    globalThis.fetch = plainFetch;
  }
}

async function unpacked(url: string): Promise<Response> {
  const body = (await download(url)).body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": "application/wasm" } });
}

async function download(url: string): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  return response;
}

function mergeWith(pyodide: Pyodide): Merge {
  type Bytes = { toJs(): Uint8Array; destroy(): void };
  return (...versions) => {
    const merge = pyodide.pyimport("coinrush_widget.site.browser.merging.merge_arrays");
    const merged = (merge as (...arrays: Uint8Array[]) => Bytes)(...versions);
    const content = merged.toJs();
    merged.destroy();
    return content;
  };
}
