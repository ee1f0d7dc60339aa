// After a failed download, JupyterLite waits without any error. This notices the failure for it.

/** How Comlink, which JupyterLite calls its kernel with, sends an exception out of the worker. */
interface WorkerMessage {
  name?: string;
  value?: { value?: { message?: string } };
}

/** Call `onFailure` with the details of each script, request or kernel that fails from now on. */
export function watchFailures(onFailure: (details: string) => void): void {
  const onError = ({ target }: Event) => {
    if (target instanceof HTMLScriptElement) onFailure(target.src);
  };
  addEventListener("error", onError, { capture: true });

  const plainFetch = fetch;
  window.fetch = async (url, init) => {
    const response = await plainFetch(url, init).catch((error) => {
      onFailure(`${url instanceof Request ? url.url : url}: ${error.message}`);
      throw error;
    });
    if (!response.ok) onFailure(describeRefusal(response));
    return response;
  };

  window.Worker = class extends Worker {
    constructor(url: string | URL, options?: WorkerOptions) {
      super(url, options);
      this.addEventListener("error", ({ message }) => onFailure(message ?? String(url)));
      this.addEventListener("message", ({ data }: MessageEvent<WorkerMessage | null>) => {
        if (data?.name === "throw") onFailure(data.value?.value?.message ?? String(url));
      });
    }
  };
}

export const describeRefusal = ({ url, status, statusText }: Response) =>
  `${url}: ${status} ${statusText}`;
