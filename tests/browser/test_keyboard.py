"""The keyboard plays the game, and stays out of the notebook."""

import pytest
from playwright.sync_api import expect

from .board import python_actions, python_slots, show, show_slots
from .driver import wait_until


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def has_focus(locator):
    return locator.evaluate("(it) => it.contains(document.activeElement)")


def test_a_whole_game_is_played_by_keyboard(notebook, page):
    game = "Game(GameConfig(starting_slots=3), slots=[[1] * 9, [2, 1], [3] * 9], seed=7)"
    board = show(notebook, f"CoinRush({game})")
    board.slot(0).focus()
    press(page, "ArrowRight", "Space")
    expect(board.slot(1)).to_have_attribute("aria-pressed", "true")
    press(page, "ArrowLeft", "Enter")
    expect(board.stat("score")).to_have_text("100")
    while not notebook.python("board.over"):
        deals = len(python_actions(notebook))
        press(page, "d")
        board.settle()
        assert len(python_actions(notebook)) == deals + 1
    expect(board.button("play_again")).to_be_focused()
    board.settle()
    press(page, "Enter")
    expect(board.part("over")).to_be_hidden()
    assert notebook.python("[board.over, board.score]") == [False, 0]
    assert has_focus(board.root)


def test_arrows_follow_the_rows_and_escape_puts_the_run_down(notebook, page):
    board = show_slots(notebook, [[1]] * 15)
    board.slot(0).focus()
    press(page, "Space")
    for key, slot in [("Up", 5), ("Right", 6), ("Up", 11), ("Left", 10), ("Down", 5)]:
        press(page, f"Arrow{key}")
        expect(board.slot(slot)).to_be_focused()
    expect(board.slot(0)).to_have_attribute("aria-pressed", "true")
    press(page, "Escape")
    expect(board.slot(0)).not_to_have_attribute("aria-pressed", "true")
    assert has_focus(board.root)
    assert python_actions(notebook) == []


FOCUSERS = {
    "slot": lambda board: board.slot(0).focus(),
    "clicked slot": lambda board: board.click(4),
    "clicked score": lambda board: board.stat("score").click(force=True),
    "disabled button": lambda board: board.button("redo").click(force=True),
}


@pytest.mark.parametrize("focus", FOCUSERS.values(), ids=FOCUSERS)
def test_d_d_deals_twice_and_deletes_no_cell(notebook, page, focus):
    board = show_slots(notebook, [[1]], "'second cell'")
    cells = notebook.cells()
    focus(board)
    press(page, "d", "d")
    assert notebook.cells() == cells
    board.settle()
    assert python_actions(notebook) == ["Deal", "Deal"]


def test_the_notebooks_other_shortcuts_do_nothing_inside_the_board(notebook, page):
    board = show_slots(notebook, [[1]], "'second cell'")
    cells = notebook.cells()
    board.click(4)
    press(page, "1", "2", "m", "r", "a", "b", "x", "d")
    assert notebook.cells() == cells
    board.settle()
    assert python_actions(notebook) == ["Deal"]


def test_d_d_in_the_panel_deletes_no_cell(notebook, page):
    show(notebook, "Playground(seed=7)", "'second cell'")
    cells = notebook.cells()
    handle = page.locator(".coinrush-tier_count .noUi-handle")
    expect(handle).to_have_attribute("aria-label", "Tier count")
    handle.click()
    handle.focus()
    press(page, "d", "d", "1")
    assert notebook.cells() == cells


@pytest.mark.parametrize("key", ["Tab", "Shift+Tab"])
def test_tab_leaves_the_board(notebook, page, key):
    board = show_slots(notebook, [[1]] * 15, "'second cell'")
    board.slot(0).focus()
    for _ in range(14):  # Fewer than there are slots: they are one stop.
        press(page, key)
        if not has_focus(board.root):
            break
    assert not has_focus(board.root)


def test_shift_enter_still_runs_the_cell(notebook, page):
    board = show(notebook, "CoinRush()")
    seed = notebook.python("board.game.seed")
    board.click(4)
    press(page, "Shift+Enter")
    assert wait_until(lambda: notebook.python("board.game.seed") != seed, "the cell to run")


def test_u_r_and_h_undo_redo_and_hint(notebook, page):
    board = show(notebook, "CoinRush(seed=7)")
    opening = python_slots(notebook)
    board.slot(0).focus()
    press(page, "d")
    dealt = board.settle().coins()
    assert dealt != opening
    press(page, "u")
    board.expect_coins(opening)
    board.settle()
    press(page, "r")
    board.expect_coins(dealt)
    press(page, "h")
    expect(board.message("hint")).to_be_visible()
