// The visitor's saved files, in IndexedDB. Unlike the newer kinds of storage, it also works on a
// page that comes by plain HTTP from a classroom's own computer.

/** This script is in `coinrush/`. Sites that share a host keep their files apart. */
const NAME = `Coin Rush ${new URL("..", import.meta.url).pathname}`;
export const FILES = "files";
export const BYTECODE = "bytecode";

/** A kernel has saved some files, or has failed to. */
export type News = { saved: string[] } | { refused: true };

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

/** Joins the site's other tabs and kernels. Returns the way to tell them something. */
export function shareNews(onNews: (news: News) => void): (news: News) => void {
  try {
    const channel = new BroadcastChannel(NAME);
    channel.onmessage = ({ data }) => onNews(data);
    return (news) => channel.postMessage(news);
  } catch {
    return () => {}; // A browser that refuses storage may refuse this too.
  }
}

/** Tells a page whether play is being saved, when that first matters and whenever it changes. */
export function watchStorage(onChange: (isRefused: boolean) => void): void {
  shareNews((news) => onChange("refused" in news));
  openStorage().then(
    (storage) => storage.close(),
    () => onChange(true),
  );
}

export function finished(transaction: IDBTransaction): Promise<void> {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
  });
}
