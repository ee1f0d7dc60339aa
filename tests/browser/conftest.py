"""The pages that tests play on. Loading one is slow, so each is shared and reset between tests.

`bare`, `bare_tablet`, `open_bare` and `every_screen` are plain pages, for what a view does.
`notebook`, `tablet` and `open_notebook` are JupyterLab with a kernel, for what needs a host.
"""

from contextlib import ExitStack
from functools import cache
from itertools import product
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from ipywidgets import Widget
from playwright.sync_api import expect

from .bare import LOCALES, BarePage, bridge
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
    for item in items:
        if item.path.parent == Path(__file__).parent:
            item.add_marker(pytest.mark.browser)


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
        notebook = Notebook(browser, server, before_load=watch, reduced_motion="reduce", **options)
        notebook.execute(PRELUDE)
        return notebook

    return open_notebook


@pytest.fixture(scope="package")
def shared_notebook(open_notebook):
    with open_notebook() as notebook:
        yield notebook


def reset(page):
    page.evaluate(
        """async () => {
            probe.release();
            document.dir = "";
            Object.assign(probe, { latency: 0, floats: [], isCutOff: false });
            if (document.fullscreenElement) await document.exitFullscreen();
        }"""
    )
    page.mouse.up()
    page.emulate_media(reduced_motion="reduce", color_scheme="light", forced_colors="none")


@pytest.fixture
def notebook(shared_notebook):
    yield shared_notebook
    reset(shared_notebook.page)


@pytest.fixture
def page(request):
    """The page of the test's `bare`, or else of its `notebook`."""
    return request.getfixturevalue("bare" if "bare" in request.fixturenames else "notebook").page


@pytest.fixture
def motion(page):
    """Turns animations on. Without a GPU they double a test's cost, so they are off by default."""
    page.emulate_media(reduced_motion="no-preference")


@pytest.fixture(scope="package")
def tablet(open_notebook):
    """A touch screen with two pixels to the point, set to Chinese."""
    viewport = {"width": 600, "height": 800}
    with open_notebook(
        viewport=viewport, has_touch=True, device_scale_factor=2, locale="zh-CN"
    ) as notebook:
        yield notebook


@pytest.fixture(scope="package")
def shared_bridge():
    with bridge() as python:
        yield python


@pytest.fixture(scope="package")
def shared_bare_page(browser, shared_bridge, watch):
    with ExitStack() as pages:

        @cache
        def shared_bare_page(device, language):
            return pages.enter_context(BarePage(browser, shared_bridge, device, language, watch))

        yield shared_bare_page


@pytest.fixture
def open_bare(shared_bare_page, shared_bridge, home):
    """`open_bare("phone", "zh")` is an empty `BarePage`. Its player has seen the tutorial."""
    opened = set()

    def open_bare(device="desktop", language="en"):
        bare = shared_bare_page(device, language)
        opened.add(bare)
        bare.execute(PRELUDE)
        return bare

    yield open_bare
    for bare in opened:
        reset(bare.page)
        bare.show()
        bare.resize(bare.device.width, bare.device.height)
        bare.sync()
        bare.names.clear()
    Widget.close_all()  # Before `home` is given back, so that no bot plays on into the user's.
    errors, shared_bridge.errors = shared_bridge.errors, []
    assert errors == []


@pytest.fixture
def bare(open_bare):
    return open_bare()


@pytest.fixture
def bare_tablet(open_bare):
    """Like `tablet`: a touch screen with two pixels to the point, set to Chinese."""
    return open_bare("tablet", "zh")


@pytest.fixture(params=list(product(["laptop", "phone"], LOCALES)), ids="-".join)
def every_screen(request, open_bare):
    """A `BarePage` on a laptop and on a phone, in each language. The test runs once on each."""
    return open_bare(*request.param)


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
