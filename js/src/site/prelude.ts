// The first script on each of the site's pages. It fits JupyterLite and anywidget, which have no
// options for any of this, to plain static hosts and to older browsers.
import { eitherSignal } from "../kit/dom";

const plainFetch = fetch;
window.fetch = async (url, init) => {
  if (url instanceof Request) return plainFetch(url, init);
  // A rebuilt site keeps the names of its settings and notebooks, so cached copies may be stale.
  const revalidating: RequestInit = { cache: "no-cache", ...init };
  const response = await plainFetch(url, revalidating);
  // IIS answers 404 for a file type that it doesn't know, so each notebook has a .json twin.
  const { origin, pathname } = new URL(url, document.baseURI);
  const hasTwin = origin === location.origin && pathname.endsWith(".ipynb");
  return response.status === 404 && hasTwin
    ? plainFetch(`${pathname}.json`, revalidating)
    : response;
};

function provide(owner: object, name: string, fallback: unknown): void {
  if (!(name in owner)) Object.assign(owner, { [name]: fallback });
}

// anywidget calls both, and Safari has them only from 17.4.
provide(AbortSignal, "any", (signals: AbortSignal[]) =>
  signals.reduce(eitherSignal, new AbortController().signal),
);
provide(Promise, "withResolvers", () => {
  const resolvers = {};
  const promise = new Promise((resolve, reject) => Object.assign(resolvers, { resolve, reject }));
  return { promise, ...resolvers };
});
