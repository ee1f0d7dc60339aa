"""City Tour, played."""

import pytest
from playwright.sync_api import expect

from .board import CHINESE, python_actions, settle
from .test_access import serious_violations
from .tour import TourView

NAME = "<img src=x onerror=alert(1)> 李"
NOTE_WHAT_A_NEW_DIALOG_TAKES = """(root) => new MutationObserver(() => {
    const button = root.querySelector('.citytour-dialog button');
    if (button) root.dataset.takes ??= getComputedStyle(button).pointerEvents;
}).observe(root, { childList: true, subtree: true })"""


def test_a_journey_that_survives_a_kernel_restart(open_notebook):
    with open_notebook() as notebook:
        view = TourView(notebook, NAME)
        expect(view.root).to_contain_text(NAME)
        expect(view.button("mashup")).to_be_disabled()
        expect(view.button("mashup")).to_contain_text("Clear 2 cities")
        view.press("city-beijing", "stage-0")
        expect(view.board.part("goal")).to_contain_text("Mint 4 coins of tier 3")
        view.root.evaluate(NOTE_WHAT_A_NEW_DIALOG_TAKES)
        view.play_with_the_mouse()
        expect(view.dialog).to_contain_text("Swallow Kite")
        expect(view.root).to_have_attribute("data-takes", "none")
        expect(view.dialog.get_by_label("3 of 3 stars")).to_be_visible()
        view.press("leave", "back", "gifts")
        expect(view.root.locator('[data-owned="true"]')).to_contain_text(["Swallow Kite"])
        expect(view.root.locator('[data-owned="false"]').first).to_contain_text("Win stage 2")

        view.press("team")
        expect(view.root).to_contain_text("Choose your team")
        view.press("back", "back", "ranking")
        expect(view.button("choose-kyoto")).to_be_disabled()
        view.double_click("choose-beijing", "join")
        view.press("cancel")
        assert notebook.python("widget.tour.team") is None
        view.press("choose-beijing", "join")
        expect(view.root.get_by_role("row").filter(has_text=NAME)).to_contain_text("Beijing")
        expect(view.root).to_contain_text("Nothing is online")

        notebook.execute("clear(widget.tour, 2)")
        view.press("back", "mashup")
        expect(view.root.get_by_role("heading")).to_have_text("Mashup")
        view.board.show().press("deal")
        notebook.execute("widget.run.game.undo(); play(widget.run)")
        expect(view.dialog).to_contain_text("Mashup mastered")
        assert view.root.locator('.coinrush-float[data-kind="banner"]').count() <= 1
        kept = "[widget.tour.shuffles, [it.owned for it in widget.tour.albums().values()]]"
        shuffles, owned = notebook.python(kept)
        assert shuffles + owned[0] == 7

        notebook.page.evaluate(f"{notebook.KERNEL}.restart()")
        expect(view.root).to_contain_text("Run the cell again")
        notebook.wait_for_kernel()
        view = TourView(notebook, NAME)
        expect(view.button("ranking")).to_contain_text("Team Beijing")
        expect(view.button("gifts")).to_contain_text(f"{sum(owned)} of 72")
        expect(view.button("onward")).to_have_text("Play Istanbul · Stage 1")
        assert notebook.python(kept) == [shuffles, owned]


def test_the_keyboard_reaches_everything_and_keeps_the_cell(notebook, page):
    view = TourView(notebook, "keys")
    cells = notebook.cells()

    def type_keys(*keys):
        for key in keys:
            page.keyboard.press(key)

    view.press("gifts", how="Enter")
    type_keys("d", "d", "Tab", "Tab", "Tab", "ArrowLeft", "d", "d")
    expect(view.button("tab-cats")).to_be_focused()
    expect(view.root.get_by_role("listitem")).to_have_count(6)
    type_keys("Escape", "d", "d", "Tab", "Tab")
    expect(view.button("onward")).to_be_focused()
    type_keys("Enter")
    view.board.show()
    expect(view.board.slot(0)).to_be_focused()
    for _ in range(7):
        type_keys("d")
        view.board.settle()
    expect(view.dialog).to_contain_text("Out of deals")
    expect(view.dialog).to_contain_text("before that deal")
    settle(view.root)
    type_keys("d", "d", "Tab", "Tab", "Enter")
    expect(view.board.message("last")).to_be_visible()
    expect(view.board.slot(0)).to_be_focused()
    assert notebook.cells() == cells


@pytest.mark.usefixtures("motion")
def test_a_shuffle_is_asked_for_and_a_run_is_left_only_after_a_question(bare):
    view = TourView(bare, "shuffler")
    bare.execute("earn_a_shuffle(clear(widget.tour, 2))")
    view.press("onward")
    view.board.show().press("deal")
    # The board fits itself to a laptop's window, so the title may add nothing to its height.
    assert view.root.bounding_box() == view.board.root.bounding_box()
    bare.execute("board = widget._session.board")
    view.board.press("shuffle")
    view.board.message("shuffle").get_by_role("button", name="Shuffle").click()
    view.board.settle().expect_coins(bare.python("widget.run.game.slots"))
    assert python_actions(bare) == ["Deal", "Shuffle"]
    view.press("back", "cancel")
    view.expect_screen("run")
    view.press("back", "leave")
    view.expect_screen("city")


def test_a_win_that_cannot_be_saved_is_left_only_after_a_question(bare, page):
    view = TourView(bare, "unsaved")
    view.press("onward")
    view.board.show()
    bare.execute(
        "from unittest import mock\n"
        "from coinrush_widget.core.store import StoreError\n"
        "with mock.patch.object(type(widget.tour), 'finish', side_effect=StoreError('full')):\n"
        "    play(widget.run)"
    )
    view.press("ask_to_leave")
    expect(view.dialog).to_contain_text("Leave without this win?")
    page.keyboard.press("Escape")
    view.press("finish")
    expect(view.dialog).to_contain_text("Swallow Kite")


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_screen_works_by_touch_in_chinese_at_360_px_and_passes_axe(tablet, theme):
    view = TourView(tablet, f"touch {theme}", theme=theme, layout={"width": "360px"})
    tablet.execute("clear(widget.tour, 1)")

    def check():
        expect(view.root.locator("h2").last).to_have_text(CHINESE)
        assert view.root.evaluate(
            "(it) => it.scrollWidth <= it.clientWidth && it.clientWidth <= 360"
        )
        assert serious_violations(tablet.page) == []

    for steps in ["", "gifts", "team", "choose-kyoto", "join", "back back city-kyoto", "stage-0"]:
        view.press(*steps.split(), how="tap")
        check()
    view.board.show()
    tablet.execute("play(widget.run)")
    expect(view.dialog).to_be_visible()
    check()
