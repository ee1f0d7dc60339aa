"""What running a Playground's cell again leaves behind: python -m benchmarks.reruns"""

import tempfile
import time

from tests.browser.board import Board, boards
from tests.browser.driver import Notebook, chromium, jupyterlab

RUNS = 7
CELL = (
    'from coinrush_widget import Playground\nplayground = Playground(keep="game.json")\nplayground'
)
COUNT = 'len(__import__("ipywidgets").Widget.get_manager_state()["state"])'


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        jupyterlab(folder) as server,
        chromium() as browser,
        Notebook(browser, server, [CELL], reduced_motion="reduce") as notebook,
    ):
        board = Board(boards(notebook.page).first).show()
        first = notebook.python(COUNT)
        for _ in range(RUNS - 1):
            notebook.command("notebook:run-all-cells")
            board.show()
        print(f"widgets left by each run: {(notebook.python(COUNT) - first) / (RUNS - 1):.0f}")
        notebook.save()
        start = time.perf_counter()
        notebook.reload()
        board.show()
        print(f"seconds to reload after {RUNS} runs: {time.perf_counter() - start:.1f}")


if __name__ == "__main__":
    main()
