"""Real notebook servers and a real browser, for tests, screenshots and benchmarks.

with chromium() as browser, jupyterlab(folder) as server:
    with Notebook(browser, server, ["board = CoinRush(seed=7)\\nboard"]) as notebook: ...

Each server has a free loopback port, and its own settings and data folders. The environment
variable COINRUSH_TEST_PATIENCE sets the seconds to wait for a condition.
"""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

# Only a failure waits this long. Set it low to see one sooner.
PATIENCE_SECONDS = float(os.environ.get("COINRUSH_TEST_PATIENCE", 45))
STARTUP_SECONDS = 120
COMMAND_SECONDS = 300  # Enough to run a whole notebook.
CHROMIUM_NAMES = (
    "chromium-headless-shell",  # First, because it builds no browser window around each page.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
CHROMIUM_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-first-run",
    "--no-proxy-server",
)
KERNEL_IS_READY = """() => {
    const kernel = window.jupyterapp?.shell.currentWidget?.sessionContext?._session?.kernel;
    return kernel?.connectionStatus === "connected" && kernel.status === "idle";
}"""
SAVE_WIDGETS = "@jupyter-widgets/jupyterlab-manager:saveWidgetState"
QUIET_SETTINGS = {
    "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
    "@jupyterlab/docmanager-extension:plugin": {"autosave": False},
}


def chromium_path():
    return next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)


@contextmanager
def chromium(*flags):
    """The Chromium on PATH, else Playwright's own. With neither, this raises."""
    # Imported here, because tests that need no browser use this module without Playwright.
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=chromium_path(), args=[*CHROMIUM_FLAGS, *flags]
        )
        try:
            yield browser
        finally:
            browser.close()


def new_page(browser, **options):
    """A page with a browser context of its own. `options` are those of `new_context`."""
    defaults = {"viewport": {"width": 1366, "height": 900}, "locale": "en-US"}
    context = browser.new_context(**(defaults | options))
    context.set_default_timeout(PATIENCE_SECONDS * 1000)
    context.set_default_navigation_timeout(STARTUP_SECONDS * 1000)
    return context.new_page()


