"""The tuning panel, in step with the running game."""

import pytest
from playwright.sync_api import expect

from coinrush_widget.playground.panel.sliders import SLIDERS
from coinrush_widget.rush.config import NUMBERS

from .board import centre, show
from .driver import wait_until


class Slider:
    def __init__(self, page, name):
        self._page = page
        self._number = NUMBERS[name]
        self._root = page.locator(f".coinrush-{name}")
        self.handle = self._root.locator(".noUi-handle")
        self.readout = self._root.locator(".widget-readout")

    def wait_until_named(self):
        label = self._root.locator("label").inner_text()
        expect(self.handle).to_have_attribute("aria-label", label)
        return self.handle

    def grab(self):
        self.wait_until_named().hover()
        self._page.mouse.down()

    def place_of(self, value):
        track = self._root.locator(".noUi-base")
        box = track.bounding_box()
        share = (value - self._number.low) / (self._number.high - self._number.low)
        return box["x"] + share * box["width"], centre(track)[1]

    def slide_to(self, value):
        self._page.mouse.move(*self.place_of(value), steps=3)
        self.expect(value)

    def set(self, value):
        self.grab()
        self.slide_to(value)
        self._page.mouse.up()

    def expect(self, value):
        expect(self.readout).to_have_text(str(value) if self._number.whole else f"{value:.2f}")


def wait_for_config(notebook, **wanted):
    def matches():
        return wanted.items() <= notebook.python("vars(board.board.game.config)").items()

    wait_until(matches, f"the config to have {wanted}")


def test_each_slider_changes_the_running_game(notebook, page):
    values = {
        "tier_count": 9,
        "merge_threshold": 8,
        "deal_batch_multiplier": 1.35,
        "level_up_frequency": 3,
        "starting_slots": 8,
        "slot_capacity": 13,
        "score_multiplier": 250,
    }
    assert values.keys() == SLIDERS.keys()
    board = show(notebook, "Playground(seed=7)")
    for name, value in values.items():
        Slider(page, name).set(value)
        wait_for_config(notebook, **{name: value})
    expect(board.slot(7)).not_to_have_attribute("aria-disabled", "true")
    assert notebook.python("len(board.board.game.actions)") == len(values)


def test_a_threshold_that_is_passed_over_merges_nothing(notebook, page):
    board = show(notebook, "Playground(Game(slots=[[1] * 6, [3] * 8]))")
    slider = Slider(page, "merge_threshold")
    slider.grab()
    slider.slide_to(5)
    assert notebook.python("board.board.merge_threshold") == 10
    slider.slide_to(8)
    page.mouse.up()
    expect(board.stat("score")).to_have_text("300")
    board.expect_coins([[1] * 6, [4, 4]])


@pytest.mark.parametrize(
    ("moved", "follower", "value"),
    [("merge_threshold", "slot_capacity", 13), ("slot_capacity", "merge_threshold", 8)],
)
def test_threshold_and_capacity_take_each_other_along(notebook, page, moved, follower, value):
    show(notebook, "Playground(seed=7)")
    Slider(page, moved).set(value)
    Slider(page, follower).expect(value)
    expect(page.locator(".coinrush-panel .coinrush-note")).to_contain_text(f"to {value} too")
    assert notebook.python(f"board.board.{follower}") == value


def test_the_panel_follows_undo_redo_and_python(notebook, page):
    board = show(notebook, "Playground(seed=7)")
    slider = Slider(page, "merge_threshold")
    slider.set(7)
    board.press("undo")
    slider.expect(10)
    board.press("redo")
    slider.expect(7)
    notebook.execute("board.board.merge_threshold = 6")
    slider.expect(6)
    page.get_by_role("button", name="Reset").click()
    slider.expect(10)


def test_the_panel_is_beside_the_board_or_under_it_when_narrow(notebook, tablet):
    def boxes(notebook):
        board = show(notebook, "Playground(seed=7)")
        return board.root.bounding_box(), notebook.page.locator(".coinrush-tuning").bounding_box()

    board, panel = boxes(notebook)
    assert panel["x"] >= board["x"] + board["width"]
    board, panel = boxes(tablet)
    assert panel["y"] >= board["y"] + board["height"]


@pytest.mark.parametrize("width", [360, 700, 980, 1100])
@pytest.mark.parametrize("forecast", [True, False])
def test_the_longest_random_seed_shows_whole(notebook, page, width, forecast):
    show(notebook, f"Playground(seed=2**32 - 1, forecast={forecast})")
    notebook.execute(f"board.layout.width = '{width}px'")
    expect(page.locator(".coinrush-playground")).to_have_css("width", f"{width}px")
    box = page.get_by_role("textbox", name="Seed")
    expect(box).to_have_value("4294967295")
    assert box.evaluate("(it) => it.scrollWidth - it.clientWidth") == 0
