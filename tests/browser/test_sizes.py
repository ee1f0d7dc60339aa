"""Each game fits a laptop's window, fills a projector, and can be played on a phone."""

import pytest
from playwright.sync_api import expect

from .board import show, show_slots
from .driver import wait_until
from .hunt import HuntView
from .tour import TourView

OVERFLOW = "(it) => it.scrollHeight - it.clientHeight"
OVERPRINTED_LABELS = """(root) => {
    const labels = [...root.querySelectorAll(".coinrush-chip")];
    const boxes = labels.map((it) => it.getBoundingClientRect());
    return boxes.filter((box, slot) => slot % 5 > 0 && box.left < boxes[slot - 1].right).length;
}"""


@pytest.fixture
def resize(page):
    usual = page.viewport_size
    yield lambda width, height: page.set_viewport_size({"width": width, "height": height})
    page.evaluate("document.fullscreenElement && document.exitFullscreen()")
    page.set_viewport_size(usual)


def show_run(notebook):
    view = TourView(notebook, "projector")
    view.press("onward")
    view.board.show()
    return view


GAMES = {
    "board": lambda notebook: show(notebook, "CoinRush(seed=7)"),
    "playground": lambda notebook: show(notebook, "Playground(seed=7, forecast=False)"),
    "hunt": lambda notebook: HuntView(notebook, "LensHunt(seed=3)"),
    "tour": show_run,
}


@pytest.mark.parametrize("open_game", GAMES.values(), ids=GAMES)
def test_a_game_fits_a_laptop_and_fills_the_screen(notebook, page, resize, open_game):
    resize(1280, 720)
    view = open_game(notebook)
    window = page.locator(".jp-Notebook .jp-WindowedPanel-outer").bounding_box()
    assert view.root.bounding_box()["height"] <= window["height"]
    view.button("full_screen").click()
    expect(view.button("full_screen")).to_have_accessible_name("Leave full screen")
    canvas = view.root.locator("canvas")
    wait_until(lambda: canvas.evaluate("(it) => it.height") > 640, "a large, sharp picture")
    assert view.root.bounding_box() == pytest.approx(
        {"x": 0, "y": 0, "width": 1280, "height": 720}, abs=1
    )
    assert view.root.evaluate("(it) => it.scrollHeight - it.clientHeight") <= 1
    view.button("full_screen").click()
    expect(view.button("full_screen")).to_have_accessible_name("Full screen")


def test_on_a_phone_labels_stand_apart_and_buttons_suit_a_finger(notebook, resize):
    resize(390, 844)
    board = show_slots(notebook, [[2, 1, 1]] * 15)
    assert board.root.evaluate(OVERPRINTED_LABELS) == 0
    boxes = [it.bounding_box() for it in board.root.locator("[data-action]:visible").all()]
    assert min(min(box["width"], box["height"]) for box in boxes) >= 40


def test_on_a_phone_the_result_shows_all_its_buttons(notebook, resize):
    resize(390, 844)
    notebook.execute(
        "from coinrush_widget import presets\n"
        "lost = Game(presets.RUSH, seed=3)\n"
        "while not lost.over: lost.deal()"
    )
    board = show(notebook, "CoinRush(lost)")
    expect(board.button("copy_result")).to_be_visible()
    assert board.part("result .coinrush-card-body").evaluate(OVERFLOW) == 0
