"""The tuning panel, in step with the running game."""

import pytest
from playwright.sync_api import expect

from coinrush_widget.rush.config import NUMBERS, RULES

from .board import centre, show
from .driver import wait_until


class Slider:
    def __init__(self, page, name):
        self._page = page
        self._number = RULES[name]
        self._root = page.locator(f".coinrush-{name}")
        self.handle = self._root.locator(".noUi-handle")
        self.remark = page.locator(f".coinrush-{name} + .coinrush-note .coinrush-remark")
        self.caption = page.locator(f".coinrush-{name} + .coinrush-note .coinrush-caption")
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
        low, last = self._number.low, self._number.high + self._number.can_be_off
        share = ((last if value == "off" else value) - low) / (last - low)
        return box["x"] + share * box["width"], centre(track)[1]

    def slide_to(self, value):
        self._page.mouse.move(*self.place_of(value), steps=3)
        self.expect(value)

    def set(self, value):
        self.grab()
        self.slide_to(value)
        self._page.mouse.up()

    def type(self, text):
        self.readout.fill(text)
        self.readout.press("Enter")

    def expect(self, value):
        expect(self.readout).to_have_text(str(value) if self._number.whole else f"{value:.2f}")


def wait_for_config(notebook, **wanted):
    def matches():
        return wanted == notebook.python(f"{{it: getattr(board, it) for it in {list(wanted)}}}")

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
        "move_limit": 6,
        "deal_limit": 2,
    }
    assert values.keys() == NUMBERS.keys()
    board = show(notebook, "Playground(seed=7)")
    for name, value in values.items():
        Slider(page, name).set(value)
        wait_for_config(notebook, **{name: value})
    expect(board.slot(7)).not_to_have_attribute("aria-disabled", "true")
    assert notebook.python("len(board.board.game.actions)") == len(values)


def test_the_mechanics_take_the_sliders_place_and_change_the_running_game(notebook, page):
    show(notebook, "Playground(seed=7)")
    rules, tab = page.locator(".coinrush-rules"), page.get_by_role("button", name="Mechanics")
    flying = page.get_by_role("checkbox", name="Flying coins")
    Slider(page, "deal_limit").wait_until_named()
    expect(flying).to_be_hidden()
    height = rules.bounding_box()["height"]
    tab.click()
    expect(tab).to_have_attribute("aria-pressed", "true")
    expect(Slider(page, "deal_limit").handle).to_be_hidden()
    flying.uncheck()
    Slider(page, "saved_moves").set(2)
    wait_for_config(notebook, flying=False, saved_moves=2)
    expect(tab).to_have_attribute("title", "Changed: Flying coins, Saved moves")
    assert rules.bounding_box()["height"] == height
    page.get_by_role("button", name="Reset").click()
    expect(flying).to_be_checked()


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
    expect(Slider(page, moved).remark).to_contain_text(f"to {value} too")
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


def test_a_limit_is_turned_off_at_the_far_end_by_pointer_and_by_key(notebook, page):
    show(notebook, "Playground(seed=7, move_limit=4, deal_limit=200, forecast=False)")
    moves, deals = Slider(page, "move_limit"), Slider(page, "deal_limit")
    moves.set("off")
    deals.wait_until_named().press("ArrowRight")
    wait_for_config(notebook, move_limit=None, deal_limit=None)
    deals.expect("off")
    expect(deals.handle).to_have_attribute("aria-valuetext", "off")
    moves.handle.press("ArrowLeft")
    deals.type("30")
    wait_for_config(notebook, move_limit=12, deal_limit=30)
    deals.expect(30)


def test_a_typed_number_is_taken_as_meant_or_explained(notebook, page):
    show(notebook, "Playground(seed=7, forecast=False)")
    slider = Slider(page, "deal_batch_multiplier")
    slider.wait_until_named()
    slider.type("1,5")
    slider.expect(1.5)
    expect(slider.caption).to_contain_text("3\N{EN DASH}5 stacks")
    slider.type("15")
    expect(slider.remark).to_have_text("Deal size must be a number from 0.5 to 2.0, not 15.")
    slider.expect(1.5)
    assert notebook.python("len(board.board.game.actions)") == 1


def test_with_a_remark_showing_a_paste_and_one_click_start_that_game(notebook, page):
    show(notebook, "Playground(seed=7)")
    page.locator(".jupyter-widget-Collapse-header", has_text="Config as JSON").click()
    new_game = page.locator(".coinrush-seed").get_by_role("button", name="New game")

    def place():
        whole, it = page.locator(".coinrush-playground").bounding_box(), new_game.bounding_box()
        return it["x"] - whole["x"], it["y"] - whole["y"]

    before, slider = place(), Slider(page, "merge_threshold")
    slider.set(13)
    expect(slider.remark).to_be_visible()
    assert place() == before
    page.locator(".coinrush-json textarea").fill("window.gameConfig = { tierCount: 10 };")
    new_game.click(delay=300)
    opening = "board.board.game._timeline.opening.config.tier_count"
    wait_until(lambda: notebook.python(opening) == 10, "a game under the pasted rules")
    assert place() == before


def test_enter_in_the_seed_box_asks_before_it_gives_up_a_game(notebook, page):
    show(notebook, "Playground(seed=7, forecast=False)")
    notebook.execute("board.board.deal()")
    box, keep = page.get_by_role("textbox", name="Seed"), page.locator(".coinrush-keep")
    box.fill("12")
    box.press("Enter")
    expect(keep).to_be_focused()
    page.keyboard.press("Escape")
    expect(box).to_have_value("7")
    expect(keep).to_be_hidden()
    box.fill("12")
    box.press("Enter")
    page.get_by_role("button", name="Give it up").click()
    wait_until(lambda: notebook.python("board.board.game.seed") == 12, "the new game")
