"""Mouse and touch."""

import pytest
from playwright.sync_api import expect

from .board import BLUE_ROLL, centre, pass_frames, python_actions, python_slots, show_slots
from .driver import wait_until

SLOTS = [[2, 1, 1], [1], [3] * 5 + [2] * 5]
MOVED = [[2], [1, 1, 1], SLOTS[2]]
TALL_CELL = "# room to scroll\n" * 80


def scroll_top(page):
    return page.locator(".jp-Notebook .jp-WindowedPanel-outer").evaluate("(it) => it.scrollTop")


class Finger:
    """Real touch input, which the browser may turn into a scroll."""

    def __init__(self, page):
        self._session = page.context.new_cdp_session(page)

    def slide(self, start, end, steps=6):
        self._send("touchStart", start)
        for step in range(1, steps + 1):
            self._send(
                "touchMove", [a + (b - a) * step / steps for a, b in zip(start, end, strict=True)]
            )

    def lift(self):
        self._send("touchEnd")

    def cancel(self):
        self._send("touchCancel")

    def _send(self, kind, *points):
        touches = [{"x": x, "y": y} for x, y in points]
        self._session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})


@pytest.mark.usefixtures("motion")
def test_a_mouse_drag_moves_the_front_run(bare, page):
    board = show_slots(bare, SLOTS)
    board.carry(0, 1)
    expect(board.slot(0)).to_have_attribute("aria-pressed", "true")
    assert python_actions(bare) == []
    page.mouse.up()
    board.settle().expect_coins(MOVED)
    assert python_slots(bare)[:3] == MOVED


def test_a_click_on_the_source_and_one_on_the_target_move(bare):
    board = show_slots(bare, SLOTS)
    board.click(0)
    expect(board.slot(0)).to_have_attribute("aria-pressed", "true")
    board.click(1)
    board.settle().expect_coins(MOVED)
    assert python_slots(bare)[:3] == MOVED


def test_a_second_click_on_the_source_puts_the_run_down(bare):
    board = show_slots(bare, SLOTS)
    board.click(0)
    expect(board.slot(0)).to_have_attribute("aria-pressed", "true")
    board.click(0)
    expect(board.slot(0)).not_to_have_attribute("aria-pressed", "true")
    assert python_actions(bare) == []


CANCELLATIONS = {
    "full slot": lambda board: board.page.mouse.move(*board.centre(2)),
    "locked slot": lambda board: board.page.mouse.move(*board.centre(12)),
    "same slot": lambda board: board.page.mouse.move(*board.centre(0)),
    "off the board": lambda board: board.page.mouse.move(1300, 10),
    "escape": lambda board: board.page.keyboard.press("Escape"),
    "lost focus": lambda board: board.page.evaluate("document.activeElement.blur()"),
}


@pytest.mark.parametrize("cancel", CANCELLATIONS.values(), ids=CANCELLATIONS)
def test_a_cancelled_drag_changes_nothing(bare, page, cancel):
    board = show_slots(bare, SLOTS)
    board.carry(0, 1)
    expect(board.slot(0)).to_have_attribute("aria-pressed", "true")
    cancel(board)
    page.mouse.up()
    expect(board.slot(0)).not_to_have_attribute("aria-pressed", "true")
    board.settle().expect_coins(SLOTS)
    assert python_actions(bare) == []


def test_the_wheel_over_the_board_scrolls_the_notebook(notebook, page):
    board = show_slots(notebook, SLOTS, TALL_CELL)
    before = scroll_top(page)
    page.mouse.move(*board.centre(7))

    def turn_the_wheel():  # Just after a run, JupyterLab may take the first turn back.
        page.mouse.wheel(0, 40)
        return scroll_top(page) > before

    assert wait_until(turn_the_wheel, "the notebook to scroll")


def test_a_touch_drag_moves_coins_and_does_not_scroll(tablet):
    board = show_slots(tablet, [[]] * 7 + [[2, 1, 1]] + [[]] * 5, TALL_CELL)
    before = scroll_top(tablet.page)
    finger = Finger(tablet.page)
    finger.slide(board.centre(7), board.centre(12))  # Upward, where there is room to scroll.
    finger.lift()
    expect(board.slot(12)).to_have_attribute("data-coins", "1,1")
    board.settle()
    assert python_slots(tablet)[12] == [1, 1]
    assert scroll_top(tablet.page) == before


def test_a_touch_that_starts_beside_the_slots_scrolls(tablet):
    board = show_slots(tablet, SLOTS, TALL_CELL)
    before = scroll_top(tablet.page)
    x, y = board.canvas.bounding_box()["x"] + 2, board.centre(12)[1]
    finger = Finger(tablet.page)
    finger.slide((x, y), (x, y - 80))
    scrolled = wait_until(lambda: scroll_top(tablet.page) > before, "the notebook to scroll")
    finger.cancel()
    assert scrolled


def test_a_touch_that_the_system_cancels_changes_nothing(bare_tablet):
    board = show_slots(bare_tablet, SLOTS)
    finger = Finger(bare_tablet.page)
    finger.slide(board.centre(0), board.centre(1))
    expect(board.slot(0)).to_have_attribute("aria-pressed", "true")
    finger.cancel()
    expect(board.slot(0)).not_to_have_attribute("aria-pressed", "true")
    board.settle().expect_coins(SLOTS)
    assert python_actions(bare_tablet) == []


def test_a_tap_on_the_source_and_one_on_the_target_move(bare_tablet):
    board = show_slots(bare_tablet, SLOTS)
    for slot in (0, 1):
        bare_tablet.page.touchscreen.tap(*board.centre(slot))
    board.expect_coins(MOVED)
    board.settle()
    assert python_slots(bare_tablet)[:3] == MOVED


@pytest.mark.parametrize("style", ["", "zoom: 0.67", "transform: scale(0.8) translateX(30px)"])
def test_pointer_and_picture_agree_on_a_dense_or_zoomed_screen(bare_tablet, style):
    board = show_slots(bare_tablet, [BLUE_ROLL] + [[]] * 14)
    board.root.evaluate("(root, style) => { root.parentElement.style.cssText += style; }", style)
    pass_frames(bare_tablet.page)
    for source, target in [(0, 14), (14, 10), (10, 4)]:
        box = board.slot(target).bounding_box()
        board.carry(source, 7)
        bare_tablet.page.mouse.move(box["x"] + 0.85 * box["width"], centre(board.slot(target))[1])
        bare_tablet.page.mouse.up()
        board.settle()
        assert python_slots(bare_tablet)[target] == BLUE_ROLL
        assert board.blue_slots() == [target]
