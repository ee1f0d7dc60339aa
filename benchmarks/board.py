"""How fast the board draws in JupyterLab, 720 px wide: python -m benchmarks.board"""

import itertools
import statistics
import tempfile
from pathlib import Path
from typing import Any

from coinrush_widget.kit.widget import STATIC
from tests.browser.board import Board, show
from tests.browser.driver import Notebook, chromium, jupyterlab

RUNS = 5
SECONDS = 3
FULL_TRAY = (
    "CoinRush(Game(GameConfig(slot_capacity=15, tier_count=10), "
    "slots=[[(slot + at // 3) % 10 + 1 for at in range(15)] for slot in range(15)]))"
)
PROBE = Path(__file__).parent.parent / "tests" / "browser" / "probe.js"

# A board's frame ends with one copy of the shared WebGL canvas.
WATCH = """
window.frameTimes = [];
const copy = CanvasRenderingContext2D.prototype.drawImage;
CanvasRenderingContext2D.prototype.drawImage = function (...values) {
    copy.apply(this, values);
    frameTimes.push(performance.now());
};
new MutationObserver(() => {
    if (document.querySelector(".jp-OutputArea-child")) window.outputAt ??= performance.now();
}).observe(document, { childList: true, subtree: true });
"""
SWEEP = """async ([x, y, seconds]) => {
    const stage = document.querySelector(".coinrush-stage");
    const start = performance.now();
    frameTimes.length = probe.drawCalls = 0;
    while (performance.now() - start < seconds * 1000) {
        const angle = (performance.now() - start) / 200;
        const place = { clientX: x + 150 * Math.cos(angle), clientY: y + 150 * Math.sin(angle) };
        stage.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, ...place }));
        await new Promise(requestAnimationFrame);
    }
    return [frameTimes.length / seconds, probe.drawCalls / frameTimes.length];
}"""


def watch(page: Any) -> None:
    page.add_init_script(path=PROBE)
    page.add_init_script(WATCH)


def idle_frames(board: Board, seconds: float) -> int:
    board.settle().page.wait_for_timeout(1000)
    board.page.evaluate("frameTimes.length = 0")
    board.page.wait_for_timeout(seconds * 1000)
    return board.page.evaluate("frameTimes.length")


def deal_rate(notebook: Notebook) -> float:
    """The hardest case: coins fall all over a tray that is nearly full."""
    board = show(notebook, FULL_TRAY.replace("at in range(15)", "at in range(13)"))
    notebook.execute("board.deal_batch_multiplier = 2")
    gaps = []
    for _ in range(RUNS):
        idle_frames(board, 0)
        board.press("deal")
        times = board.page.evaluate("frameTimes")
        gaps += [later - earlier for earlier, later in itertools.pairwise(times[:-1])]
        board.press("undo")
    return 1000 / statistics.mean(gaps)


def measure(notebook: Notebook) -> dict[str, float]:
    page = notebook.page
    page.add_style_tag(content=".coinrush { width: 720px !important }")
    notebook.execute("from coinrush_widget import *")
    board = show(notebook, FULL_TRAY)
    figures = {"first draw, ms": page.evaluate("frameTimes[0] - outputAt")}
    figures["frames while idle"] = idle_frames(board, SECONDS)
    board.carry(7, 8)
    rate, calls = page.evaluate(SWEEP, [*board.centre(7), SECONDS])
    page.mouse.up()
    figures |= {"frames a second, dragging": rate, "draw calls a frame": calls}
    return figures | {"frames a second, dealing": deal_rate(notebook)}


def main() -> None:
    runs = []
    with tempfile.TemporaryDirectory() as folder, jupyterlab(folder) as server:
        for _ in range(RUNS):
            # A new browser each time, so that no shader is cached.
            with chromium() as browser, Notebook(browser, server, before_load=watch) as notebook:
                runs.append(measure(notebook))
    print(f"{'':28}{'median':>8}{'least':>8}{'most':>8}")
    for name in runs[0]:
        values = [run[name] for run in runs]
        print(f"{name:28}{statistics.median(values):8.0f}{min(values):8.0f}{max(values):8.0f}")
    print(f"{'bundle, kB':28}{(STATIC / 'rush.js').stat().st_size / 1000:8.0f}")


if __name__ == "__main__":
    main()
