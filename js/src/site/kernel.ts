// JupyterLite loads this as its `pyodideUrl`, in each kernel's worker. It gets back a Pyodide that
// has every package and the visitor's saved files, so no cell has to install or load anything.
import { describeRefusal } from "./failures";
import { type FileSystem, type Files, filesAt, type Pyodide, writeAll } from "./pyodide";
import { type Merge, SavedFolder } from "./saved-folder";
import { BYTECODE, finished, openStorage } from "./storage";

const SAVED = "/home/pyodide/coinrush";
const MODULES = "/modules";
const BYTECODE_FOLDER = "/bytecode";
const SAVE_AFTER_QUIET_MS = 1000;
const TAR_BLOCK = 512;

interface Options {
  indexURL: string;
  archiveURL: string;
}

export async function loadPyodide(options: Options): Promise<Pyodide> {
  const pyodide = await startPython(options);
  const saved = new SavedFolder(pyodide.FS, SAVED, mergeWith(pyodide));
  await saved.open();
  const saveBytecode = bytecodeSaver(pyodide.FS, BYTECODE_FOLDER + MODULES, options.archiveURL);
  watchFiles(pyodide.FS, (path) => {
    if (path.startsWith(BYTECODE_FOLDER + MODULES)) saveBytecode();
    else saved.noteChange(path);
  });
  pyodide.pyimport("coinrush_widget.site.browser.before_kernel");
  // JupyterLite moves on to the notebook's folder, unless the browser denies it a service worker.
  pyodide.FS.chdir(SAVED);
  return pyodide;
}

async function startPython({ archiveURL, ...options }: Options): Promise<Pyodide> {
  const archive = fetchGzipped(archiveURL).then((response) => response.arrayBuffer());
  const bytecode = loadBytecode(archiveURL);
  const fsInit = async (system: FileSystem) => {
    writeAll(system, MODULES, untar(new Uint8Array(await archive)));
    system.mkdirTree(BYTECODE_FOLDER + MODULES);
    writeAll(system, BYTECODE_FOLDER + MODULES, await bytecode);
  };
  const env = {
    COINRUSH_HOME: SAVED,
    PYTHONPATH: MODULES,
    PYTHONPYCACHEPREFIX: BYTECODE_FOLDER,
    PYTHONSTARTUP: `${MODULES}/coinrush_widget/site/browser/after_kernel.py`,
  };
  // Serve the compressed copy of Pyodide's .wasm file. Pyodide has no option for that file's URL.
  const wasm = fetchGzipped(`${options.indexURL}pyodide.asm.wasm.bin`, "application/wasm");
  const plainFetch = fetch;
  globalThis.fetch = (url, init) => (String(url).endsWith(".wasm") ? wasm : plainFetch(url, init));
  const start = async () => {
    const [runtime, { default: createPyodideModule }] = await Promise.all([
      import(`${options.indexURL}pyodide.js`),
      import(`${options.indexURL}pyodide.asm.js`),
    ]);
    // A null in a widget's message must arrive as None, as it does in other kernels.
    const ours = { env, fsInit, createPyodideModule, packages: [], convertNullToNone: true };
    return runtime.loadPyodide({ ...options, ...ours });
  };
  try {
    // Pyodide would wait for ever for a download that has failed.
    return (await Promise.all([start(), archive, wasm]))[0];
  } finally {
    globalThis.fetch = plainFetch;
  }
}

/** Call `onChange` with each file that Python writes or deletes, or moves in the saved folder. */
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

/** The function that merges two tabs' copies of the database, which Python implements. */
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

/** Fetch a file that the site's build has compressed with gzip, and decompress it. */
async function fetchGzipped(url: string, type = ""): Promise<Response> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(describeRefusal(response));
  const body = response.body?.pipeThrough(new DecompressionStream("gzip"));
  return new Response(body, { headers: { "Content-Type": type } });
}

/** Read a tar archive. Python can't do this, because its own standard library is in the archive. */
function untar(archive: Uint8Array): Files {
  const decoder = new TextDecoder();
  const text = (start: number, length: number) =>
    decoder.decode(archive.subarray(start, start + length)).replace(/\0.*/s, "");
  const files: Files = new Map();
  for (let at = 0; archive[at]; ) {
    const path = [text(at + 345, 155), text(at, 100)].filter(Boolean).join("/");
    const size = Number.parseInt(text(at + 124, 12), 8);
    files.set(path, archive.subarray(at + TAR_BLOCK, at + TAR_BLOCK + size));
    at += TAR_BLOCK * (1 + Math.ceil(size / TAR_BLOCK));
  }
  return files;
}

/** The bytecode that an earlier visit compiled from `archive`. Compiling is most of Python's start. */
async function loadBytecode(archive: string): Promise<Files> {
  try {
    const store = (await openStorage()).transaction(BYTECODE).objectStore(BYTECODE);
    const request = store.get(archive);
    await finished(store.transaction);
    return request.result ?? new Map();
  } catch {
    return new Map();
  }
}

/** Returns a function that caches the bytecode in `folder`, once calls to it have paused. */
function bytecodeSaver(system: FileSystem, folder: string, archive: string): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const save = async () => {
    const paths = filesAt(system, folder);
    const files = paths.map(
      (path) => [path.slice(folder.length + 1), system.readFile(path)] as const,
    );
    const store = (await openStorage()).transaction(BYTECODE, "readwrite").objectStore(BYTECODE);
    store.clear();
    store.put(new Map(files), archive);
  };
  return () => {
    clearTimeout(timer);
    timer = setTimeout(() => save().catch(() => {}), SAVE_AFTER_QUIET_MS);
  };
}
