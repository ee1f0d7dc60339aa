"""What a visit to the site loads, and how soon its board can be played: python -m benchmarks.site

The host is `http.server` on loopback, which compresses nothing. A cold visit has a new browser
profile. A warm one is the next visit with that profile, after the tab has been closed.
"""

import os
import statistics
import tempfile
import time
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from coinrush_widget.site.building import build
from tests.browser.driver import CHROMIUM_FLAGS, chromium_path
from tests.browser.site import Host, first_board, serve

RUNS = 3
SECONDS_OF_PLAY = 3


def visit(context: Any, host: Host) -> tuple[float, int]:
    host.sent.clear()
    page = context.new_page()
    began = time.perf_counter()
    page.goto(host.url)
    first_board(page)
    seconds = time.perf_counter() - began
    page.wait_for_timeout(SECONDS_OF_PLAY * 1000)
    page.close()
    return seconds, sum(path.stat().st_size for path in host.sent)


def main(folder: Path) -> None:
    site = folder / "host" / "class"
    build(site, None, [], say=lambda _: None)
    size = sum(path.stat().st_size for path in site.rglob("*") if path.is_file())
    print(f"the folder: {size / 1e6:.1f} MB")
    runs = []
    with serve(site) as host, sync_playwright() as playwright:
        for run in range(RUNS):
            # A profile on disk, because one in memory caches no large file.
            with playwright.chromium.launch_persistent_context(
                folder / f"profile-{run}", executable_path=chromium_path(), args=CHROMIUM_FLAGS
            ) as context:
                runs.append([visit(context, host), visit(context, host)])
    for name, visits in zip(("cold", "warm"), zip(*runs, strict=True), strict=True):
        seconds, sizes = zip(*visits, strict=True)
        print(
            f"{name}: {max(sizes) / 1e6:.1f} MB, playable after {statistics.median(seconds):.1f} s "
            f"({min(seconds):.1f} to {max(seconds):.1f})"
        )
    if hasattr(os, "getloadavg"):
        print(f"load on {os.cpu_count()} cores: {os.getloadavg()[0]:.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
