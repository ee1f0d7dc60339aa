// All that the first page uses of JupyterLite: a hidden console, whose outputs it shows.

interface Output {
  output_type: string;
  evalue?: string;
}

interface Console {
  sessionContext: { ready: Promise<void> };
  cells: { length: number; get(index: number): Cell };
  inject(code: string): Promise<void>;
}

interface Cell {
  outputArea: { node: HTMLElement; model: { toJSON(): Output[] } };
}

interface App {
  started: Promise<void>;
  commands: { execute(name: string, options: object): Promise<{ console: Console }> };
}

/** Python has raised an exception. */
export class PythonError extends Error {}

/** Runs code, and gives the element in which its result appears. */
export type Run = (code: string) => Promise<HTMLElement>;

export async function startKernel(): Promise<Run> {
  const app = await exposedApp();
  await app.started;
  const options = { kernelPreference: { name: "python" }, activate: false };
  const { console } = await app.commands.execute("console:create", options);
  await console.sessionContext.ready;
  return async (code) => {
    const running = console.inject(code);
    const { outputArea } = console.cells.get(console.cells.length - 1);
    await running;
    const error = outputArea.model.toJSON().find((output) => output.output_type === "error");
    if (error) throw new PythonError(error.evalue);
    return outputArea.node;
  };
}

/** Wait for JupyterLite's global `jupyterapp`. No event announces it, so this polls. */
async function exposedApp(): Promise<App> {
  for (;;) {
    const { jupyterapp } = window as { jupyterapp?: App };
    if (jupyterapp) return jupyterapp;
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
}
