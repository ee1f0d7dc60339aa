"""A built site, served on loopback as the plainest static host would: by `http.server`."""

import threading
from contextlib import contextmanager
from fnmatch import fnmatch
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import expect

from .board import Board

# A kernel in the browser compiles all of its Python whenever it starts.
START_SECONDS = 120
# Those of the site's file types that stock nginx and IIS both know. IIS answers 404 for any other.
KNOWN_TYPES = {
    ".bin": "application/octet-stream",
    ".css": "text/css",
    ".html": "text/html",
    ".ico": "image/x-icon",
    ".js": "application/javascript",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
    ".zip": "application/zip",
}


class Host(NamedTuple):
    url: str
    sent: list[Path]
    """Each file whose content has been sent."""
    missing: list[str]
    withheld: list[str]
    """Patterns of the paths that answer 404."""


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return KNOWN_TYPES[Path(path).suffix]

    def send_head(self):
        path = self.path.partition("?")[0]
        if any(fnmatch(path, it) for it in self.server.host.withheld):
            return self.send_error(404)
        if Path(path).suffix not in ("", *KNOWN_TYPES):
            return super().send_error(404)
        return super().send_head()

    def copyfile(self, source, outputfile):
        self.server.host.sent.append(Path(getattr(source, "name", "")))
        super().copyfile(source, outputfile)

    def send_error(self, code, *details):
        self.server.host.missing.append(self.path)
        super().send_error(code, *details)

    def log_message(self, *_):
        pass


@contextmanager
def serve(site):
    """Under a sub-path, which is the name of its folder."""
    handler = partial(_Handler, directory=site.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.host = Host(f"http://127.0.0.1:{server.server_port}/{site.name}/", [], [], [])
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.host
        finally:
            server.shutdown()


def first_board(page):
    """Wait until the first page's board is drawn and answers."""
    root = page.locator('[data-game="rush"] .coinrush[data-drawn="true"][data-settled="true"]')
    expect(root).to_be_visible(timeout=START_SECONDS * 1000)
    return Board(page.locator('[data-game="rush"] .coinrush'))