def wait_until(condition, what, seconds=PATIENCE_SECONDS):
    """For conditions outside the page. Returns the first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return value


@dataclass(frozen=True)
class Server:
    origin: str
    token: str
    folder: Path

    def url(self, path):
        return f"{self.origin}/{path}?token={self.token}"


@contextmanager
def serve(folder, module, arguments):
    """Run `python -m module *arguments(port, token)` in `folder`, apart from the user's files.

    A `Path` in place of the module is a program to run.
    """
    program = [module] if isinstance(module, Path) else [sys.executable, "-m", module]
    folder = Path(folder).resolve()
    private = folder / ".server"
    private.mkdir(parents=True, exist_ok=True)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    server = Server(f"http://127.0.0.1:{port}", secrets.token_hex(16), folder)
    with (private / "log.txt").open("w") as log:
        process = subprocess.Popen(
            [*program, *arguments(port, server.token)],
            cwd=folder,
            env=os.environ | _private_environment(private),
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    try:
        wait_until(
            lambda: process.poll() is not None or _answers(server),
            f"{module} to start",
            STARTUP_SECONDS,
        )
        if process.poll() is not None:
            raise RuntimeError(f"{module} exited:\n{(private / 'log.txt').read_text()}")
        yield server
    finally:
        process.terminate()
        try:
            process.wait(20)
        except subprocess.TimeoutExpired:
            process.kill()
            process.wait()


def _private_environment(private):
    folders = {
        "COINRUSH_HOME": "coinrush",
        "IPYTHONDIR": "ipython",
        "JUPYTERLAB_SETTINGS_DIR": "settings",
        "JUPYTERLAB_WORKSPACES_DIR": "workspaces",
        "JUPYTER_CONFIG_DIR": "config",
        "JUPYTER_DATA_DIR": "data",
        "JUPYTER_RUNTIME_DIR": "runtime",
        "XDG_CACHE_HOME": "cache",
        "XDG_CONFIG_HOME": "config",
        "XDG_STATE_HOME": "state",
    }
    # The kernelspec says "python", which must be this one.
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", "")])
    return {name: str(private / part) for name, part in folders.items()} | {"PATH": path}


def _answers(server):
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        without_proxy.open(f"{server.origin}/favicon.ico", timeout=5).close()
    except urllib.error.HTTPError as error:
        error.close()
    except OSError:
        return False
    return True


def jupyterlab(folder, settings=None):
    """A private server for `folder`. `settings` maps plugin ids to their user settings.

    It serves Notebook 7 too, if that is installed.
    """
    for plugin, values in (QUIET_SETTINGS | (settings or {})).items():
        package, name = plugin.split(":")
        path = Path(folder, ".server", "settings", package, f"{name}.jupyterlab-settings")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(values), encoding="utf-8")
    return serve(folder, "jupyterlab", lab_arguments)


def lab_arguments(port, token):
    return [
        "--no-browser",
        "--allow-root",
        "--ip=127.0.0.1",
        f"--port={port}",
        "--ServerApp.port_retries=0",
        f"--IdentityProvider.token={token}",
        "--LabApp.expose_app_in_browser=True",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--LabApp.extension_manager=readonly",
        "--LabApp.news_url=None",
    ]


def write_notebook(path, cells):
    blank = {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": []}
    document = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": {"name": "python3", "display_name": "Python 3"}},
        "cells": [blank | {"id": f"cell-{at}", "source": it} for at, it in enumerate(cells)],
    }
    path.write_text(json.dumps(document), encoding="utf-8")


class Notebook:
    """A new notebook with a kernel of its own, open in `.page`, with `cells` run.

    `before_load(page)` may add init scripts and routes. `host` is "lab" or "notebook" (7).
    `path` names a notebook in the server's folder, to open instead of a new one.
    `options` are those of Playwright's `new_context`: `viewport`, `locale`, `has_touch`...
    """

    PANEL = "jupyterapp.shell.currentWidget"
    KERNEL = f"{PANEL}.sessionContext._session.kernel"

    def __init__(
        self, browser, server, cells=(), *, host="lab", before_load=None, path=None, **options
    ):
        name = f"notebook-{secrets.token_hex(3)}"
        self.server = server
        self.path = Path(path or server.folder / f"{name}.ipynb")
        if not path:
            write_notebook(self.path, [""])
        self.page = new_page(browser, **options)
        if before_load:
            before_load(self.page)
        place = {"lab": f"lab/workspaces/{name}/tree", "notebook": "notebooks"}[host]
        self.page.goto(server.url(f"{place}/{self.path.name}"))
        self.wait_for_kernel()
        if host == "lab":
            self.page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        if cells:
            self.run(*cells)

    def wait_for_kernel(self):
        self.page.wait_for_function(KERNEL_IS_READY, polling=50, timeout=STARTUP_SECONDS * 1000)

    def run(self, *cells):
        """Replace all cells with `cells` and run them. An error in one raises."""
        errors = self.page.evaluate(
            f"""async (sources) => {{
                const {{ content, model: {{ sharedModel }} }} = {self.PANEL};
                const old = sharedModel.cells.length;
                const metadata = {{ trusted: true }};
                const cell = (source) => ({{ cell_type: "code", source, metadata }});
                sharedModel.insertCells(old, sources.map(cell));
                sharedModel.deleteCellRange(0, old);
                content.activeCellIndex = 0;
                await jupyterapp.commands.execute("notebook:run-all-cells");
                return sharedModel.cells
                    .flatMap((cell) => cell.outputs ?? [])
                    .filter((output) => output.output_type === "error")
                    .map((output) => output.traceback.join("\\n"));
            }}""",
            list(cells),
        )
        if errors:
            raise RuntimeError(errors[0])

    def python(self, expression):
        """The value of `expression` in the kernel, by way of JSON."""
        as_hex = f"__import__('json').dumps(({expression})).encode().hex()"
        reply = self._request("", {"value": as_hex})["user_expressions"]["value"]
        return json.loads(bytes.fromhex(_checked(reply)["data"]["text/plain"].strip("'")))

    def execute(self, code):
        """Run statements in the kernel, without a cell."""
        self._request(code, {})

    def start(self, code):
        """Like `execute`, without waiting for the end."""
        self.page.evaluate(f"(code) => void {self.KERNEL}.requestExecute({{ code }})", code)

    def _request(self, code, expressions):
        request = {"code": code, "silent": True, "user_expressions": expressions}
        send = f"async (request) => (await {self.KERNEL}.requestExecute(request).done).content"
        return _checked(self.page.evaluate(send, request))

    def command(self, name, **arguments):
        """Execute a JupyterLab command, such as "docmanager:save"."""
        # `evaluate` would wait for ever if the kernel lost a request.
        self.page.evaluate(
            """([name, args, limit]) => new Promise((resolve, reject) => {
                setTimeout(() => reject(new Error(`${name} did not end`)), limit);
                jupyterapp.commands.execute(name, args).then(() => resolve(), reject);
            })""",
            [name, arguments, COMMAND_SECONDS * 1000],
        )

    def cells(self):
        """The type and source of each cell."""
        shared = f"{self.PANEL}.model.sharedModel"
        return self.page.evaluate(f"{shared}.cells.map((cell) => [cell.cell_type, cell.source])")

    def save(self, *, with_widgets=False):
        """`with_widgets` saves the widgets' state too, as a setting in JupyterLab's menu does."""
        if with_widgets:
            self._toggle(SAVE_WIDGETS, "true")
        self.command("docmanager:save")
        if with_widgets:
            self._toggle(SAVE_WIDGETS, "false")

    def _toggle(self, command, state):
        self.command(command)
        self.page.wait_for_function(f"jupyterapp.commands.isToggled('{command}') === {state}")

    def reload(self):
        """Load the page again, from the notebook as it was last saved."""
        self.page.reload()
        self.wait_for_kernel()

    def close(self):
        self.page.evaluate("jupyterapp.shell.currentWidget?.sessionContext?.shutdown()")
        self.page.context.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()


def _checked(reply):
    if reply["status"] != "ok":
        raise RuntimeError("\n".join(reply.get("traceback") or [str(reply)]))
    return reply
