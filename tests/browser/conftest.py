"""Loading JupyterLab is slow, so most tests share one page and kernel, and replace its cells."""

from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from .driver import PATIENCE_SECONDS, Notebook, chromium, jupyterlab

# Voila's page template links to these. The browser resolves no outside name, so they fail.
VOILAS_OWN_ICONS = "/npm/@fortawesome/"
PRELUDE = """
from coinrush_widget import CoinRush, Game, GameConfig, Playground, Replay, bots
from coinrush_widget.core.store import set_flag
from coinrush_widget.rush.widget.stored import TUTORIAL_FLAG
set_flag(TUTORIAL_FLAG)
"""

expect.set_options(timeout=PATIENCE_SECONDS * 1000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Under `-n 2 --dist loadgroup`, one worker takes them all, and so loads that page once."""
    for item in items:
        if item.path.parent == Path(__file__).parent:
            item.add_marker(pytest.mark.xdist_group("browser"))


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with jupyterlab(tmp_path_factory.mktemp("lab")) as server:
        yield server


class Watch:
    """Installs probe.js in pages, and notes what no test may cause."""

    def __init__(self):
        self.faults = []

    def __call__(self, page):
        page.add_init_script(path=Path(__file__).with_name("probe.js"))
        page.on("request", self._on_request)
        page.on("websocket", self._on_request)
        page.on("pageerror", self._on_error)

    def _on_request(self, request):
        url = urlsplit(request.url)
        is_local = url.scheme in ("blob", "data") or url.hostname == "127.0.0.1"
        if not is_local and not url.path.startswith(VOILAS_OWN_ICONS):
            self.faults.append(f"a request for another machine: {request.url}")

    def _on_error(self, error):
        # Our code is loaded from blob URLs. The hosts' own errors are not ours to judge.
        if "blob:" in (error.stack or ""):
            self.faults.append(error.stack)


@pytest.fixture(scope="package")
def watch():
    return Watch()


@pytest.fixture(autouse=True)
def _no_uncaught_error_or_outside_request(watch):
    yield
    faults, watch.faults = watch.faults, []
    assert faults == []


@pytest.fixture(scope="package")
def open_notebook(browser, server, watch):
    """For a test that needs a page and kernel of its own."""

    def open_notebook(server=server, **options):
        notebook = Notebook(browser, server, before_load=watch, **options)
        notebook.execute(PRELUDE)
        return notebook

    return open_notebook


@pytest.fixture(scope="package")
def shared_notebook(open_notebook):
    with open_notebook() as notebook:
        yield notebook


@pytest.fixture
def notebook(shared_notebook):
    yield shared_notebook
    page = shared_notebook.page
    page.evaluate("probe.release(); Object.assign(probe, { latency: 0, floats: [] })")
    page.evaluate("probe.isCutOff = false")
    page.mouse.up()
    page.emulate_media(reduced_motion="no-preference", color_scheme="light")


@pytest.fixture
def page(notebook):
    return notebook.page


@pytest.fixture(scope="package")
def tablet(open_notebook):
    """A touch screen with two pixels to the point, set to Chinese."""
    viewport = {"width": 600, "height": 800}
    with open_notebook(
        viewport=viewport, has_touch=True, device_scale_factor=2, locale="zh-CN"
    ) as notebook:
        yield notebook


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """A failure names a picture of each open page."""
    try:
        return (yield)
    except Exception:
        contexts = item.funcargs["browser"].contexts if "browser" in item.funcargs else []
        for number, page in enumerate(page for context in contexts for page in context.pages):
            path = item.funcargs["tmp_path"] / f"page-{number}.png"
            page.screenshot(path=path)
            print(path)
        raise
