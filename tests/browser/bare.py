"""Our widgets in a plain page, bridged to their real sessions in this process.

No JupyterLab and no kernel are involved, so this is the cheap way to test what a view does:

    with chromium() as browser, bridge() as python, BarePage(browser, python) as bare:
        bare.show(CoinRush(seed=7))

It shows any `GameWidget`, with those that it embeds. It can't show ipywidgets' own controls, and
so no `Playground`.
"""

import ast
import json
import secrets
import threading
import traceback
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from unittest import mock

import comm
from ipywidgets import Widget
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from .driver import new_page

HTML = Path(__file__).with_suffix(".html")


@dataclass(frozen=True)
class Device:
    width: int
    height: int
    has_touch: bool = False
    pixel_ratio: int = 1


DEVICES = {
    "laptop": Device(1366, 650),  # 768, less the browser's own bars.
    "desktop": Device(1366, 900),
    "tablet": Device(600, 800, has_touch=True, pixel_ratio=2),
    "phone": Device(390, 844, has_touch=True),
    "changing": Device(1280, 720),  # For test_screens.py, which changes its page for good.
}
LOCALES = {"en": "en-US", "zh": "zh-CN"}


def _send(connection, msg_type, id=None, data=None):
    with suppress(ConnectionClosed):
        connection.send(json.dumps({"msg_type": msg_type, "id": id, "data": data}))


class _Comm(comm.base_comm.BaseComm):
    """One widget's channel. It keeps the latest state, for pages that subscribe later."""

    def __init__(self, **options):
        self._state, self._pages, self._lock = {}, [], threading.RLock()
        super().__init__(**options)

    def publish_msg(self, msg_type, data=None, metadata=None, buffers=None, **keys):
        with self._lock:
            self._state.update(data.get("state", {}))
            for page in self._pages:
                _send(page, msg_type, self.comm_id, data)

    def subscribe(self, page):
        with self._lock:
            self._pages.append(page)
            _send(page, "comm_open", self.comm_id, self._state)


class Bridge:
    """Serves the page, and passes its messages to the widgets, one at a time as a kernel does."""

    def __init__(self):
        self.busy = threading.RLock()
        """While a test holds this, the pages get no answer."""
        self.errors = []
        """The traceback of each exception that a message has caused."""
        self._path = f"/{secrets.token_hex(16)}"
        self.server = serve(
            self._listen,
            "127.0.0.1",
            0,
            process_request=self._serve_page,
            compression=None,
            ping_interval=None,
            max_size=None,
        )
        self.url = f"http://127.0.0.1:{self.server.socket.getsockname()[1]}{self._path}"

    def _serve_page(self, connection, request):
        if request.path != self._path:
            return connection.respond(HTTPStatus.NOT_FOUND, "")
        if "Upgrade" in request.headers:
            return None
        response = connection.respond(HTTPStatus.OK, HTML.read_text(encoding="utf-8"))
        del response.headers["Content-Type"]
        response.headers["Content-Type"] = "text/html; charset=utf-8"
        return response

    def _listen(self, page):
        with suppress(ConnectionClosed):
            for text in page:
                with self.busy:
                    try:
                        self._receive(page, json.loads(text))
                    except Exception:
                        self.errors.append(traceback.format_exc())

    def _receive(self, page, message):
        channel = comm.get_comm_manager().comms.get(message.get("id"))
        if message["msg_type"] == "comm_msg":
            if channel:
                channel.handle_msg({"content": {"data": message["data"]}, "buffers": []})
            return
        if isinstance(channel, _Comm):
            channel.subscribe(page)
        _send(page, "reply")


@contextmanager
def bridge():
    """Widgets that are made inside this block can be shown on a `BarePage`."""
    python = Bridge()
    with python.server, mock.patch.object(comm, "create_comm", _Comm):
        threading.Thread(target=python.server.serve_forever, daemon=True).start()
        try:
            yield python
        finally:
            Widget.close_all()


class BarePage:
    """A plain page, in `.page`, on one of the `DEVICES` and in a browser set to `language`.

    `show` takes widgets. `run`, `execute` and `python` take source text, as a `Notebook`'s do, so
    that `Board`, `HuntView` and `TourView` work with either. Their variables are in `.names`.
    """

    def __init__(self, browser, bridge, device="desktop", language="en", before_load=None):
        self.bridge, self.device, self.language = bridge, DEVICES[device], language
        self.names = {}
        self.page = new_page(
            browser,
            viewport={"width": self.device.width, "height": self.device.height},
            has_touch=self.device.has_touch,
            device_scale_factor=self.device.pixel_ratio,
            locale=LOCALES[language],
            reduced_motion="reduce",
        )
        if before_load:
            before_load(self.page)
        self.page.goto(bridge.url)

    def show(self, *widgets):
        """Replace what the page shows. Returns a locator of the first widget's root element."""
        outputs = [{"id": it.model_id, "width": it.layout.width} for it in widgets]
        self.page.evaluate("(outputs) => bare.show(outputs)", outputs)
        return self.page.locator(".coinrush-shell").first

    def sync(self):
        """Wait until Python and the page have each received all that the other has sent."""
        self.page.evaluate("bare.sync()")

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def run(self, *cells):
        """Run `cells`, and show the widgets that they end with."""
        values = [self._evaluate(cell) for cell in cells]
        self.show(*(it for it in values if isinstance(it, Widget)))

    def execute(self, code):
        self._evaluate(code)
        self.sync()

    def python(self, expression):
        """The value of `expression`, by way of JSON."""
        return json.loads(self._evaluate(f"__import__('json').dumps(({expression}))"))

    def _evaluate(self, code):
        """Run `code`, and return the value of its last line if that is an expression."""
        self.sync()
        module = ast.parse(code)
        has_value = module.body and isinstance(module.body[-1], ast.Expr)
        last = module.body.pop().value if has_value else None
        with self.bridge.busy:
            exec(compile(module, "<cell>", "exec"), self.names)
            return last and eval(compile(ast.Expression(last), "<cell>", "eval"), self.names)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.page.context.close()
