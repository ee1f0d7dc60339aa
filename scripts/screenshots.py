"""Take the documentation's pictures in the real JupyterLab: python -m scripts.screenshots"""

import sys
import tempfile
from pathlib import Path

from tests.browser.board import Board, boards
from tests.browser.driver import Notebook, chromium, jupyterlab
from tests.browser.hunt import HuntView
from tests.browser.test_feel import Feel
from tests.browser.test_forecast import Forecast
from tests.browser.test_panel import Slider
from tests.browser.tour import TourView

IMAGES = Path(__file__).parent.parent / "docs" / "images"
POLISH_MS = 1500

# A bot plays until a move that sets off a chain is next, on a tray that is worth looking at.
MID_GAME = """
from coinrush_widget import Game, Playground, bots, events

def is_worth_a_picture(game, move):
    steps = sum(isinstance(event, events.Merged) for event in game.copy().move(*move))
    return game.level >= 8 and steps > 1

def mid_game(seed):
    game = Game(seed=seed)
    while not game.over:
        for _ in range(4):
            if move := bots.tidy(game):
                if is_worth_a_picture(game, move):
                    return game
                game.move(*move)
        game.deal()

playground = Playground(next(filter(None, map(mid_game, range(100)))))
playground.board.hint()
"""


def playground(notebook: Notebook, path: Path) -> None:
    notebook.execute(MID_GAME)
    notebook.run("playground")
    Board(boards(notebook.page).first).show()
    forecast = Forecast(notebook.page).ready()
    slider = Slider(notebook.page, "merge_threshold")
    slider.grab()
    slider.slide_to(8)
    forecast.expect(merge_threshold=8)
    notebook.page.wait_for_timeout(POLISH_MS)
    notebook.page.locator(".jp-OutputArea-output").first.screenshot(path=path)


def ask_for_a_feel(notebook: Notebook, path: Path) -> None:
    notebook.execute(MID_GAME)
    notebook.run("playground")
    Board(boards(notebook.page).first).show()
    forecast = Forecast(notebook.page).ready()
    Feel(notebook.page).ask(30, 4)
    forecast.ready()
    notebook.page.wait_for_timeout(POLISH_MS)
    notebook.page.locator(".jp-OutputArea-output").first.screenshot(path=path)


def lens_hunt(notebook: Notebook, path: Path) -> None:
    view = HuntView(notebook, "LensHunt(seed=3)")
    notebook.execute("for _ in range(5): lens.hunt.click(*lens.hunt.target, elapsed=4)")
    view.stat("level").get_by_text("6/8").wait_for()
    view.start()
    view.root.scroll_into_view_if_needed()  # Or taking the picture would move the lens.
    x, y = view.target()
    view.hover(x + 5, y + 4)
    notebook.page.wait_for_timeout(POLISH_MS)
    view.root.screenshot(path=path)


def city_tour(notebook: Notebook, path: Path) -> None:
    view = TourView(notebook, "Ada")
    notebook.execute("clear(widget.tour, 4); widget.tour.join_team('kyoto')")
    view.button("city-paris").get_by_text("0/9").wait_for()
    notebook.page.wait_for_timeout(POLISH_MS)
    view.root.screenshot(path=path)


PICTURES = {
    "playground": playground,
    "ask-for-a-feel": ask_for_a_feel,
    "lens-hunt": lens_hunt,
    "city-tour": city_tour,
}


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        chromium() as browser,
        jupyterlab(folder) as server,
    ):
        for name in sys.argv[1:] or PICTURES:
            with Notebook(browser, server) as notebook:
                PICTURES[name](notebook, IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
