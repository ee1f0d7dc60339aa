// JupyterLite loads this as its `pyodideUrl`, in each kernel's worker. It gets back a Pyodide that
// has every package and the visitor's saved files, so no cell has to install or load anything.
import { unpacked, untar } from "./archive";
import { bytecodeSaver, loadBytecode } from "./bytecode";
import { filesAt, writeAll } from "./files";
import type { FileSystem, Pyodide } from "./pyodide";
import { type Merge, SavedFolder } from "./saved-folder";

const SAVED = "/home/pyodide/coinrush";
const MODULES = "/modules";
const BYTECODE = "/bytecode";

interface Options {
  indexURL: string;
  archiveURL: string;
}

export async function loadPyodide(options: Options): Promise<Pyodide> {
  const pyodide = await startPython(options);
  const saved = new SavedFolder(pyodide.FS, SAVED, mergeWith(pyodide));
  await saved.open();
  const saveBytecode = bytecodeSaver(pyodide.FS, BYTECODE + MODULES, options.archiveURL);
  watchFiles(pyodide.FS, (path) => {
    if (path.startsWith(BYTECODE + MODULES)) saveBytecode();
    else saved.noteChange(path);
  });
  pyodide.pyimport("coinrush_widget.site.browser.before_kernel");
  // JupyterLite moves on to the notebook's folder, unless the browser denies it a service worker.
  pyodide.FS.chdir(SAVED);
  return pyodide;
}

async function startPython({ archiveURL, ...options }: Options): Promise<Pyodide> {
  const archive = unpacked(archiveURL).then((response) => response.arrayBuffer());
  const bytecode = loadBytecode(archiveURL);
  const fsInit = async (system: FileSystem) => {
    writeAll(system, MODULES, untar(new Uint8Array(await archive)));
    system.mkdirTree(BYTECODE + MODULES);
    writeAll(system, BYTECODE + MODULES, await bytecode);
  };
  const env = {
    COINRUSH_HOME: SAVED,
    PYTHONPATH: MODULES,
    PYTHONPYCACHEPREFIX: BYTECODE,
    PYTHONSTARTUP: `${MODULES}/coinrush_widget/site/browser/after_kernel.py`,
  };
  // Pyodide has no option for where its largest file comes from.
  const plainFetch = fetch;
  globalThis.fetch = (url, init) =>
    String(url).endsWith(".wasm")
      ? unpacked(`${url}.packed`, "application/wasm")
      : plainFetch(url, init);
  try {
    const runtime = await import(`${options.indexURL}pyodide.mjs`);
    // A widget's message should have None where it has in any other kernel.
    const ours = { env, fsInit, packages: [], convertNullToNone: true };
    const starting = runtime.loadPyodide({ ...options, ...ours });
    return (await Promise.all([starting, archive]))[0];
  } finally {
    globalThis.fetch = plainFetch;
  }
}

function watchFiles(system: FileSystem, onChange: (path: string) => void): void {
  Object.assign(system.trackingDelegate, {
    onWriteToFile: onChange,
    onDeletePath: onChange,
    onMovePath(from: string, to: string) {
      if (![from, to].some((path) => path.startsWith(SAVED))) return;
      for (const path of filesAt(system, to)) {
        onChange(path);
        onChange(from + path.slice(to.length));
      }
    },
  });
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
