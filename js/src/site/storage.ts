// The visitor's saved files, in IndexedDB. Unlike the newer kinds of storage, it also works on a
// page that comes by plain HTTP from a classroom's own computer.

/** This script is in `coinrush/`. Sites that share a host keep their files apart. */
const NAME = `Coin Rush ${new URL("..", import.meta.url).pathname}`;
export const FILES = "files";
export const BYTECODE = "bytecode";

/** A kernel has saved some files, or has failed to. */
export type SaveReport = { saved: string[] } | { refused: true };

export function openStorage(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => {
      for (const store of [FILES, BYTECODE]) request.result.createObjectStore(store);
    };
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Listen to the site's other tabs and kernels. Returns a function that sends them a report. */
export function joinChannel(onReport: (report: SaveReport) => void): (report: SaveReport) => void {
  try {
    const channel = new BroadcastChannel(NAME);
    channel.onmessage = ({ data }) => onReport(data);
    return (report) => channel.postMessage(report);
  } catch {
    return () => {}; // A browser that refuses storage may refuse this too.
  }
}

/** Call `onChange` if storage can't be opened, and after each save that succeeds or fails. */
export function watchStorage(onChange: (isRefused: boolean) => void): void {
  joinChannel((report) => onChange("refused" in report));
  openStorage().then(
    (storage) => storage.close(),
    () => onChange(true),
  );
}

/** Wait for a transaction to commit. */
export function finished(transaction: IDBTransaction): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
  });
}
