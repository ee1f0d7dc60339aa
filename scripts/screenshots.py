"""Take the documentation's pictures in the real JupyterLab: python -m scripts.screenshots"""

import sys
import tempfile
from functools import partial
from pathlib import Path

from tests.browser.board import Board, boards
from tests.browser.driver import STARTUP_SECONDS, Notebook, chromium, jupyterlab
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
playground.board.hint("tidy")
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


def difficulty(notebook: Notebook, path: Path) -> None:
    notebook.execute("from coinrush_widget import Playground, presets")
    notebook.run("Playground(presets.TIDE, seed=7)")
    Board(boards(notebook.page).first).show()
    Forecast(notebook.page).ready()
    notebook.page.get_by_role("button", name="Difficulty").click()
    notebook.page.wait_for_timeout(POLISH_MS)
    notebook.page.locator(".jp-OutputArea-output").first.screenshot(path=path)


def review(notebook: Notebook, path: Path) -> None:
    notebook.execute("from coinrush_widget import Review, lab, presets")
    notebook.run("Review(lab.simulate(presets.RUSH, games=1, seed=3).replay(0))")
    view = notebook.page.locator('.coinrush-review[data-ready="true"]')
    view.locator('[data-action="better"]').click(timeout=STARTUP_SECONDS * 1000)
    notebook.page.wait_for_timeout(POLISH_MS)
    view.screenshot(path=path)


CLASS = """
import random
from coinrush_widget import Challenge, bots, lab, presets

def game_of_a_bot(number):
    chance = random.Random(number)
    game = Challenge(presets.RUSH, 7, "Week 3").start(f"bot {number}")
    while not game.over:
        move = (bots.planner if number % 2 else bots.tidy)(game.copy())
        move = chance.choice(game.legal_moves()) if move and chance.random() < 0.2 else move
        game.move(*move) if move else game.deal()
    return game

played = lab.collect([game_of_a_bot(number) for number in range(1, 13)])
figure = played.plot_class(highlight=played.ranking()["student"].head(3)).figure
"""
COMPARISON = """
import matplotlib.pyplot as plt
from coinrush_widget import lab, presets

figure, axes = plt.subplots(1, 2, figsize=(11, 4), layout="constrained")
for bot, ax in zip(("tidy", "expert"), axes):
    found = lab.compare(presets.RUSH, presets.RUSH.replace(flying=False), bot=bot, games=200)
    found.plot(band="confidence", ax=ax).set_xlim(0, 45)
"""


def plot(code: str, notebook: Notebook, path: Path) -> None:
    notebook.execute(f"{code}figure.savefig({str(path)!r}, dpi=90, bbox_inches='tight')")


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
    "difficulty": difficulty,
    "review": review,
    "class": partial(plot, CLASS),
    "comparison": partial(plot, COMPARISON),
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
