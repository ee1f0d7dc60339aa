"""A press that was meant for something else does nothing that can't be undone."""

import pytest
from playwright.sync_api import expect

from .board import centre, python_actions, show, show_slots
from .driver import wait_until
from .hunt import HuntView
from .test_lens import PATIENT
from .test_pointer import SLOTS, TALL_CELL, Finger, scroll_top

# Presses the button in the same instant as its card shows, which no test could do from outside.
PRESS_AS_IT_APPEARS = """(root, action) => {
    const observer = new MutationObserver(() => {
        const button = root.querySelector(`[data-action="${action}"]`);
        if (!button?.checkVisibility()) return;
        observer.disconnect();
        button.click();
    });
    observer.observe(root, { subtree: true, childList: true, attributeFilter: ["hidden"] });
}"""


@pytest.mark.usefixtures("motion")
def test_holding_enter_on_deal_deals_once_and_never_plays_again(bare, page):
    board = show_slots(bare, [[1, 2] * 5] * 5)
    board.root.evaluate(PRESS_AS_IT_APPEARS, "play_again")
    board.button("deal").focus()
    page.keyboard.down("Enter")
    expect(board.button("play_again")).to_be_focused()
    board.settle()
    page.keyboard.down("Enter")  # While it is down, this is a repeat.
    page.keyboard.up("Enter")
    board.settle()
    assert python_actions(bare) == ["Deal"]


def test_a_question_takes_the_focus_and_escape_dismisses_it_when_only_redo_is_left(bare, page):
    board = show(bare, "CoinRush(seed=7)")
    for action in ("deal", "undo", "new_game"):
        board.press(action)
    expect(board.button("close_menu")).to_be_focused()
    page.keyboard.press("Escape")
    expect(board.part("menu")).to_be_hidden()
    expect(board.button("new_game")).to_be_focused()
    assert bare.python("board.game.can_redo")


def test_a_press_just_as_a_hunt_ends_leaves_the_grade(bare):
    view = HuntView(bare, "LensHunt(levels=[Level(seconds=1)])")
    view.root.evaluate(PRESS_AS_IT_APPEARS, "play_again")
    view.button("start").click()
    expect(view.part("grade")).to_be_visible()
    assert view.snapshot()["ending"] == "time"


def test_a_double_tap_on_start_is_no_miss(bare_tablet):
    view = HuntView(bare_tablet, PATIENT)
    x, y = centre(view.button("start"))
    # In one go, since a slow machine would part two real taps.
    view.button("start").evaluate(
        """(button, [clientX, clientY]) => {
            const init = { clientX, clientY, pointerType: "touch", isPrimary: true, bubbles: true };
            const tap = (target) => ["pointerdown", "pointerup", "click"].forEach((type) =>
                target.dispatchEvent(new PointerEvent(type, { ...init, detail: 1 })));
            tap(button);
            tap(document.elementFromPoint(clientX, clientY));
        }""",
        [x, y],
    )
    view.expect_phase("playing")
    assert view.snapshot()["misses"] == 0
    bare_tablet.page.touchscreen.tap(x, y)
    expect(view.stat("misses")).to_have_text("1/5")


def test_a_scroll_from_a_slot_moves_no_lifted_coins(tablet):
    board = show_slots(tablet, SLOTS, TALL_CELL)
    tablet.page.touchscreen.tap(*board.centre(0))
    expect(board.slot(0)).to_have_attribute("aria-pressed", "true")
    before, (x, y), finger = scroll_top(tablet.page), board.centre(1), Finger(tablet.page)
    finger.slide((x, y), (x, y - 80))
    wait_until(lambda: scroll_top(tablet.page) > before, "the notebook to scroll")
    finger.cancel()
    board.settle()
    assert python_actions(tablet) == []
