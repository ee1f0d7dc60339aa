// Compiling is most of Python's start. This keeps the result for the next visit, if it can.
import { type Files, filesAt } from "./files";
import type { FileSystem } from "./pyodide";
import { BYTECODE, finished, openStorage } from "./storage";

const SAVE_AFTER_QUIET_MS = 1000;

/** `archive` names the sources that it was compiled from. */
export async function loadBytecode(archive: string): Promise<Files> {
  try {
    const store = (await openStorage()).transaction(BYTECODE).objectStore(BYTECODE);
    const request = store.get(archive);
    await finished(store.transaction);
    return request.result ?? new Map();
  } catch {
    return new Map();
  }
}

/** Returns what to call whenever there may be more of it in `folder`. */
export function bytecodeSaver(system: FileSystem, folder: string, archive: string): () => void {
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
