// Python's files are in memory. This keeps one folder of them equal to the browser's storage.
// Python can't wait for storage, so a file is saved just after the action that wrote it.
import { write } from "./files";
import type { FileSystem } from "./pyodide";
import { FILES, finished, type News, openStorage, shareNews } from "./storage";

type Content = Uint8Array | undefined;
export type Merge = (base: Uint8Array, ours: Uint8Array, theirs: Uint8Array) => Uint8Array;

const DATABASE = "/coinrush.sqlite3";

const isSame = (one: Content, other: Content) =>
  one?.length === other?.length && (one ?? []).every((byte, index) => byte === other?.[index]);

export class SavedFolder {
  /** Each file as storage had it when we last looked, which tells who has changed it since. */
  private readonly known = new Map<string, Content>();
  private readonly doubtful = new Set<string>();
  private readonly tell: (news: News) => void;
  private storage: IDBDatabase | undefined;
  private queue = Promise.resolve();
  private isCopyingIn = false;

  constructor(
    private readonly files: FileSystem,
    private readonly folder: string,
    private readonly merge: Merge,
  ) {
    this.tell = shareNews((news) => "saved" in news && this.doubt(...news.saved));
  }

  /** If storage is refused, the folder is an empty one that lasts as long as the kernel. */
  async open(): Promise<void> {
    this.files.mkdirTree(this.folder);
    try {
      this.storage = await openStorage();
      const request = this.storage.transaction(FILES).objectStore(FILES).getAllKeys();
      await finished(request.transaction as IDBTransaction);
      this.doubt(...(request.result as string[]));
      await this.queue;
    } catch {
      this.tell({ refused: true });
    }
  }

  noteChange(path: string): void {
    if (!this.isCopyingIn) this.doubt(path);
  }

  private doubt(...paths: string[]): void {
    const ours = paths.filter((path) => path.startsWith(`${this.folder}/`));
    for (const path of ours) this.doubtful.add(path);
    if (ours.length) this.queue = this.queue.then(() => this.settleAll());
  }

  /** One transaction reads and writes, so no other tab can come between. */
  private async settleAll(): Promise<void> {
    const paths = [...this.doubtful];
    if (!(this.storage && paths.length)) return;
    this.doubtful.clear();
    const saved = new Map<string, Content>();
    try {
      const store = this.storage.transaction(FILES, "readwrite").objectStore(FILES);
      for (const path of paths) {
        const request = store.get(path);
        request.onsuccess = () => {
          const settled = this.settle(path, request.result);
          this.known.set(path, request.result);
          if (isSame(settled, request.result)) return;
          if (settled) store.put(settled, path);
          else store.delete(path);
          saved.set(path, settled);
        };
      }
      await finished(store.transaction);
      for (const [path, content] of saved) this.known.set(path, content);
      if (saved.size) this.tell({ saved: [...saved.keys()] });
    } catch {
      for (const path of paths) this.doubtful.add(path); // The next write tries them again.
      this.tell({ refused: true });
    }
  }

  /** Gives Python what the file should now hold, and returns that. */
  private settle(path: string, theirs: Content): Content {
    const [base, ours] = [this.known.get(path), this.read(path)];
    if (isSame(base, theirs) || isSame(ours, theirs)) return ours;
    let settled = isSame(base, ours) ? theirs : (theirs ?? ours);
    if (ours && theirs && !isSame(base, ours)) {
      if (path === this.folder + DATABASE) {
        settled = this.merge(base ?? new Uint8Array(), ours, theirs);
      } else {
        // Two games can't be joined. The one that was saved first stays, and ours goes beside it.
        this.files.writeFile(`${path}.other-tab-${Date.now()}`, ours);
      }
    }
    this.copyIn(path, settled);
    return settled;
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
