// Python's files are in memory. This keeps one folder of them in sync with the browser's storage.
// Python can't wait for storage, so a file is saved just after the action that wrote it.
import { type FileSystem, write } from "./pyodide";
import { FILES, finished, joinChannel, openStorage, type SaveReport } from "./storage";

/** A file's bytes, or undefined if there is no such file. */
type Content = Uint8Array | undefined;
export type Merge = (base: Uint8Array, ours: Uint8Array, theirs: Uint8Array) => Uint8Array;

const DATABASE = "/coinrush.sqlite3";
const RETRY_AFTER_MS = 5000;

const isSame = (one: Content, other: Content) =>
  one?.length === other?.length && (one ?? []).every((byte, index) => byte === other?.[index]);

export class SavedFolder {
  /** Each file as it was at the last sync. Comparing with this shows which side has changed it. */
  private readonly synced = new Map<string, Content>();
  /** The files that Python or another tab has changed since then. */
  private readonly changed = new Set<string>();
  private readonly broadcast: (report: SaveReport) => void;
  private storage: IDBDatabase | undefined;
  private queue = Promise.resolve();
  private retry: ReturnType<typeof setTimeout> | undefined;
  private isCopyingIn = false;

  constructor(
    private readonly files: FileSystem,
    private readonly folder: string,
    private readonly merge: Merge,
  ) {
    this.broadcast = joinChannel(
      (report) => "saved" in report && this.scheduleSync(...report.saved),
    );
  }

  /** Load the saved files. If the browser refuses storage, the folder starts empty and isn't saved. */
  async open(): Promise<void> {
    this.files.mkdirTree(this.folder);
    try {
      this.storage = await openStorage();
      const request = this.storage.transaction(FILES).objectStore(FILES).getAllKeys();
      await finished(request.transaction as IDBTransaction);
      this.scheduleSync(...(request.result as string[]));
      await this.queue;
    } catch {
      this.broadcast({ refused: true });
    }
  }

  noteChange(path: string): void {
    if (!this.isCopyingIn) this.scheduleSync(path);
  }

  private scheduleSync(...paths: string[]): void {
    const ours = paths.filter((path) => path.startsWith(`${this.folder}/`));
    for (const path of ours) this.changed.add(path);
    if (ours.length) this.queue = this.queue.then(() => this.syncChanged());
  }

  private async syncChanged(): Promise<void> {
    const paths = [...this.changed];
    if (!(this.storage && paths.length)) return;
    this.changed.clear();
    clearTimeout(this.retry);
    try {
      await this.sync(this.storage, paths).catch(async () => {
        // The browser may have closed the connection, as iOS does to a tab in the background.
        this.storage?.close();
        this.storage = await openStorage();
        await this.sync(this.storage, paths);
      });
    } catch {
      // The next write tries them again, but after a game's end there may be none.
      for (const path of paths) this.changed.add(path);
      this.retry = setTimeout(() => this.scheduleSync(...paths), RETRY_AFTER_MS);
      this.broadcast({ refused: true });
    }
  }

  /** One transaction reads and writes the files, so no other tab can come between. */
  private async sync(storage: IDBDatabase, paths: string[]): Promise<void> {
    const saved = new Map<string, Content>();
    const store = storage.transaction(FILES, "readwrite").objectStore(FILES);
    for (const path of paths) {
      const request = store.get(path);
      request.onsuccess = () => {
        const content = this.reconcile(path, request.result);
        this.synced.set(path, request.result);
        if (isSame(content, request.result)) return;
        if (content) store.put(content, path);
        else store.delete(path);
        saved.set(path, content);
      };
    }
    await finished(store.transaction);
    for (const [path, content] of saved) this.synced.set(path, content);
    if (saved.size) this.broadcast({ saved: [...saved.keys()] });
  }

  /** Decide between Python's copy of a file and the stored one. Python gets the result too. */
  private reconcile(path: string, theirs: Content): Content {
    const [base, ours] = [this.synced.get(path), this.read(path)];
    if (isSame(base, theirs) || isSame(ours, theirs)) return ours;
    let content = isSame(base, ours) ? theirs : (theirs ?? ours);
    if (ours && theirs && !isSame(base, ours)) {
      if (path === this.folder + DATABASE) {
        content = this.merge(base ?? new Uint8Array(), ours, theirs);
      } else {
        // Only databases can be merged. The stored file stays, and ours goes beside it,
        // under the name by which kit/saved_file.py finds it.
        this.files.writeFile(`${path}.other-tab-${Date.now()}`, ours);
      }
    }
    this.copyIn(path, content);
    return content;
  }

  private copyIn(path: string, content: Content): void {
    this.isCopyingIn = true;
    try {
      if (content) write(this.files, path, content);
      else this.files.unlink(path);
    } finally {
      this.isCopyingIn = false;
    }
  }

  private read(path: string): Content {
    const { files } = this;
    const isFile = files.analyzePath(path).exists && files.isFile(files.stat(path).mode);
    return isFile ? files.readFile(path) : undefined;
  }
}
